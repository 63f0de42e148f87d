package dev.jobplex.programs.utility.iebcopy;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.DdLibrary;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.control.Dds;
import dev.jobplex.programs.control.Failure;
import dev.jobplex.programs.control.Listing;
import dev.jobplex.programs.copy.RecordCopier;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Carries out one operation of IEBCOPY. */
record OperationRun(StepContext step, Listing listing, Operation operation, Dd output, boolean warnsOfKept) {
    private static final String NAMES_MEMBER = "NAMES A MEMBER; NAME THE LIBRARY, AND USE SELECT";

    void run() throws IOException {
        if (Dds.namesMember(output)) {
            throw invalid(output, NAMES_MEMBER);
        }
        Optional<DdLibrary> library = Dds.library(output);
        if (library.isEmpty() && operation.inputs().size() > 1) {
            throw invalid(output, "IS SEQUENTIAL, AND AN UNLOAD TAKES ONE INPUT");
        }
        for (Operation.Step copyStep : operation.steps()) {
            Set<String> seen = new HashSet<>();
            for (Operation.Input input : copyStep.inputs()) {
                Dd dd = step.dd(input.ddName()).orElseThrow();
                try (Source source = open(dd)) {
                    List<Selection.Choice> chosen = choose(source, copyStep.selection(), seen);
                    if (library.isEmpty()) {
                        unload(dd, source, chosen);
                    } else if (operation.verb() == Verb.ALTERMOD) {
                        listing.print(
                                "JPX184I " + output.name() + " NEEDS NO ALTERING: MODULES HERE HAVE NO RLD COUNTS");
                    } else if (dd.datasetName().equals(output.datasetName())
                            && !copyStep.selection().selects()) {
                        listing.print("IEB1018I COMPRESSING PDS OUTDD=" + describe(output));
                        listing.print("IEB153I ALL MEMBERS COMPRESSED - ALL WERE ORIGINALLY COMPRESSED");
                    } else {
                        copy(dd, source, chosen, input.replace(), library.get());
                    }
                }
            }
            for (String name : copyStep.selection().absentFrom(seen)) {
                listing.report(
                        Iebcopy.WARNING, "IEB177I " + name + " WAS SELECTED BUT NOT FOUND IN ANY INPUT DATA SET");
            }
        }
    }

    /** A selected member is taken from the first input that has it. */
    private static List<Selection.Choice> choose(Source source, Selection selection, Set<String> seen) {
        List<Selection.Choice> chosen = new ArrayList<>();
        for (String member : source.members()) {
            if (seen.add(member) || !selection.selects()) {
                selection.choose(member).ifPresent(chosen::add);
            }
        }
        Set<String> targets = new HashSet<>();
        for (Selection.Choice choice : chosen) {
            if (!targets.add(choice.newName())) {
                throw new Failure(Iebcopy.FAILED, "IEB105I TWO MEMBERS WOULD BOTH BECOME " + choice.newName());
            }
        }
        return chosen;
    }

    private Source open(Dd dd) throws IOException {
        Optional<DdLibrary> library = Dds.library(dd);
        if (library.isPresent()) {
            if (dd.libraries().size() > 1) {
                throw invalid(dd, "IS A CONCATENATION; GIVE EACH LIBRARY A DD, AND LIST THEM IN INDD");
            }
            return new Source.Library(library.get());
        }
        if (Dds.library(output).isEmpty()) {
            throw invalid(dd, "AND " + output.name() + " ARE BOTH SEQUENTIAL; USE IEBGENER");
        }
        StagedMembers members = new StagedMembers(step.scratch());
        if (dd.kind() == Dd.Kind.DUMMY) {
            return members;
        }
        try (RecordReader in = dd.openInput()) {
            byte[] first = Objects.requireNonNullElse(in.next(), new byte[0]);
            if (ZosUnload.startsWith(first)) {
                new ZosUnload(in, first).read(members);
            } else if (Unload.startsWith(first)) {
                Unload.read(first, in, members);
            } else {
                throw invalid(dd, Dds.namesMember(dd) ? NAMES_MEMBER : "IS NEITHER A LIBRARY NOR AN UNLOADED ONE");
            }
            return members;
        } catch (RecordException e) {
            members.close();
            throw invalid(dd, "CANNOT BE LOADED: " + e.getMessage());
        }
    }

    private void copy(Dd dd, Source source, List<Selection.Choice> chosen, boolean replaceAll, DdLibrary library)
            throws IOException {
        String done = source instanceof Source.Library ? "COPIED" : "LOADED";
        announce(dd, done);
        Set<String> existing = Set.copyOf(library.members());
        List<Selection.Choice> going = new ArrayList<>();
        for (Selection.Choice choice : chosen) {
            if (replaceAll || choice.replace() || !existing.contains(choice.newName())) {
                going.add(choice);
            } else if (warnsOfKept || operation.list()) {
                listing.report(
                        warnsOfKept ? Iebcopy.WARNING : 0,
                        "IEB1067I " + choice.newName() + " NOT " + done
                                + " BECAUSE IT EXISTS AND REPLACE WAS NOT SPECIFIED");
            }
        }
        if (!going.isEmpty()) {
            Layout preferred = checkedLayout(dd, source.layout().orElseThrow(), library);
            try (Source snapshot = dd.datasetName().equals(output.datasetName()) ? snapshot(source, going) : null) {
                for (Selection.Choice choice : going) {
                    copyMember(snapshot == null ? source : snapshot, choice, preferred, library);
                    listMember(choice, done);
                }
            }
        }
        summarize(dd, going.size(), chosen.size(), done);
    }

