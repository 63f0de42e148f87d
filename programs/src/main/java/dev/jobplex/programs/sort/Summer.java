package dev.jobplex.programs.sort;

import dev.jobplex.records.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * SUM and DUPKEYS. Of rows with equal keys the first is kept, holding the totals. A row that would overflow a total
 * starts a new one, and a row that nothing is added to stays as it is.
 */
final class Summer implements RowSink {
    private final Summary summary;
    private final Total[] totals;
    private final KeyEncoder keys;
    private final Reach reach;
    private final Options options;
    private final @Nullable Byte fill;
    private final Report report;
    private final RowSink next;
    private final @Nullable RowSink discards;
    private final Row held = new Row();

    private byte[] heldKey;
    private byte[] key;

    /** How many rows the held one stands for. */
    private long count;

    private boolean overflowed;

    /** @param discards takes the rows that are dropped, unless it is null */
    Summer(Control control, Layout layout, Encoding encoding, Report report, RowSink next, @Nullable RowSink discards) {
        this.summary = Objects.requireNonNull(control.sum());
        this.options = control.options();
        this.keys = new KeyEncoder(control, layout, encoding);
        List<Field> fields = summary.items().stream().map(Summary.Item::field).toList();
        this.reach = Reach.of("SUM", fields.stream().map(Field::span).toList(), layout);
        this.fill = options.shortFill();
        this.report = report;
        this.next = next;
        this.discards = discards;
        this.heldKey = new byte[keys.length()];
        this.key = new byte[keys.length()];
        requireApart(fields, control.keys(), layout);
        this.totals = summary.items().stream()
                .map(item -> new Total(item, encoding, control.options().printableSums()))
                .toArray(Total[]::new);
    }

    private static void requireApart(List<Field> fields, List<Control.Key> keys, Layout layout) {
        List<Span> taken = new ArrayList<>();
        keys.forEach(key -> taken.add(key.field().span()));
        for (Field field : fields) {
            Span span = field.span();
            boolean inRdw = layout.recfm().isVariable() && span.offset() < Layout.RDW_LENGTH;
            if (inRdw || taken.stream().anyMatch(span::overlaps)) {
                throw new SortError(
                        Ice.SUM_FIELD,
                        span.place(),
                        "SUM FIELD " + field + " OVERLAPS " + (inRdw ? "THE RDW" : "A KEY OR ANOTHER SUM FIELD"));
            }
            taken.add(span);
        }
    }

    @Override
    public void accept(Row row) throws IOException {
        keys.encode(row, key);
        reach.cover(row, fill);
        if (count > 0 && Arrays.equals(key, heldKey) && add(row)) {
            count++;
            if (summary.duplicates() == Summary.Kept.FIRST) {
                pass(row, false);
            } else {
                pass(held, summary.duplicates() == Summary.Kept.ALL);
                held.copy(row);
            }
            return;
        }
        release();
        held.copy(row);
        count = 1;
        byte[] spare = heldKey;
        heldKey = key;
        key = spare;
    }

    /** Adds to all totals or to none. */
    private boolean add(Row row) {
        if (reach.exceeds(row) || reach.exceeds(held)) {
            return false;
        }
        if (count == 1) {
            reach.cover(held, fill);
            for (Total total : totals) {
                total.start(held);
            }
        }
        for (Total total : totals) {
            if (!total.propose(row)) {
                noteOverflow(row);
                return false;
            }
        }
        for (Total total : totals) {
            total.accept();
        }
        return true;
    }

    private void noteOverflow(Row row) {
        if (!overflowed) {
            overflowed = true;
            String text = "OVERFLOW DURING SUMMATION, FIRST AT " + row.origin();
            report.event(options.overflow(), Ice.OVERFLOW, Ice.OVERFLOW_FATAL, text);
        }
    }

    private void release() throws IOException {
        if (count == 1) {
            pass(held, summary.keepsSingles());
        } else if (count > 1) {
            for (Total total : totals) {
                total.write(held, count);
            }
            pass(held, summary.duplicates() != Summary.Kept.NONE);
        }
    }

    private void pass(Row row, boolean kept) throws IOException {
        if (kept) {
            next.accept(row);
        } else if (discards != null) {
            discards.accept(row);
        }
    }

    @Override
    public void finish() throws IOException {
        release();
        next.finish();
        if (discards != null) {
            discards.finish();
        }
    }
}
