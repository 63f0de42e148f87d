package dev.jobplex.programs.sort;

import java.util.Arrays;
import java.util.List;

/** Tells where the value of some fields changes from one row to the next. */
final class KeyGroups {
    private final KeyEncoder encoder;
    private byte[] key;
    private byte[] previous;
    private boolean started;

    KeyGroups(List<ToolField> fields, SortRun run) {
        ToolField.reach(fields, run.layout());
        List<Control.Key> keys = fields.stream()
                .map(each -> new Control.Key(each.field(), false))
                .toList();
        Options options = run.control().options();
        this.encoder = new KeyEncoder(KeyPlan.of("ON", keys, options, run.layout(), run.encoding()), run.encoding());
        this.key = new byte[encoder.length()];
        this.previous = new byte[encoder.length()];
    }

    /** Whether the row is the first, or differs from the one before. */
    boolean startsGroup(Row row) {
        byte[] spare = previous;
        previous = key;
        key = spare;
        encoder.encode(row, key);
        boolean starts = !started || !Arrays.equals(key, previous);
        started = true;
        return starts;
    }
}
