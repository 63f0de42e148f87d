package dev.jobplex.jcl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads an XMIT statement or /*XMIT card, and the job that stands between it and its delimiter. */
final class TransmittedJob {
    private static final List<String> KEYWORDS = List.of("DEST", "DLM", "SUBCHARS");
    private static final Set<String> ALLOWED_BEFORE = Set.of("JOB", "/*PRIORITY", "/*NETACCT", "/*NOTIFY");

    private final List<Statement> statements;
    private final Statement xmit;
    private final Consumer<Flaw> report;
    private final Map<String, Operand> keywords = new HashMap<>();

    /** @param statements those of the job around it */
    TransmittedJob(List<Statement> statements, Statement xmit, Consumer<Flaw> report) {
        this.statements = statements;
        this.xmit = xmit;
        this.report = report;
        if (xmit.kind == Statement.Kind.JCL) {
            // The converter reports those of a JES2 card.
            xmit.flaws().forEach(report);
        }
        readOperands();
        checkPlace();
    }

    static Flaw nested(Statement xmit) {
        return Flaw.error(MessageId.MISPLACED, xmit.place(), "a job that XMIT sends cannot have an XMIT of its own");
    }

    private void readOperands() {
        boolean card = xmit.kind == Statement.Kind.JES2;
        List<String> allowed = card ? List.of("DLM") : KEYWORDS;
        for (Operand operand : Operand.split(new Listed(xmit, Origin.JOB), xmit.xmitParameters())) {
            boolean isNode = card && operand.offset() == 0 && operand.isPositional();
            if (operand.isEmpty()) {
                continue;
            }
            if (!isNode && !allowed.contains(operand.key())) {
                String message = operand.text() + " is not a parameter of " + xmit.operation + "; use "
                        + String.join("=, ", allowed) + "=";
                report.accept(Flaw.error(MessageId.UNKNOWN_KEYWORD, operand.place(), message));
            } else if (keywords.put(isNode ? "DEST" : operand.key(), operand) != null) {
                report.accept(
                        Flaw.error(MessageId.MUTUALLY_EXCLUSIVE, operand.place(), operand.key() + " is coded twice"));
            }
        }
        if (node() == null) {
            String message = card ? "/*XMIT needs the name of a node" : "XMIT needs DEST=node";
            report.accept(Flaw.error(MessageId.BAD_VALUE, xmit.operationPlace(), message));
        }
    }

    private void checkPlace() {
        int at = statements.indexOf(xmit);
        for (Statement before : statements.subList(0, at)) {
            if (before.kind == Statement.Kind.COMMENT || ALLOWED_BEFORE.contains(before.operation)) {
                continue;
            }
            if (before.kind == Statement.Kind.JCL || before.is("/*XEQ") || before.is("/*ROUTE")) {
                String message = xmit.operation + " must directly follow the JOB statement, not " + before.operation;
                report.accept(Flaw.error(MessageId.MISPLACED, xmit.place(), message));
                return;
            }
            String message = before.operation + " has no effect here: put it in the job that is sent";
            report.accept(Flaw.warning(MessageId.NO_EFFECT, before.place(), message));
        }
        statements.stream()
                .skip(at + 1L)
                .filter(after -> after.kind != Statement.Kind.COMMENT && after.kind != Statement.Kind.NULL)
                .findFirst()
                .ifPresent(after -> report.accept(Flaw.error(
                        MessageId.MISPLACED,
                        after.place(),
                        "the job that is sent ended at line " + (xmit.source.firstLine() + xmit.extent - 1)
                                + ", and only a JOB statement may follow; if it has delimiters of its own, code DLM on "
                                + xmit.operation)));
    }

    @Nullable
    Operand node() {
        return keywords.get("DEST");
    }

    /** Null after an error. */
    @Nullable
    JobSource job() {
        List<Flaw> faults = new ArrayList<>();
        var cards = new JobSource(xmit.source.file(), xmit.source.firstLine() + xmit.end, records());
        Deck deck = JobSplitter.split(cards, new ArrayList<>(), false);
        for (Diagnostic found : deck.diagnostics()) {
            var place = new Place(found.file(), found.line(), found.column(), found.card());
            MessageId id = found.isError() ? MessageId.NO_JOB : MessageId.NO_EFFECT;
            faults.add(new Flaw(found.severity(), id, place, "in what is sent, " + found.message(), null));
        }
        if (!deck.groups().isEmpty()) {
            String message = xmit.operation + " sends one job, and cannot send a job group";
            faults.add(Flaw.error(MessageId.UNSUPPORTED, deck.groups().get(0).place(0, 0), message));
        } else if (deck.jobs().size() > 1) {
            String message = xmit.operation + " sends one job, and this is a second; is a delimiter missing?";
            faults.add(Flaw.error(MessageId.MISPLACED, deck.jobs().get(1).place(0, 0), message));
        } else if (deck.jobs().isEmpty() && !deck.hasErrors()) {
            String message = "a job with its own JOB statement must follow " + xmit.operation;
            faults.add(Flaw.error(MessageId.NO_JOB, xmit.place(), message));
        } else if (!deck.jobs().isEmpty()) {
            StatementReader.readAll(deck.jobs().get(0)).stream()
                    .filter(Statement::isXmit)
                    .findFirst()
                    .ifPresent(inner -> faults.add(nested(inner)));
        }
        faults.forEach(report);
        return deck.jobs().size() == 1 ? deck.jobs().get(0) : null;
    }

    private List<String> records() {
        List<String> records = Objects.requireNonNull(xmit.data);
        Operand coded = keywords.get("SUBCHARS");
        if (coded == null) {
            return records;
        }
        String stand = Syntax.unquote(coded.value());
        if (stand.length() != 2) {
            report.accept(Flaw.error(MessageId.BAD_VALUE, coded.place(), "SUBCHARS must be 2 characters"));
            return records;
        }
        return records.stream()
                .map(card -> card.startsWith(stand + "EOF") || card.startsWith(stand + "DEL")
                        ? "/*" + card.substring(2)
                        : card)
                .toList();
    }

    /** For an XMIT to this very site, where the second job takes the place of the first. */
    void requireNoTypRun() {
        for (Statement job : statements) {
            int at = job.is("JOB") ? job.operands.indexOf("TYPRUN=") : -1;
            if (at >= 0) {
                String message = "this XMIT names the site itself, so TYPRUN belongs on the second JOB statement";
                report.accept(Flaw.error(MessageId.MISPLACED, job.operandPlace(at), message));
            }
        }
    }
}
