package dev.jobplex.programs.cobol;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The DDs behind DISPLAY and ACCEPT. */
final class Console implements Closeable {
    /** In the order of libcob's numbers. */
    enum Device {
        SYSOUT,
        CONSOLE,
        PRINTER,
        SYSPUNCH
    }

    private static final String SYSOUT = "SYSOUT";
    private static final int MESSAGE_FILE_LRECL = 121;
    private static final int CARD = 80;

    private final StepContext step;
    private final CodePage codePage;
    private final Map<String, RecordWriter> outputs = new HashMap<>();
    private @Nullable RecordReader input;
    private boolean unflushed;

    Console(StepContext step) {
        this.step = step;
        this.codePage = step.site().codePage();
    }

    void display(Device device, String line) throws IOException {
        if (device == Device.CONSOLE) {
            step.log("+" + line);
            return;
        }
        RecordWriter out = output(device == Device.SYSPUNCH ? "SYSPUNCH" : SYSOUT);
        // Storage that was never set, or packed data, may hold what would end a line.
        out.print(out.layout().recfm() == RecordFormat.LSEQ ? line.replace('\n', ' ') : line);
        unflushed = true;
    }

    /** Language Environment's messages go to SYSOUT too. */
    void report(String message) throws IOException {
        display(Device.SYSOUT, message);
    }

    private RecordWriter output(String name) throws IOException {
        RecordWriter out = outputs.get(name);
        if (out == null) {
            Dd dd = step.dd(name).orElse(null);
            if (dd == null) {
                dd = allocate(name);
            }
            out = dd.openOutput(preferred(dd));
            outputs.put(name, out);
        }
        return out;
    }

    /** The spool has no page width to fold lines at. */
    private Layout preferred(Dd dd) {
        if (!dd.name().equals(SYSOUT)) {
            return Layout.cards(codePage);
        }
        boolean free =
                dd.kind() == Dd.Kind.SYSOUT && dd.dcb().lrecl() == 0 && dd.dcb().recfm() == null;
        return free
                ? new Layout(RecordFormat.VB, Layout.MAX_LRECL, codePage)
                : new Layout(RecordFormat.FBA, MESSAGE_FILE_LRECL, codePage);
    }

    private Dd allocate(String name) throws IOException {
        if (!name.equals(SYSOUT)) {
            throw missing(name, "DISPLAY");
        }
        try {
            return step.allocateSysout(name);
        } catch (CatalogException e) {
            throw missing(name, "DISPLAY");
        }
    }

    private static Abend missing(String name, String statement) {
        return new Abend("U4038", 1, "IGZ0017S " + statement + " needs the DD " + name + ", which is missing");
    }

    /** Fills that many bytes from as many records as it takes; empty at the end of the data. */
    byte[] accept(int length) throws IOException {
        RecordReader in = input();
        byte[] item = new byte[length];
        Arrays.fill(item, codePage.blank());
        int filled = 0;
        while (filled < length) {
            String record = in.nextText();
            if (record == null) {
                break;
            }
            byte[] bytes = codePage.encode(record);
            System.arraycopy(bytes, 0, item, filled, Math.min(bytes.length, length - filled));
            filled += Math.max(bytes.length, in.layout().recfm() == RecordFormat.LSEQ ? CARD : 1);
        }
        return filled == 0 ? new byte[0] : item;
    }

    private RecordReader input() throws IOException {
        if (input == null) {
            input = step.dd("SYSIN")
                    .orElseThrow(() -> missing("SYSIN", "ACCEPT"))
                    .openInput();
        }
        return input;
    }

    /** Lets those who follow the output see it. */
    void flush() throws IOException {
        if (unflushed) {
            unflushed = false;
            for (RecordWriter out : outputs.values()) {
                out.flush();
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (RecordWriter out : outputs.values()) {
            out.close();
        }
        if (input != null) {
            input.close();
        }
    }
}
