package dev.jobplex.cli.console;

import dev.jobplex.member.api.ApiException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table with an NP column. Its rows stand still from the first character typed on one until Enter. */
final class TablePanel<R> extends Panel<R> {
    private static final Pattern ROW_COMMAND = Pattern.compile("((?:[0-9]{1,9}(?:-[0-9]{1,9})?(?:[\\s,]+|$))++)(.*)");

    private final Table<R> table;
    private final List<Column<R>> columns;
    private final Grid<R> grid;
    private final Marks<R> marks;
    private final RowNumbers<R> numbers = new RowNumbers<>();
    private @Nullable Sort<R> sort;
    private String field = Marks.NP;
    private int numberedAtMove;

    TablePanel(Workspace workspace, Table<R> table) {
        super(workspace, table.feed(), true);
        this.table = table;
        this.columns = table.columns();
        this.grid = new Grid<>(columns);
        this.marks = new Marks<>(table);
    }

    private String key(R row) {
        return scroller.feed().key(row);
    }

    @Override
    String title() {
        return table.title();
    }

    @Override
    String filters(boolean always) {
        return (table.filters(always) + (sort == null ? "" : "  SORT=" + sort)).strip();
    }

    @Override
    Screen render(int width, int height) {
        scroller.resize(height - 1);
        List<R> visible = scroller.visible();
        // Rows that arrive late must not take over a number that is already being typed.
        if (numberedAtMove != scroller.moves() && !workspace.isTyping()) {
            numbers.restart();
        }
        numberedAtMove = scroller.moves();
        numbers.show(visible, this::key);
        grid.fit(visible, (row, name) -> marks.get(key(row), name), width);
        String underCursor = scroller.cursorRow().map(this::key).orElse(null);
        Screen.Cursor cursor = null;
        List<Line> rows = new ArrayList<>();
        for (R row : visible) {
            String key = key(row);
            Look look = scroller.isGone(row) ? Look.FAINT : table.look(row);
            boolean selected = key.equals(underCursor);
            Line line = grid.row(row, numbers.of(key), name -> marks.get(key, name), look, selected);
            rows.add(scroller.isGone(row) ? grid.departed(line, selected) : line);
            if (selected) {
                cursor = new Screen.Cursor(rows.size(), grid.startOf(field) + Cells.width(marks.get(key, field)));
            }
        }
        List<Line> lines = new ArrayList<>(List.of(grid.heading()));
        lines.addAll(body(rows, table.whenEmpty(), width));
        return new Screen(lines, cursor);
    }

    @Override
    Optional<Notice> hint() {
        if (!marks.isEmpty()) {
            String actions = table.actions().stream().map(Action::code).collect(Collectors.joining(" "));
            return Optional.of(new Notice(
                    List.of("The rows stand still until Enter or Esc. F1 explains " + actions + " // ="), Look.FAINT));
        }
        return Optional.of(scroller.cursorRow()
                .map(row -> scroller.isGone(row) ? "" : table.detail(row))
                .map(text -> new Notice(List.of(text), Look.PLAIN))
                .orElseGet(() -> workspace.overview().worstBlocker()));
    }

    @Override
    boolean press(Key key) {
        switch (key.kind()) {
            case UP -> moveCursor(-1);
            case DOWN -> moveCursor(1);
            case TAB -> nextField(1);
            case BACK_TAB -> nextField(-1);
            case LEFT -> shift(-1, Amount.lines(1));
            case RIGHT -> shift(1, Amount.lines(1));
            case TEXT -> type(text -> text + key.text().strip().toUpperCase(Locale.ROOT));
            case BACKSPACE -> type(text -> text.replaceFirst(".$", ""));
            case DELETE, ERASE_TO_START, ERASE_TO_END, ERASE_WORD -> type(text -> "");
            default -> {
                return false;
            }
        }
        return true;
    }

    private void moveCursor(int lines) {
        field = hasCursor() ? field : Marks.NP;
        scroller.moveCursor(lines);
    }

    private void nextField(int direction) {
        List<String> fields = grid.fields();
        int next = fields.indexOf(field) + direction;
        if (hasCursor() && next >= 0 && next < fields.size()) {
            field = fields.get(next);
        } else {
            field = direction < 0 && hasCursor() ? fields.get(fields.size() - 1) : Marks.NP;
            scroller.moveCursor(direction);
        }
    }

    private void type(UnaryOperator<String> edit) {
        scroller.cursorRow().map(this::key).ifPresent(key -> {
            abandonSearch();
            marks.set(key, field, edit.apply(marks.get(key, field)));
            scroller.freeze(!marks.isEmpty());
        });
    }

