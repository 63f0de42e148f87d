package dev.jobplex.programs.sort;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.VsamFile;
import dev.jobplex.programs.vsam.ClusterReader;
import dev.jobplex.programs.vsam.OpenRefused;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A cluster as fixed or as variable records, since it has no record format of its own. */
record VsamInput(RecordReader in, Layout layout) implements RecordReader {
    static VsamInput open(String ddname, VsamFile file, boolean variable, Options options) throws IOException {
        ClusterReader in;
        try {
            if (file.cluster().records() == null && !options.emptyVsam()) {
                throw new OpenRefused(OpenRefused.Reason.INCONSISTENT, file.name() + " is empty and NVSAMEMT is set");
            }
            in = ClusterReader.open(file);
        } catch (OpenRefused e) {
            throw SortError.vsamOpen(Ice.VSAM_INPUT, ddname, e);
        }
        int lrecl = Math.min(Layout.MAX_LRECL, in.layout().capacity() + (variable ? Layout.RDW_LENGTH : 0));
        Layout layout = new Layout(
                variable ? RecordFormat.VB : RecordFormat.FB, lrecl, in.layout().codePage());
        if (layout.capacity() < in.layout().capacity()) {
            in.close();
            throw new SortError(Ice.ATTRIBUTES, "INVALID DATA SET ATTRIBUTES: " + ddname + " IS TOO LONG FOR TYPE=V");
        }
        return new VsamInput(in, layout);
    }

    /** The type of another input, or else what RECORD says, or else what the outputs suggest. */
    static boolean isVariable(StepContext step, Control control, DdNames names, List<Dd> inputs) {
        Stream<Boolean> converted = control.outfils().stream()
                .map(Outfil::conversion)
                .filter(conversion -> conversion != Outfil.Conversion.NONE)
                .map(conversion -> conversion == Outfil.Conversion.TO_FIXED);
        Stream<Dd> outfils = names.outfils(step, control).flatMap(name -> step.dd(name).stream());
        return Stream.of(
                        types(inputs.stream()),
                        Stream.ofNullable(control.declared().variable()),
                        Stream.ofNullable(control.outrec())
                                .map(Reformat::toFixed)
                                .filter(toFixed -> toFixed),
                        converted,
                        types(step.dd(names.output()).stream()),
                        types(outfils))
                .flatMap(clues -> clues)
                .findFirst()
                .orElse(step.dd(names.output()).flatMap(Dd::vsam).isPresent());
    }

    private static Stream<Boolean> types(Stream<Dd> dds) {
        return dds.filter(dd -> dd.vsam().isEmpty())
                .flatMap(dd -> Stream.ofNullable(dd.dcb().recfm()))
                .filter(recfm -> recfm.isFixed() || recfm.isVariable())
                .map(RecordFormat::isVariable);
    }

    /** A short record that is read as fixed is padded with binary zeros. */
    @Override
    public int read(byte[] buffer, int offset) throws IOException {
        int length = in.read(buffer, offset);
        if (length < 0 || layout.recfm().isVariable()) {
            return length;
        }
        Arrays.fill(buffer, offset + length, offset + layout.lrecl(), (byte) 0);
        return layout.lrecl();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
