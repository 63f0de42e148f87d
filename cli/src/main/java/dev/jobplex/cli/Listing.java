package dev.jobplex.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Prints a list of any length as its pages arrive: one JSON array, or a table for each so many rows. */
final class Listing<T> {

    private static final int ROWS_A_TABLE = 20_000;

    private final Terminal terminal;
    private final boolean json;
    private final Function<List<T>, String> table;
    private final List<T> rows = new ArrayList<>();
    private boolean begun;

    Listing(Terminal terminal, JsonOption json, Function<List<T>, String> table) {
        this.terminal = terminal;
        this.json = json.wanted;
        this.table = table;
    }

    void add(List<T> page) throws IOException {
        if (rows.size() >= ROWS_A_TABLE && !page.isEmpty()) {
            print(false);
        }
        rows.addAll(page);
    }

    void end() throws IOException {
        print(true);
    }

    private void print(boolean last) throws IOException {
        if (json) {
            terminal.printJsonPart(rows, !begun, last);
        } else {
            terminal.println(table.apply(rows));
        }
        begun = true;
        rows.clear();
    }
}
