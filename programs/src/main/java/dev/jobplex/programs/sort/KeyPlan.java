package dev.jobplex.programs.sort;

import dev.jobplex.records.Layout;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a record's control fields become bytes that, compared as unsigned, rank as the statement asks.
 *
 * @param reach the length that a record needs in order to hold every field
 * @param fill what a shorter record counts as padded with, or null if such a record is an error
 */
record KeyPlan(
        String statement,
        List<Part> parts,
        FieldRules rules,
        int reach,
        @Nullable Byte fill) implements Serializable {

    /** @param bits those of its first and last byte that count */
    record Part(Format format, int offset, int length, boolean descending, Control.Bits bits) implements Serializable {
        int keyLength() {
            return switch (format.family()) {
                case DECIMAL -> format.digits(length) / 2 + 1;
                case YEAR, DATE -> DateDigits.RANK_BYTES;
                case STAMP -> Long.BYTES;
                default -> length;
            };
        }

        @Override
        public String toString() {
            return (offset + 1) + "," + length + "," + format;
        }
    }

    /** Refuses a key that fixed records cannot hold. */
    static KeyPlan of(Control control, Layout layout, Encoding encoding) {
        return of(control.task().name(), control.keys(), control.options(), layout, encoding);
    }

    static KeyPlan of(String statement, List<Control.Key> keys, Options options, Layout layout, Encoding encoding) {
        List<Span> spans = keys.stream().map(key -> key.field().span()).toList();
        Reach.of(statement, spans, layout);
        List<Part> parts = new ArrayList<>();
        for (Control.Key key : keys) {
            Span span = key.field().span();
            parts.add(new Part(key.field().format(), span.offset(), span.length(), key.descending(), key.bits()));
        }

        return new KeyPlan(
                statement,
                List.copyOf(parts),
                encoding.rules(),
                Change.reachOf(spans.stream()),
                layout.recfm().isVariable() ? options.shortFill() : Byte.valueOf(encoding.blank()));
    }

    /** Of a key. */
    int length() {
        return parts.stream().mapToInt(Part::keyLength).sum();
    }

    /** Whether a field's share of the key is just its bytes. */
    boolean isVerbatim(Part part) {
        boolean stored = part.format().family() == Format.Family.TEXT
                ? Arrays.equals(rules.ranks(part.format()), FieldRules.identity())
                : part.format() == Format.BI && part.bits().equals(Control.Bits.ALL);
        return stored && !part.descending();
    }

    KeyWriter writer() {
        return new KeyWriter(this);
    }

    /**
     * The note for what {@link KeyWriter#write} returned.
     *
     * @throws SortError if the record was too short
     */
    String remark(int outcome, int recordLength, String origin) {
        if (outcome == KeyWriter.TOO_SHORT) {
            throw SortError.shortRecord(recordLength, reach, statement, origin);
        }
        return "FIELD " + parts.get(outcome) + " HAS A DIGIT ABOVE 9 IN " + origin;
    }
}
