package dev.jobplex.records.copybook;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records that a copybook describes, laid out as on z/OS. */
public final class Copybook {

    private final String name;
    private final List<Item> items;
    private final List<String> cautions;

    /** RECFM and LRECL. */
    public record Format(RecordFormat recfm, int lrecl) {}

    Copybook(String name, List<Item> items, List<String> cautions) {
        this.name = name;
        this.items = List.copyOf(items);
        this.cautions = List.copyOf(cautions);
    }

    /** A fault is a {@link CopybookException} that names its file and line. */
    public static Copybook read(Path file) throws IOException {
        return Allocation.of(CopybookFiles.read(file), file.toString());
    }

    /** For text that is in no folder, and so can copy nothing. */
    public static Copybook parse(byte[] content, String name) throws IOException {
        return Allocation.of(CopybookFiles.parse(content, name), name);
    }

    /** Of the longest record. */
    public int length() {
        return file().size;
    }

    /** Where a program that GnuCOBOL compiles may not find the fields as z/OS stores them. */
    public List<String> cautions() {
        return cautions;
    }

    /**
     * Completes what the user gave.
     *
     * @throws RecordException if that cannot hold these records
     */
    public Format format(@Nullable RecordFormat recfm, @Nullable Integer lrecl) throws RecordException {
        boolean variable = varies() && (lrecl == null || lrecl != length());
        RecordFormat chosen = recfm != null ? recfm : variable ? RecordFormat.VB : RecordFormat.FB;
        if (!chosen.isFixed() && !chosen.isVariable()) {
            throw new RecordException("a copybook describes fixed or variable records, not RECFM=" + chosen);
        }
        var format = new Format(chosen, lrecl != null ? lrecl : needed(chosen));
        if (!fits(format)) {
            throw new RecordException(this + ", which do not fit RECFM=" + chosen + ",LRECL=" + format.lrecl()
                    + (chosen.isVariable() ? "; LRECL counts the 4 bytes of the RDW" : "")
                    + (format.lrecl() > Layout.MAX_LRECL ? "; LRECL is at most " + Layout.MAX_LRECL : ""));
        }
        return format;
    }

    /** Tables are often declared larger than any record can be, so the longest variable format fits them all. */
    public boolean fits(Format format) {
        int needed = needed(format.recfm());
        boolean holds = format.recfm().isVariable() ? format.lrecl() >= needed : format.lrecl() == needed;
        return holds && format.lrecl() <= Layout.MAX_LRECL;
    }

    private int needed(RecordFormat recfm) {
        if (!recfm.isVariable()) {
            return length();
        }
        return varies()
                ? Math.min(length() + Layout.RDW_LENGTH, Layout.MAX_VARIABLE_LRECL)
                : length() + Layout.RDW_LENGTH;
    }

    /** Whether records may differ in length. */
    boolean varies() {
        return file().areas.get(0).views.stream().anyMatch(record -> record.varies() || record.end() != length());
    }

    /** Whether a record can start with zero bytes, as a descriptor word does. */
    public boolean hasBinaryStart() {
        return items.stream()
                .anyMatch(item -> item.offset < Layout.RDW_LENGTH
                        && item.storage != null
                        && item.storage.kind() != Storage.Kind.TEXT
                        && item.storage.kind() != Storage.Kind.ZONED);
    }

    Item file() {
        return items.get(0);
    }

    List<Item> items() {
        return items;
    }

    String name() {
        return name;
    }

    @Override
    public String toString() {
        return name + " describes records of " + (varies() ? "up to " : "") + length() + " bytes";
    }
}
