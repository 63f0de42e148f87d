package dev.jobplex.programs.sort;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the numeric fields of an operator from each row, and reports those that hold no number. */
final class ToolValues {
    private final ToolSession session;
    private final List<ToolField> fields;
    private final Reach reach;
    private final long limit;
    private final boolean signedZero;
    private final @Nullable Byte fill;
    private final @Nullable NumberReader[] readers;
    private final @Nullable Numeral[] values;

    /** @param limit how many bad values end the operation */
    ToolValues(ToolSession session, List<ToolField> fields, SortRun run, long limit) {
        this.session = session;
        this.fields = fields;
        this.reach = ToolField.reach(fields, run.layout());
        this.limit = limit;
        this.signedZero = run.encoding().signedZero();
        this.fill = run.control().options().shortFill();
        this.readers = new NumberReader[fields.size()];
        this.values = new Numeral[fields.size()];
        for (int i = 0; i < readers.length; i++) {
            if (ToolField.NUMBERS.contains(fields.get(i).kind())) {
                readers[i] = run.encoding().numbers(fields.get(i).field());
            }
        }
    }

    /** Also makes the row's other fields readable. */
    void read(Row row) throws IOException {
        reach.cover(row, fill);
        for (int i = 0; i < readers.length; i++) {
            NumberReader reader = readers[i];
            if (reader == null) {
                continue;
            }
            try {
                Numeral value = reader.read(row);
                values[i] = signedZero || value.isWide() ? value : value.set(value.value());
            } catch (SortError badDecimal) {
                values[i] = null;
                session.badValue(fields.get(i), row, limit);
            }
        }
    }

    /** Of the last row; null if it was bad or the field is no number. */
    @Nullable
    Numeral get(int index) {
        return values[index];
    }
}
