package dev.jobplex.programs.sort;

import java.util.List;
import java.util.stream.IntStream;

/** A line of control text. */
record Card(Source source, int line, String text) {
    static final int WIDTH = 80;

    /** Where cards come from: a DD, PARM, or a caller's list under any other name. */
    record Source(String name) {
        static final Source SYSIN = new Source("SYSIN");
        static final Source SYMNAMES = new Source("SYMNAMES");
        static final Source PARM = new Source("PARM");

        boolean isParm() {
            return equals(PARM);
        }

        /** Whether options may stand in it as they do in PARM. */
        boolean takesParms() {
            return name.equals("DFSPARM") || name.equals("$ORTPARM");
        }

        boolean mayNameDds() {
            return !equals(SYSIN) && !name.endsWith("CNTL");
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Card> deck(Source source, List<String> lines) {
        return IntStream.range(0, lines.size())
                .mapToObj(i -> new Card(source, i + 1, lines.get(i)))
                .toList();
    }

    /** Columns count from 1; those past the end are blank. */
    char at(int column) {
        return column <= text.length() ? text.charAt(column - 1) : ' ';
    }

    /** The first column from {@code from} to {@code last} that is not blank, or the one after {@code last}. */
    int skipBlanks(int from, int last) {
        int column = from;
        while (column <= last && at(column) == ' ') {
            column++;
        }
        return column;
    }

    Place place(int column) {
        return new Place(this, column);
    }
}
