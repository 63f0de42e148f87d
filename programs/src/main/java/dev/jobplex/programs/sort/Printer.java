package dev.jobplex.programs.sort;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import java.io.IOException;

/** Writes the lines of a report with their carriage control, and knows where on the page they are. */
final class Printer {
    /** For a line that is one, two or three below the last. */
    private static final String SPACINGS = " 0-";

    /** A heading at work. */
    final class Block {
        private final Heading heading;
        private final Piece.Writer[] writers;
        private final Tally tally;
        private final int reach;

        private Block(Heading heading) {
            Reach.of("OUTFIL", heading.sources().toList(), input);
            this.heading = heading;
            this.writers =
                    heading.lines().stream().map(items -> items.bind(encoding)).toArray(Piece.Writer[]::new);
            this.tally = new Tally(heading.figures(), input, encoding);
            this.reach = heading.reach();
        }

        int height() {
            return writers.length;
        }

        void count(Row row) {
            tally.add(row);
        }

        /** Blank lines before a line of text become its carriage control, and so are lost under REMOVECC. */
        void print(Row from) throws IOException {
            from.padTo(reach, encoding.blank());
            int blanks = 0;
            for (int i = 0; i < writers.length; i++) {
                ItemList items = heading.lines().get(i);
                if (items.isBlank() && used > 0) {
                    blanks++;
                    continue;
                }
                for (; blanks >= SPACINGS.length(); blanks -= SPACINGS.length()) {
                    write(cleared(0), SPACINGS.length());
                }
                Row text = cleared(items.end());
                text.cameFrom(from);
                writers[i].write(from, text.bytes(), prefix);
                tally.write(i, page, text.bytes(), prefix);
                write(text, blanks + 1);
                blanks = 0;
            }
            skip(blanks);
            tally.restart();
        }
    }

    private final Layout input;
    private final Encoding encoding;
    private final Delivery delivery;
    private final int prefix;
    private final int shortest;
    private final Row line = new Row();
    private long page;
    private int used;
    private boolean eject;

    /** @param rows the layout of the data records */
    Printer(Layout input, Layout rows, Encoding encoding, Delivery delivery) {
        this.input = input;
        this.encoding = encoding;
        this.delivery = delivery;
        this.prefix = Row.prefixOf(rows);
        this.shortest = Math.max(delivery.paddedLength(), rows.recfm() == RecordFormat.LSEQ ? 0 : 1);
    }

    Block bind(Heading heading) {
        return new Block(heading);
    }

    /** The lines that the page has so far. */
    int used() {
        return used;
    }

    /** A page that has got no line is used again. */
    void newPage(boolean ejecting) {
        page += page == 0 || used > 0 ? 1 : 0;
        used = 0;
        eject = ejecting;
    }

    void data(Row row, long number) throws IOException {
        delivery.data(row, number, control(1));
    }

    /** One blank record for each line. */
    void skip(int lines) throws IOException {
        for (int i = 0; i < lines; i++) {
            write(cleared(0), 1);
        }
    }

    /** As few blank records as carriage control allows. */
    void advance(int lines) throws IOException {
        for (int left = lines; left > 0; ) {
            int spacing = used == 0 ? 1 : Math.min(left, SPACINGS.length());
            write(cleared(0), spacing);
            left -= spacing;
        }
    }

    private Row cleared(int length) {
        int end = prefix + Math.max(length, shortest);
        line.setLength(0);
        line.padTo(end, encoding.blank());
        line.setLength(end);
        return line;
    }

    private void write(Row row, int spacing) throws IOException {
        delivery.heading(row, control(spacing));
    }

    private char control(int spacing) {
        char control = used == 0 && eject ? '1' : SPACINGS.charAt(spacing - 1);
        used += spacing;
        return control;
    }
}
