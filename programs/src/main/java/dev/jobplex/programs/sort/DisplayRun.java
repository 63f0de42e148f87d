package dev.jobplex.programs.sort;

import dev.jobplex.records.CodePage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A DISPLAY at work. Each section starts a page, and after sections the overall statistics have one of their own. */
final class DisplayRun implements RowSink {
    private static final String AFTER_SECTION_TITLE = "  ";

    private final ToolDisplay display;
    private final ToolSession session;
    private final ToolList listing;
    private final List<ListColumn> columns;
    private final ToolValues values;
    private final CodePage codePage;
    private final @Nullable Breaks breaks;
    private final int margin;
    private final ListPages pages;
    private final Statistics overall;
    private final Numeral sectionValue = new Numeral();
    private Statistics section;

    /** @param groups null for a number, which is compared by value: one date has many time stamps */
    private record Breaks(
            ToolDisplay.Sections sections, @Nullable KeyGroups groups, ListColumn column) {}

    /** The statistics of the columns, for a section or for all records. */
    private final class Statistics {
        private final List<Figures> figures =
                columns.stream().map(column -> new Figures()).toList();
        private long records;

        void add() {
            records++;
            for (int i = 0; i < figures.size(); i++) {
                if (columns.get(i).hasStatistics()) {
                    figures.get(i).add(listing.number(i));
                }
            }
        }
    }

    DisplayRun(ToolDisplay display, ToolSession session, SortRun run, ToolList listing) throws IOException {
        this.display = display;
        this.session = session;
        this.listing = listing;
        this.columns = listing.columns();
        this.codePage = run.layout().codePage();
        ToolDisplay.Sections sections = display.sections();
        List<ToolField> fields = new ArrayList<>(display.on());
        int others = 0;
        if (sections == null) {
            this.breaks = null;
        } else {
            fields.add(sections.field());
            ListStyle.Signs signs =
                    sections.field().isNumber() ? display.style().signs() : ListStyle.Signs.BLANK;
            var column = new ListColumn(sections.field(), signs, List.of(), false);
            KeyGroups groups = sections.field().isNumber() ? null : new KeyGroups(List.of(sections.field()), run);
            this.breaks = new Breaks(sections, groups, column);
            others = sections.title().length() + AFTER_SECTION_TITLE.length() + column.width();
        }
        this.values = new ToolValues(session, fields, run, display.limit());
        int longestLabel = display.allSummaries().stream()
                .mapToInt(summary -> summary.label().length())
                .max()
                .orElse(0);
        this.margin = display.labelsLeft() && longestLabel > 0
                ? longestLabel + display.style().between()
                : 0;
        for (ToolDisplay.Summary summary : display.allSummaries()) {
            others = Math.max(others, (summary.kind() == null ? countLine(summary, 0) : summary.label()).length());
        }
        this.pages = listing.open(margin, others, codePage);
        this.overall = new Statistics();
        this.section = new Statistics();
    }

    @Override
    public void accept(Row row) throws IOException {
        values.read(row);
        if (breaks != null && startsSection(breaks, row)) {
            endSection(breaks);
            pages.startSection(title(breaks, row));
        }
        listing.write(row, values, overall.records + 1);
        overall.add();
        if (breaks != null) {
            section.add();
        }
    }

    private boolean startsSection(Breaks of, Row row) {
        KeyGroups groups = of.groups();
        if (groups != null) {
            return groups.startsGroup(row);
        }
        Numeral value = Objects.requireNonNullElse(values.get(columns.size()), sectionValue);
        boolean same = value.negative() == sectionValue.negative() && value.compare(sectionValue) == 0;
        sectionValue.set(value);
        return overall.records == 0 || !same;
    }

    private String title(Breaks of, Row row) {
        ListColumn column = of.column();
        var line = new ListLine(column.width(), codePage);
        column.put(row, column.scaled(values.get(columns.size())), line, 0);
        String value = codePage.decode(line.bytes());
        String title = of.sections().title();
        if (title.isEmpty()) {
            return value;
        }
        return of.sections().titleFirst() ? title + AFTER_SECTION_TITLE + value : value + AFTER_SECTION_TITLE + title;
    }

    private void endSection(Breaks of) throws IOException {
        if (section.records > 0) {
            summarize(of.sections().summaries(), section);
            section = new Statistics();
        }
    }

    @Override
    public void finish() throws IOException {
        if (breaks != null) {
            endSection(breaks);
            pages.startSection(null);
        }
        summarize(display.summaries(), overall);
        pages.finish();
    }

    private void summarize(List<ToolDisplay.Summary> summaries, Statistics tally) throws IOException {
        for (ToolDisplay.Summary summary : summaries) {
            Figures.Kind kind = summary.kind();
            if (kind != null) {
                pages.write(labelled(summary.label(), figures(kind, tally)));
                continue;
            }
            pages.write(List.of("", countLine(summary, tally.records)));
            if (!summary.count().fits(new Numeral().set(tally.records))) {
                session.fault(summary.count().countOverflow());
            }
        }
    }

    private String countLine(ToolDisplay.Summary summary, long records) {
        String label = summary.label();
        int gap = Math.max(margin - label.length(), label.isEmpty() ? 0 : 1);
        return label + " ".repeat(gap) + summary.count().edit(new Numeral().set(records));
    }

    private String figures(Figures.Kind kind, Statistics tally) throws IOException {
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            ListColumn column = columns.get(i);
            Numeral value = tally.figures.get(i).get(kind);
            cells.add(column.hasStatistics() ? column.fitted(column.picture().edit(value)) : "");
            if (kind == Figures.Kind.TOTAL && value != null && !column.picture().fits(value)) {
                session.fault(column.picture().totalOverflow(column.field()));
            }
        }
        return pages.across(cells::get).stripTrailing();
    }

    /** The label shares the line of the figures if it ends before their first column. */
    private List<String> labelled(String label, String figures) {
        int firstFigure = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).hasStatistics())
                .map(pages::start)
                .findFirst()
                .orElse(Integer.MAX_VALUE);
        return label.length() <= firstFigure
                ? List.of("", label + figures.substring(Math.min(label.length(), figures.length())))
                : List.of("", label, figures);
    }
}
