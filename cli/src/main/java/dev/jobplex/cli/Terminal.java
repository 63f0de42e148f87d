package dev.jobplex.cli;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.jobplex.member.api.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The standard streams, in UTF-8 whatever the locale. Results go to standard output and notes to standard error. What
 * reaches a terminal is only ever text; a pipe or a file gets every byte.
 */
final class Terminal {
    private static final int BUFFER = 64 * 1024;

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final PrintStream unfilteredErr;
    private final boolean interactive;

    /**
     * @param out a {@link PrintableStream} if it leads to a terminal
     * @param interactive whether {@code err} does
     */
    Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
        this.in = in;
        this.out = new BufferedOutputStream(out, BUFFER);
        this.err = new PrintStream(interactive ? new PrintableStream(err) : err, true, StandardCharsets.UTF_8);
        this.unfilteredErr = new PrintStream(err, true, StandardCharsets.UTF_8);
        this.interactive = interactive;
    }

    InputStream in() {
        return in;
    }

    OutputStream out() {
        return out;
    }

    boolean isInteractive() {
        return interactive;
    }

    void println(String line) throws IOException {
        out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }

    void printJson(Object value) throws IOException {
        out.write(Pretty.bytes(value));
        out.write('\n');
    }

    /** Prints some elements of an array, which looks as if it were printed whole. Only a whole one may be empty. */
    void printJsonPart(List<?> elements, boolean first, boolean last) throws IOException {
        byte[] array = Pretty.bytes(elements);
        if (!first) {
            array[0] = ',';
        }
        out.write(array, 0, array.length - (last ? 0 : "\n]".length()));
        if (last) {
            out.write('\n');
        }
    }

    void flush() throws IOException {
        out.flush();
    }

    void note(String line) {
        notePart(line + "\n");
    }

    void warn(String fact) {
        note("jobplex: warning: " + fact);
    }

    void notePart(String text) {
        err.print(text);
        err.flush();
    }

    /** Takes back a note that has not ended its line. */
    void eraseNote() {
        unfilteredErr.print("\r\033[K");
        unfilteredErr.flush();
    }

    /** A class of its own, so that Jackson is loaded only for a command that needs it. */
    private static final class Pretty {
        static byte[] bytes(Object value) throws IOException {
            Separators separators = Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator("");
            var printer = new DefaultPrettyPrinter(separators).withArrayIndenter(new DefaultIndenter("  ", "\n"));
            return Json.MAPPER.writer(printer).writeValueAsBytes(value);
        }
    }
}
