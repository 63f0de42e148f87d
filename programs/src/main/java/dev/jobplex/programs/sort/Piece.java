package dev.jobplex.programs.sort;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An item of a reformatting list or a report line that yields a set number of bytes. */
interface Piece {
    @FunctionalInterface
    interface Writer {
        /** {@code into} may be the row's own bytes. */
        void write(Row from, byte[] into, int offset);
    }

    int length();

    /** What it reads of the record. */
    default List<Span> sources() {
        return List.of();
    }

    /** Whether what it yields depends on earlier records. */
    default boolean keepsState() {
        return false;
    }

    /** Each writer has its own state, and serves one thread. */
    Writer bind(Encoding encoding);

    record Copy(Span span, Translation translation) implements Piece {
        @Override
        public int length() {
            return translation.lengthOf(span.length());
        }

        @Override
        public List<Span> sources() {
            return List.of(span);
        }

        @Override
        public Writer bind(Encoding encoding) {
            int at = span.offset();
            int length = span.length();
            if (translation == Translation.NONE) {
                return (from, into, offset) -> System.arraycopy(from.bytes(), at, into, offset, length);
            }
            Translation.Copier copier = translation.bind(encoding);
            return (from, into, offset) -> copier.copy(from.bytes(), at, into, offset, length);
        }
    }

    /** nX or nZ. */
    record Filler(int length, boolean blanks) implements Piece {
        @Override
        public Writer bind(Encoding encoding) {
            byte fill = blanks ? encoding.blank() : 0;
            return (from, into, offset) -> Arrays.fill(into, offset, offset + length, fill);
        }
    }

    /** nC'..' or nX'..'. */
    record Literal(Constant string, int repeats) implements Piece {
        static final int MOST_REPEATS = 4095;

        /** The string that a term spells out or names. */
        static Optional<Literal> parse(Term term, Symbols symbols) {
            int digits = term.text().matches("(?s)[0-9]+[CX]'.*") ? term.text().indexOf('\'') - 1 : 0;
            int repeats = repeats(term.slice(0, digits));
            return symbols.constant(term.after(digits))
                    .filter(found -> found.kind() == Constant.Kind.CHARACTERS || found.kind() == Constant.Kind.HEX)
                    .map(found -> new Literal(found, repeats));
        }

        static Literal required(Term term, Symbols symbols, int longest) {
            Literal literal = parse(term, symbols).orElseThrow(() -> term.unexpected("C'..' OR X'..'"));
            if (literal.length() > longest) {
                throw Subparameters.wrong(term.place(), "THIS CONSTANT MAY HAVE A LENGTH OF AT MOST " + longest);
            }
            return literal;
        }

        /** The count in front of an item, which is 1 if it is left out. */
        static int repeats(Term count) {
            return count.isEmpty() ? 1 : count.number("A REPETITION", 1, MOST_REPEATS);
        }

        @Override
        public int length() {
            return repeats * (string.text().length() / (string.kind() == Constant.Kind.HEX ? 2 : 1));
        }

        byte[] bytes(Encoding encoding) {
            byte[] once = encoding.textOf(string);
            byte[] bytes = new byte[repeats * once.length];
            for (int i = 0; i < repeats; i++) {
                System.arraycopy(once, 0, bytes, i * once.length, once.length);
            }
            return bytes;
        }

        @Override
        public Writer bind(Encoding encoding) {
            byte[] bytes = bytes(encoding);
            return (from, into, offset) -> System.arraycopy(bytes, 0, into, offset, bytes.length);
        }
    }

    record Numeric(Expression value, NumberStyle style) implements Piece {
        @Override
        public int length() {
            return style.length();
        }

        @Override
        public List<Span> sources() {
            return value.sources().toList();
        }

        @Override
        public Writer bind(Encoding encoding) {
            Function<Row, Numeral> reader = value.bind(encoding);
            NumberStyle.Writer writer = style.bind(encoding);
            return (from, into, offset) -> writer.write(reader.apply(from), into, offset);
        }
    }

    /** SEQNUM. The numbers start again whenever the bytes of {@code restart} change. */
    record Sequence(long start, long step, @Nullable Span restart, NumberStyle style) implements Piece {
        /** DFSORT's counter has 15 digits. */
        private static final long WRAP = 1_000_000_000_000_000L;

        @Override
        public int length() {
            return style.length();
        }

        @Override
        public List<Span> sources() {
            return restart == null ? List.of() : List.of(restart);
        }

        @Override
        public boolean keepsState() {
            return true;
        }

        @Override
        public Writer bind(Encoding encoding) {
            NumberStyle.Writer writer = style.bind(encoding);
            KeyWatch key = restart == null ? null : new KeyWatch(restart);
            var number = new Numeral();
            return new Writer() {
                private long next = start;

                @Override
                public void write(Row from, byte[] into, int offset) {
                    if (key != null && key.changesAt(from)) {
                        next = start;
                    }
                    writer.write(number.set(next), into, offset);
                    next = (next + step) % WRAP;
                }
            };
        }
    }
}
