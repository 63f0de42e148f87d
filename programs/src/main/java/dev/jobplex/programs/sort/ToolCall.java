package dev.jobplex.programs.sort;

import dev.jobplex.programs.StepContext;
import dev.jobplex.records.Layout;
import dev.jobplex.records.ZosName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sort that an ICETOOL operator asks for.
 *
 * @param from empty for JKFROM
 * @param using the first four characters of the DD that holds the user's statements, which override ICETOOL's own
 * @param statements ICETOOL's own
 * @param recordType that of VSAMTYPE, as a RECORD statement
 */
record ToolCall(
        Control.Task task,
        List<String> from,
        List<String> to,
        @Nullable String discard,
        @Nullable String using,
        List<String> statements,
        List<String> recordType,
        Role role) {
    /** What ICETOOL does with the rows, which decides the statements that the user may add. */
    enum Role {
        /** Nothing: they go straight to the outputs. */
        NONE,
        /** It only looks at them. */
        READS,
        /** It changes what goes to the outputs. */
        WRITES
    }

    private static final int USING_LENGTH = 4;

    /** A copy of FROM that ICETOOL reads. */
    static ToolCall reading(ToolOperands operands) {
        return of(operands, Control.Task.COPY, List.of(operands.requiredDdname("FROM")), Role.READS);
    }

    /** A copy of FROM that ICETOOL passes on to TO, or where {@code mayDiscard} to DISCARD or both. */
    static ToolCall writing(ToolOperands operands, boolean mayDiscard) {
        ToolCall call = of(operands, Control.Task.COPY, List.of(operands.requiredDdname("FROM")), Role.WRITES);
        Optional<String> to = operands.ddname("TO");
        Optional<String> discard = mayDiscard ? operands.ddname("DISCARD") : Optional.empty();
        if (to.isEmpty() && discard.isEmpty()) {
            throw operands.lacks(mayDiscard ? "TO OR DISCARD" : "TO");
        }
        if (to.equals(discard)) {
            throw SortError.syntax(operands.one("DISCARD").orElseThrow().place(), "TO AND DISCARD NAME ONE DD");
        }
        return call.to(to.stream().toList(), discard.orElse(null)).using(operands);
    }

    static ToolCall of(ToolOperands operands, Control.Task task, List<String> from, Role role) {
        List<String> recordType = operands.one("VSAMTYPE").map(ToolOperands::value).map(Decks::recordStatement).stream()
                .toList();
        operands.one("LOCALE")
                .filter(locale -> !ToolOperands.value(locale).is("NONE"))
                .ifPresent(locale -> {
                    throw SortError.syntax(locale.place(), "LOCALE IS NOT SUPPORTED");
                });
        List<String> statements = task == Control.Task.COPY ? List.of(" SORT FIELDS=COPY") : List.of();
        return new ToolCall(task, from, List.of(), null, null, statements, recordType, role);
    }

    ToolCall to(List<String> outputs, @Nullable String discarded) {
        return new ToolCall(task, from, outputs, discarded, using, statements, recordType, role);
    }

    ToolCall using(ToolOperands operands) {
        Optional<Term> id = operands.one("USING").map(ToolOperands::value);
        if (id.isEmpty()) {
            return this;
        }
        if (id.get().text().length() != USING_LENGTH
                || !ZosName.isValid(id.get().text())) {
            throw id.get().unexpected("FOUR CHARACTERS THAT CAN START A DD NAME");
        }
        return new ToolCall(task, from, to, discard, id.get().text(), statements, recordType, role);
    }

    /** Sorted by the fields, which rank -0 as +0 under UZERO. */
    ToolCall sortedBy(List<ToolField> fields, ToolOperands operands) {
        List<String> own = new ArrayList<>();
        own.add(operands.has("UZERO") ? " OPTION NOSZERO" : " OPTION SZERO");
        for (int i = 0; i < fields.size(); i++) {
            String key = fields.get(i).field() + ",A" + (i + 1 < fields.size() ? "," : ")");
            own.add((i == 0 ? " SORT FIELDS=(" : " ".repeat(14)) + key);
        }
        return as(Control.Task.SORT, own);
    }

    ToolCall as(Control.Task other, List<String> own) {
        return new ToolCall(other, from, to, discard, using, List.copyOf(own), recordType, role);
    }

    ToolCall as(Role other) {
        return new ToolCall(task, from, to, discard, using, statements, recordType, other);
    }

    Optional<String> controlDd() {
        return Optional.ofNullable(using).map(id -> id + "CNTL");
    }

    /** The DDs of TO and DISCARD. */
    List<String> written() {
        return Stream.concat(to.stream(), Stream.ofNullable(discard)).toList();
    }

    DdNames names() {
        DdNames names = using == null ? DdNames.USUAL : DdNames.startingWith(using);
        names = from.isEmpty() ? names : names.from(from.get(0)).merging(from);
        return written().isEmpty() ? names : names.to(written().get(0));
    }

    /** Nothing if errors were reported. */
    Optional<SortCall> parse(Decks.Library library, Symbols symbols, Report report) throws IOException {
        List<String> own = new ArrayList<>(statements);
        own.addAll(recordType);
        List<Card> users = using == null ? List.of() : library.deck(controlDd().orElseThrow());
        List<List<Card>> decks = List.of(library.overrides(), users, Decks.ofCaller(own));
        Optional<SortCall> call = SortCall.parse(decks, "", names(), symbols, report);
        call.ifPresent(this::requireSuitable);
        return call;
    }

    private void requireSuitable(SortCall call) {
        Control control = call.control();
        if (from.isEmpty() && call.join() == null) {
            throw ToolMessage.KEYWORD_MISSING.error("JKFROM NEEDS JOINKEYS STATEMENTS IN " + using + "CNTL");
        }
        if (from.size() > 1 && control.task() != Control.Task.MERGE) {
            throw ToolMessage.KEYWORD_MISSING.error("MERGE NEEDS A MERGE STATEMENT IN " + using + "CNTL");
        }
        if (role == Role.WRITES && control.outrec() != null) {
            throw ToolMessage.STATEMENT_NOT_ALLOWED.error(
                    "OUTREC STATEMENT FOUND BUT NOT ALLOWED - USE OUTFIL STATEMENT INSTEAD");
        }
        if (role == Role.READS && !control.outfils().isEmpty()) {
            call.report().note(Ice.NOTE, "THIS OPERATOR PASSES NO RECORDS ON, SO OUTFIL IS NOT USED");
        }
    }

    /** FROM as it is, for an operator that picks rows before its sort sees them. */
    SortRun openPlain(StepContext step, SortCall main) throws IOException {
        if (main.join() != null) {
            throw ToolMessage.STATEMENT_NOT_ALLOWED.error("JOINKEYS STATEMENT FOUND BUT NOT ALLOWED");
        }
        return SortRun.open(
                step,
                main.control().plainCopy(new Options(main.symbols().now().getYear())),
                main.names(),
                null,
                main.report());
    }

    /** Every DD of TO, and the OUTFIL statements but that of DISCARD. */
    RowSink kept(SortRun run, Layout rows) {
        Control control = run.control().writing(outfils(run.control(), false));
        if (to.isEmpty() && discard != null && control.outfils().isEmpty()) {
            return RowSink.NOWHERE;
        }
        DdNames names = run.names();
        RowSink sink = run.outputs(control, rows, to.isEmpty() && discard != null ? names.to("") : names);
        for (String ddname : to.stream().skip(1).toList()) {
            if (control.outfils().stream().noneMatch(outfil -> writes(outfil, ddname))) {
                sink = sink.and(run.outputs(control.writing(List.of()), rows, names.to(ddname)));
            }
        }
        return sink;
    }

    /** @param control holds the OUTFIL statement for DISCARD, if there is one */
    RowSink discarded(SortRun run, Control control) {
        return discard == null
                ? RowSink.NOWHERE
                : run.outputs(
                        run.control().writing(outfils(control, true)),
                        run.layout(),
                        run.names().to(discard));
    }

    private List<Outfil> outfils(Control control, boolean ofDiscard) {
        return control.outfils().stream()
                .filter(outfil -> isOfDiscard(outfil) == ofDiscard)
                .toList();
    }

    private boolean isOfDiscard(Outfil outfil) {
        return discard != null
                && (writes(outfil, discard)
                        || (to.isEmpty() && outfil.names().stream().anyMatch(ToolCall::isUsualOutput)));
    }

    private static boolean isUsualOutput(Outfil.Name name) {
        return name.implied() && name.ddname().equals(Outputs.SORTOUT);
    }

    private static boolean writes(Outfil outfil, String ddname) {
        return outfil.names().stream().anyMatch(name -> name.ddname().equals(ddname));
    }
}
