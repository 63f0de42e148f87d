package dev.jobplex.store;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** {@link Json} for a record whose small values are read or written over and over. Callers share them, and change none. */
public final class JsonCache<T> {
    @SuppressWarnings("ArrayRecordComponent")
    private record Pair<T>(T value, byte[] json) {}

    private static final int SLOTS = 256;
    private static final int MOST_BYTES = 4096;

    private final Class<T> type;
    private final AtomicReferenceArray<@Nullable Pair<T>> byJson = new AtomicReferenceArray<>(SLOTS);
    private final AtomicReferenceArray<@Nullable Pair<T>> byValue = new AtomicReferenceArray<>(SLOTS);

    public JsonCache(Class<T> type) {
        this.type = type;
    }

    public T read(byte[] json) {
        if (json.length > MOST_BYTES) {
            return Json.read(json, type);
        }
        int slot = Math.floorMod(Arrays.hashCode(json), SLOTS);
        Pair<T> known = byJson.get(slot);
        if (known == null || !Arrays.equals(known.json(), json)) {
            known = new Pair<>(Json.read(json, type), json);
            byJson.set(slot, known);
        }
        return known.value();
    }

    public byte[] write(T value) {
        int slot = Math.floorMod(value.hashCode(), SLOTS);
        Pair<T> known = byValue.get(slot);
        if (known == null || !known.value().equals(value)) {
            known = new Pair<>(value, Json.write(value));
            byValue.set(slot, known.json().length > MOST_BYTES ? null : known);
        }
        return known.json();
    }
}
