package dev.jobplex.programs.sort;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import java.io.IOException;
import java.util.List;

/** SPLICE: lays fields of a value's later records over its first, the base. */
record ToolSplice(
        ToolCall call,
        List<ToolField> on,
        List<Span> with,
        Style style,
        Length length,
        boolean keepSingles,
        boolean keepBase)
        implements ToolOperator {
    enum Style {
        WITHLAST,
        WITHALL,
        WITHANY,
        WITHEACH
    }

    /** Whose length a spliced variable record has. */
    enum Length {
        BASE,
        VLENMAX,
        VLENOVLY
    }

    private static final int MOST_WITH = 50;

    static ToolSplice parse(ToolOperands operands) {
        ToolCall call = ToolCall.writing(operands, false);
        List<ToolField> on = ToolField.allOn(operands, ToolField.MOST_FIELDS, ToolField.KEYS, false);
        List<Span> with = operands.all(MOST_WITH, "WITH").stream()
                .map(operand -> span(operand, operands))
                .toList();
        if (with.isEmpty()) {
            throw operands.lacks("WITH");
        }
        operands.one("WITHEACH", "VLENMAX", "VLENOVLY");
        operands.one("WITHANY", "VLENOVLY");
        return new ToolSplice(
                call.sortedBy(on, operands),
                on,
                with,
                operands.flag("WITHALL", "WITHANY", "WITHEACH")
                        .map(Style::valueOf)
                        .orElse(Style.WITHLAST),
                operands.flag("VLENMAX", "VLENOVLY").map(Length::valueOf).orElse(Length.BASE),
                operands.has("KEEPNODUPS"),
                operands.has("KEEPBASE"));
    }

    private static Span span(Term operand, ToolOperands operands) {
        var items = new Items(ToolOperands.value(operand), operands.symbols());
        Span span = items.located().span();
        items.requireEnd("A CLOSING PARENTHESIS");
        return span;
    }

    @Override
    public void run(ToolSession session) throws IOException {
        var written = new RowCounter();
        if (session.sort(call, run -> new Splicer(session, run, written))) {
            session.print(ToolMessage.SELECTED, "NUMBER OF RECORDS RESULTING FROM CRITERIA", written.count());
        }
    }

    private final class Splicer implements RowSink {
        private final KeyGroups groups;
        private final ToolValues values;
        private final RowSink out;
        private final boolean variable;
        private final boolean lines;
        private final byte blank;
        private final Row base = new Row();
        private final Row spliced = new Row();
        private long seen;

        Splicer(ToolSession session, SortRun run, RowCounter written) {
            Layout layout = run.layout();
            Reach.of("WITH", with, layout);
            this.groups = new KeyGroups(on, run);
            this.values = new ToolValues(session, on, run, ToolSession.NO_BAD_VALUES);
            this.out = written.and(call.kept(run, layout));
            this.variable = layout.recfm().isVariable();
            this.lines = layout.recfm() == RecordFormat.LSEQ;
            this.blank = run.encoding().blank();
        }

        @Override
        public void accept(Row row) throws IOException {
            if (groups.startsGroup(row)) {
                values.read(row);
                endGroup();
                base.copy(row);
                seen = 1;
                return;
            }
            if (++seen == 2 && keepBase) {
                out.accept(base);
            }
            if (seen == 2 || style == Style.WITHLAST || style == Style.WITHALL) {
                spliced.copy(base);
            }
            if (variable && length != Length.BASE) {
                resize(length == Length.VLENMAX ? Math.max(spliced.length(), row.length()) : row.length());
            }
            for (int i = 0; i < with.size(); i++) {
                if (style != Style.WITHEACH || i == seen - 2) {
                    overlay(row, with.get(i));
                }
            }
            if (style == Style.WITHALL) {
                out.accept(spliced);
            }
        }

        private void resize(int newLength) {
            spliced.padTo(newLength, blank);
            spliced.setLength(newLength);
            if (variable) {
                spliced.stampRdw();
            }
        }

        /** A line counts as padded with blanks; a variable record gives only the bytes that it has, and not its RDW. */
        private void overlay(Row row, Span field) {
            int from = Math.max(field.offset(), variable ? Layout.RDW_LENGTH : 0);
            int to = Math.min(field.end(), row.length());
            if (style == Style.WITHANY && isBlank(row, from, to)) {
                return;
            }
            if (lines) {
                resize(Math.max(spliced.length(), from < to ? to : 0));
                row.padTo(field.end(), blank);
                to = field.end();
            }
            to = Math.min(to, spliced.length());
            if (from < to) {
                System.arraycopy(row.bytes(), from, spliced.bytes(), from, to - from);
            }
        }

        private boolean isBlank(Row row, int from, int to) {
            for (int at = from; at < to; at++) {
                if (row.bytes()[at] != blank) {
                    return false;
                }
            }
            return true;
        }

        private void endGroup() throws IOException {
            if (seen == 1 && keepSingles) {
                out.accept(base);
            } else if (seen > 1 && style != Style.WITHALL) {
                out.accept(spliced);
            }
        }

        @Override
        public void finish() throws IOException {
            endGroup();
            out.finish();
        }
    }
}