    /** Renaming within a library may overwrite a member that is still to be read, as when two swap names. */
    private Source snapshot(Source source, List<Selection.Choice> going) throws IOException {
        StagedMembers members = new StagedMembers(step.scratch());
        for (Selection.Choice choice : going) {
            try (RecordReader in = source.open(choice.member());
                    RecordWriter out = members.add(List.of(choice.member()), in.layout())) {
                RecordCopier.toMember(in.layout(), false, out).copyAll(in);
            }
        }
        return members;
    }

    private static void copyMember(Source source, Selection.Choice choice, Layout preferred, DdLibrary library)
            throws IOException {
        try (RecordReader in = source.open(choice.member())) {
            Layout from = in.layout();
            library.replace(
                    choice.newName(),
                    preferred,
                    out -> RecordCopier.toMember(from, from.recfm() == RecordFormat.LSEQ, out)
                            .copyAll(in));
        } catch (RecordException e) {
            throw e.in("MEMBER " + choice.member());
        }
    }

    /** The layout that the output takes where its DCB is open. */
    private Layout checkedLayout(Dd dd, Layout from, DdLibrary library) throws IOException {
        CodePage codePage = Dds.layoutOfMembers(library).map(Layout::codePage).orElse(from.codePage());
        Layout preferred = new Layout(from.recfm(), from.lrecl(), codePage);
        Layout to = Dds.complete(library.dcb(), preferred);
        boolean bytes = from.recfm() == RecordFormat.U;
        boolean lines = from.recfm() == RecordFormat.LSEQ || (!bytes && to.recfm() == RecordFormat.LSEQ);
        if (!lines && !RecordCopier.holds(to, from)) {
            boolean sameFormat = !bytes
                    && to.recfm() != RecordFormat.U
                    && from.recfm().isFixed() == to.recfm().isFixed();
            throw new Failure(
                    Iebcopy.FAILED,
                    (sameFormat ? "IEB124I INVALID LRECL: " : "IEB127I RECFM INCOMPATIBLE: ") + dd.name() + " HAS "
                            + from + " AND " + output.name() + " HAS " + to);
        }
        if (!bytes && !codePage.equals(from.codePage())) {
            throw invalid(
                    dd, "IS IN " + from.codePage().name() + ", BUT " + output.name() + " IS IN " + codePage.name());
        }
        return preferred;
    }

    private void unload(Dd dd, Source source, List<Selection.Choice> chosen) throws IOException {
        Layout preferred = Unload.preferredLayout(step.site().codePage());
        Layout to = Dds.complete(output.dcb(), preferred);
        if (!Unload.fits(to) || (output.appends() && (output.kind() != Dd.Kind.DATASET || hasRecords(output)))) {
            throw invalid(output, "CANNOT TAKE AN UNLOAD, WHICH IS BINARY AND MUST START ITS DATA SET");
        }
        announce(dd, "UNLOADED");
        try (RecordWriter out = output.openOutput(preferred)) {
            Unload.write(source, chosen, out);
        }
        for (Selection.Choice choice : chosen) {
            listMember(choice, "UNLOADED");
        }
        summarize(dd, chosen.size(), chosen.size(), "UNLOADED");
    }

    private static boolean hasRecords(Dd dd) throws IOException {
        try (RecordReader in = dd.openInput()) {
            return in.next() != null;
        }
    }

    private void announce(Dd dd, String done) throws IOException {
        listing.print("IEB1013I COPYING FROM INDD=" + describe(dd));
        listing.print("IEB1014I           TO OUTDD=" + describe(output));
        if (operation.list()) {
            listing.print("IEB167I FOLLOWING MEMBER(S) " + done + " FROM INPUT DATA SET REFERENCED BY " + dd.name());
        }
    }

    private void listMember(Selection.Choice choice, String done) throws IOException {
        if (operation.list()) {
            String line = String.format(Locale.ROOT, "%-8s HAS BEEN SUCCESSFULLY %s", choice.newName(), done);
            listing.print(
                    choice.newName().equals(choice.member())
                            ? "IEB154I " + line
                            : "IEB155I " + line + " AND IS A NEW NAME FOR " + choice.member());
        }
    }

    private void summarize(Dd dd, int count, int of, String done) throws IOException {
        listing.print((count == 0 ? "IEB159I NO" : "IEB1098I " + count + " OF " + of) + " MEMBERS " + done
                + " FROM INPUT DATA SET REFERENCED BY " + dd.name());
    }

    private static String describe(Dd dd) {
        return dd.name() + dd.datasetName().map(name -> " DSN=" + name).orElse("");
    }

    private static Failure invalid(Dd dd, String cause) {
        return new Failure(Iebcopy.FAILED, "IEB120I VALIDATION ERROR: " + dd.name() + " " + cause);
    }
}
