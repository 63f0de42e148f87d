package dev.jobplex.programs.sort;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.VsamFile;
import dev.jobplex.programs.vsam.ClusterImport;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordWriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One output DD. It is opened only for its first record, so an error before that leaves it as it was. */
final class Destination {
    private final OutputFiles files;
    private final Dd dd;
    private final Layout preferred;
    private final Layout layout;
    private final boolean truncateLong;
    private final int prefix;
    private final boolean fixedToFixed;
    private @Nullable RecordWriter writer;
    private long written;

    /**
     * @param rows the layout of the rows that it is given
     * @param preferred the layout for a DD that has none of its own
     */
    Destination(OutputFiles files, Dd dd, Layout rows, Layout preferred, boolean truncateLong) {
        this.files = files;
        this.dd = dd;
        this.layout = dd.vsam().map(file -> forCluster(file, preferred)).orElseGet(() -> complete(dd, preferred));
        this.preferred = dd.vsam().isPresent() ? layout : preferred;
        this.truncateLong = truncateLong;
        this.prefix = Row.prefixOf(rows);
        this.fixedToFixed = preferred.recfm().isFixed() && layout.recfm().isFixed();
    }

    /** A cluster takes records as they are, except that lines are padded to its one length. */
    private static Layout forCluster(VsamFile file, Layout rows) {
        return rows.recfm() == RecordFormat.LSEQ
                ? ClusterImport.usualLayout(file.cluster().withCodePage(rows.codePage()))
                : rows;
    }

    private static Layout complete(Dd dd, Layout preferred) {
        Layout layout;
        try {
            layout = dd.dcb().complete(preferred);
        } catch (IllegalArgumentException e) {
            throw invalid(dd, String.valueOf(e.getMessage()));
        }
        RecordFormat from = preferred.recfm();
        RecordFormat to = layout.recfm();
        if (to == RecordFormat.U) {
            throw invalid(dd, "HAS RECFM=U");
        }
        if ((from.isFixed() && to.isVariable()) || (from.isVariable() && to.isFixed())) {
            String remedy = from.isFixed() ? "FTOV" : "VTOF";
            throw invalid(dd, "HAS RECFM=" + to + " BUT ITS RECORDS ARE " + from + "; OUTFIL " + remedy + " CONVERTS");
        }
        return layout;
    }

    private static SortError invalid(Dd dd, String cause) {
        return new SortError(Ice.ATTRIBUTES, "INVALID DATA SET ATTRIBUTES: " + dd.name() + " " + cause);
    }

    String ddname() {
        return dd.name();
    }

    int lrecl() {
        return layout.lrecl();
    }

    int capacity() {
        return layout.capacity();
    }

    /** By how much the LRECL exceeds the length of fixed rows: negative if they are cut, zero for other formats. */
    int slack() {
        return fixedToFixed ? layout.lrecl() - preferred.lrecl() : 0;
    }

    long written() {
        return written;
    }

    /** Writes the row up to {@code end}. As in DFSORT, fixed rows are padded with binary zeros. */
    void write(Row row, int end) throws IOException {
        int length = end - prefix;
        if (fixedToFixed) {
            row.padTo(layout.lrecl(), (byte) 0);
            length = layout.lrecl();
        } else if (length > layout.capacity()) {
            if (!truncateLong) {
                int size = length + layout.lrecl() - layout.capacity();
                throw new SortError(
                        Ice.LONG_RECORD,
                        size + " BYTE RECORD IS LONGER THAN " + layout.lrecl() + " BYTE MAXIMUM FOR " + dd.name() + ": "
                                + row.origin());
            }
            length = layout.capacity();
        }
        try {
            writer().write(row.bytes(), prefix, length);
        } catch (RecordException e) {
            throw dd.vsam().isPresent()
                    ? new SortError(Ice.VSAM_OUTPUT, "VSAM OUTPUT ERROR " + dd.name() + ": " + e.getMessage())
                    : SortError.badRecord(dd.name(), e);
        }
        written++;
    }

    void close() throws IOException {
        writer().close();
    }

    private RecordWriter writer() throws IOException {
        if (writer == null) {
            writer = files.open(dd, preferred);
        }
        return writer;
    }
}
