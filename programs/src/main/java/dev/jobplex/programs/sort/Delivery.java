package dev.jobplex.programs.sort;

import dev.jobplex.programs.Dd;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data sets of one OUTFIL statement: carriage control, VLTRIM, VLTRAIL, splitting and the counts. */
final class Delivery {
    /** A data set, and what it has been given. */
    static final class Target {
        private final Destination destination;
        private long data;
        private long inputs;
        private long lastInput;

        private Target(Destination destination) {
            this.destination = destination;
        }

        Destination destination() {
            return destination;
        }

        long data() {
            return data;
        }

        /** The input records of which it has a data record. */
        long inputs() {
            return inputs;
        }
    }

    private static final String CONTROLS = " 0-1";

    private final List<Target> targets = new ArrayList<>();
    private final Outfil.@Nullable Split split;
    private final int prefix;
    private final int controlLength;
    private final byte[] controls;
    private final int trim;
    private final byte[] trail;
    private final Layout preferred;
    private final Row line = new Row();
    private long dealt;

    /** @param rows the layout of the data records */
    Delivery(Outfil outfil, Layout rows, Encoding encoding, Options options, OutputFiles files) {
        Listing listing = outfil.listing();
        boolean variable = outfil.conversion() == Outfil.Conversion.TO_VARIABLE
                || !rows.recfm().isFixed();
        this.split = outfil.split();
        this.prefix = Row.prefixOf(rows);
        this.controlLength = listing != null && listing.control() ? 1 : 0;
        this.controls = encoding.codePage().encode(CONTROLS);
        this.trim = outfil.trim()
                .filter(given -> variable)
                .map(given -> given.bytes(encoding)[0] & 0xFF)
                .orElse(-1);
        this.trail = outfil.trail()
                .filter(given -> variable)
                .map(given -> given.bytes(encoding))
                .orElse(new byte[0]);
        Layout lines = layoutOfLines(rows, listing);
        this.preferred = outfil.conversion() == Outfil.Conversion.TO_VARIABLE ? asVariable(lines) : lines;
        for (Outfil.Name name : outfil.names()) {
            Dd dd = files.dd(name)
                    .orElseThrow(() -> new SortError(Ice.NOT_DEFINED, name.place(), name.ddname() + " NOT DEFINED"));
            var destination = new Destination(files, dd, lines, preferredFor(dd), options.truncateLong());
            if (destination.slack() > 0 || (destination.slack() < 0 && outfil.reformat() != null)) {
                throw new SortError(
                        Ice.OUTFIL_LRECL,
                        lines.lrecl() + " BYTE FIXED RECORD IS NOT EQUAL TO " + destination.lrecl() + " BYTE LRECL FOR "
                                + dd.name());
            }
            if (listing != null) {
                requireRoom(listing, destination);
            }
            targets.add(new Target(destination));
        }
    }

    /** With their carriage control. Only lines of text grow to hold a heading or VLTRAIL. */
    private Layout layoutOfLines(Layout rows, @Nullable Listing listing) {
        RecordFormat recfm = rows.recfm();
        int length = rows.lrecl();
        if (recfm == RecordFormat.LSEQ) {
            int widest = listing == null
                    ? 0
                    : linesOf(listing).mapToInt(ItemList::end).max().orElse(0);
            length = Math.max(length, widest) + trail.length;
        } else if (controlLength > 0) {
            recfm = RecordFormat.valueOf(recfm.name().replaceFirst("[AM]?$", "A"));
        }
        return new Layout(recfm, Math.min(Layout.MAX_LRECL, length + controlLength), rows.codePage());
    }

    private static Stream<ItemList> linesOf(Listing listing) {
        return listing.headings().flatMap(heading -> heading.lines().stream());
    }

    /** Lines cannot be marked as having carriage control, so a report of lines is printed as variable records. */
    private Layout preferredFor(Dd dd) {
        boolean printed =
                controlLength > 0 && dd.kind() == Dd.Kind.SYSOUT && dd.dcb().recfm() == null;
        return printed && preferred.recfm() == RecordFormat.LSEQ ? asVariable(preferred) : preferred;
    }

    private Layout asVariable(Layout lines) {
        int lrecl = Math.min(Layout.MAX_LRECL, lines.capacity() + Layout.RDW_LENGTH);
        boolean marked = lines.recfm() == RecordFormat.LSEQ && controlLength > 0;
        return new Layout(marked ? RecordFormat.VBA : asKind('V', lines.recfm()), lrecl, lines.codePage());
    }

    /** The fixed or variable format with the same blocking and carriage control. */
    static RecordFormat asKind(char kind, RecordFormat recfm) {
        return RecordFormat.valueOf(
                kind + (recfm == RecordFormat.LSEQ ? "B" : recfm.name().substring(1)));
    }

    private void requireRoom(Listing listing, Destination destination) {
        linesOf(listing).forEach(heading -> {
            int excess = controlLength + heading.end() - destination.capacity();
            if (excess > 0) {
                throw new SortError(
                        Ice.LONG_HEADING,
                        heading.place(),
                        (destination.lrecl() + excess) + " BYTE HEADER/TRAILER RECORD EXCEEDS " + destination.lrecl()
                                + " BYTE LRECL FOR " + destination.ddname());
            }
        });
    }

    List<Target> targets() {
        return targets;
    }

    /** The length to which a heading's line is padded, without carriage control; zero unless records are fixed. */
    int paddedLength() {
        return preferred.recfm().isFixed() ? preferred.lrecl() - controlLength : 0;
    }

    /** @param input the number of the record that it was made from */
    void data(Row row, long input, char control) throws IOException {
        Row whole = completed(row, control);
        int end = whole == row ? trimmed(row) : whole.length();
        int first = split == null ? 0 : split.target(dealt++, targets.size());
        int last = split == null ? targets.size() - 1 : first;
        for (int i = first; i <= last; i++) {
            Target target = targets.get(i);
            target.destination.write(whole, end);
            target.data++;
            target.inputs += target.lastInput == input ? 0 : 1;
            target.lastInput = input;
        }
    }

    void heading(Row row, char control) throws IOException {
        Row whole = completed(row, control);
        int end = whole == row ? trimmed(row) : whole.length();
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).destination.write(whole, end);
        }
    }

    /** The first byte of data always stays. */
    private int trimmed(Row row) {
        int end = row.length();
        while (trim >= 0 && end > prefix + 1 && (row.bytes()[end - 1] & 0xFF) == trim) {
            end--;
        }
        return end;
    }

    /** The row itself if nothing is added to it; otherwise trimmed already. */
    private Row completed(Row row, char control) {
        if (controlLength + trail.length == 0) {
            return row;
        }
        int end = trimmed(row) + controlLength;
        line.cameFrom(row);
        line.setLength(end + trail.length);
        if (controlLength > 0) {
            line.bytes()[prefix] = controls[CONTROLS.indexOf(control)];
        }
        System.arraycopy(row.bytes(), prefix, line.bytes(), prefix + controlLength, end - controlLength - prefix);
        System.arraycopy(trail, 0, line.bytes(), end, trail.length);
        return line;
    }
}