    @Override
    void enter() {
        if (!marks.isEmpty()) {
            List<Effect> effects = marks.effects(scroller.rows(), this::key);
            unmark();
            if (!workspace.options().isOn(Options.Switch.CURSOR)) {
                scroller.hideCursor();
            }
            workspace.carryOut(effects);
        }
    }

    @Override
    boolean isMarked() {
        return !marks.isEmpty();
    }

    @Override
    void select() {
        Optional<R> row = scroller.cursorRow();
        if (row.isPresent() && table.selects()) {
            workspace.carryOut(List.of(marks.effect(row.get(), "S")));
        } else {
            numberedAtMove--;
        }
    }

    private void unmark() {
        marks.clear();
        field = Marks.NP;
        scroller.freeze(false);
    }

    @Override
    boolean cancel() {
        boolean wasMarked = isMarked();
        unmark();
        return super.cancel() || wasMarked;
    }

    @Override
    void actOnRows(String command) {
        Matcher parts = ROW_COMMAND.matcher(command.toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            throw ApiException.badInput("give row numbers and then an action, as in 2 S or 1-3 H");
        }
        if (parts.group(2).isEmpty() && !table.selects()) {
            throw ApiException.badInput("give an action after the row number");
        }
        String action = parts.group(2).isEmpty() ? "S" : parts.group(2);
        List<R> rows = numbers.rows(List.of(parts.group(1).strip().split("[\\s,]+")));
        workspace.carryOut(rows.stream().map(row -> marks.effect(row, action)).toList());
    }

    @Override
    void scroll(int direction, Amount amount) {
        super.scroll(direction, amount);
        unmarkIfLeaving();
    }

    /** What was typed must not be carried out on rows that can no longer be seen or counted through. */
    private void unmarkIfLeaving() {
        if (scroller.isJumping()) {
            unmark();
        }
    }

    @Override
    void shift(int direction, Amount amount) {
        grid.shift(direction, amount);
        field = grid.fields().contains(field) ? field : Marks.NP;
    }

    @Override
    void locate(String where) {
        if (where.matches("[0-9]{1,9}")) {
            scroller.toTop();
            unmarkIfLeaving();
            scroller.scroll(Math.max(0, Long.parseLong(where) - 1));
        } else {
            grid.scrollTo(Column.named(where, columns));
            field = Marks.NP;
        }
    }

    @Override
    void sort(List<String> operands) {
        List<Sort.By<R>> by = new ArrayList<>();
        Deque<String> words = new ArrayDeque<>(operands);
        if (operands.isEmpty()) {
            by.add(new Sort.By<>(columns.get(0), false));
        }
        while (!words.isEmpty() && !operands.equals(List.of("OFF"))) {
            Column<R> column = Column.named(words.removeFirst(), columns);
            boolean hasOrder = "A".equals(words.peekFirst()) || "D".equals(words.peekFirst());
            by.add(new Sort.By<>(column, hasOrder && words.removeFirst().equals("D")));
        }
        sort = by.isEmpty() ? null : new Sort<>(by);
        refilter();
    }

    @Override
    void refilter() {
        cancel();
        numbers.restart();
        scroller.replaceFeed(sort == null ? table.feed() : table.feed().sorted(sort));
    }

    @Override
    List<String> columnTitles() {
        return columns.stream().map(Column::title).toList();
    }

    @Override
    String searchedText(R row) {
        return columns.stream().map(column -> column.cell(row)).collect(Collectors.joining(" "));
    }

    @Override
    void reveal(R row, Pattern match) {
        pointAtRow(row);
    }

    void pointAtRow(R row) {
        field = Marks.NP;
        scroller.show(row, true);
        unmarkIfLeaving();
    }

    @Override
    Optional<JobRef> job() {
        return scroller.cursorRow().flatMap(table::job);
    }

    @Override
    boolean pointAt(String jobId) {
        Optional<R> row = scroller.rows().stream()
                .filter(each -> table.listsJobs()
                        && table.job(each).filter(job -> job.id().equals(jobId)).isPresent())
                .findFirst();
        row.ifPresent(this::pointAtRow);
        return row.isPresent();
    }

    @Override
    List<String> help() {
        List<String> lines = new ArrayList<>(List.of("ACTIONS, in the NP column or after a row number"));
        table.actions().forEach(action -> lines.add("  " + Cells.left(action.code(), 10) + action.description()));
        lines.add("  //A  //   An action on every row from the first // to the second");
        lines.add("  =         The last action again");
        lines.add("  2-4 A     On the command line: an action on the rows with these numbers");
        columns.stream()
                .filter(column -> column.overtype() != null)
                .forEach(
                        column -> lines.add("  " + Cells.left(column.title(), 10) + "Tab to it and type a new value, or"
                                + " enter 2 " + column.title().toUpperCase(Locale.ROOT) + "=value"));
        return lines;
    }
}
