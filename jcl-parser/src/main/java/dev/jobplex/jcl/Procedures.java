package dev.jobplex.jcl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds procedures and INCLUDE groups: in-stream first, then in the JCLLIB libraries, then in the system's. */
final class Procedures {
    private static final int MOST_IN_STREAM = 15;
    private static final int MOST_LIBRARIES = 15;
    private static final int DEEPEST = 15;

    /** The statements of a procedure or INCLUDE group, and how the listing and diagnostics show them. */
    record Body(List<Statement> statements, Origin origin) {}

    private final Context context;
    private final Problems problems;
    private final Map<String, List<Statement>> inStream = new HashMap<>();
    private final Map<String, Optional<List<Statement>>> fetched = new HashMap<>();
    private final List<String> libraries = new ArrayList<>();
    private boolean sawJcllib;
    private boolean libraryMissing;

    Procedures(Context context) {
        this.context = context;
        this.problems = context.problems;
    }

    /** Takes the in-stream procedure whose PROC statement is at {@code start}, and returns the index after it. */
    int define(List<Statement> statements, int start, Listed proc) {
        int end = start + 1;
        boolean closed = false;
        for (; end < statements.size() && !closed; end++) {
            Statement statement = statements.get(end);
            context.list(statement, Origin.JOB).numbered = false;
            closed = statement.is("PEND");
        }
        String name = proc.statement.name;
        if (!closed) {
            problems.error(MessageId.MISPLACED, proc, "in-stream procedure " + name + " has no PEND statement");
            context.incomplete = true;
        }
        if (name.isEmpty()) {
            problems.error(MessageId.BAD_LABEL, proc, "an in-stream procedure needs a name");
        } else if (inStream.putIfAbsent(name, statements.subList(start, end)) != null) {
            problems.warning(MessageId.DOUBTFUL, proc, name + " is already defined; the first definition counts");
        } else if (inStream.size() > MOST_IN_STREAM) {
            problems.error(MessageId.TOO_MANY_PROCEDURES, proc, "a job may have at most 15 in-stream procedures");
        }
        return end;
    }

    void jcllib(Listed listed, Scope scope, boolean afterSteps) {
        Parameters parameters = new Parameters(context);
        Map<String, Operand> keywords =
                parameters.keywords(Keywords.Group.JCLLIB, parameters.substituted(listed, scope), scope);
        if (sawJcllib || afterSteps || !fetched.isEmpty() || listed.origin.source() != Origin.Source.JOB) {
            problems.error(
                    MessageId.MISPLACED,
                    listed,
                    "a job has one JCLLIB, of its own, before any EXEC or INCLUDE statement");
        }
        sawJcllib = true;
        Operand order = keywords.get("ORDER");
        if (order == null) {
            if (keywords.isEmpty()) {
                problems.error(MessageId.BAD_VALUE, listed, "JCLLIB needs ORDER=(library,...)");
            }
            return;
        }
        for (Operand part : context.values.atMost(order, MOST_LIBRARIES)) {
            String name = context.values.dataSetName(part, Syntax.unquote(part.value()));
            if (name == null || context.environment.syntaxOnly() || libraries.size() == MOST_LIBRARIES) {
                libraryMissing = true;
            } else if (isRefused(name, part)) {
                libraryMissing = true;
            } else if (context.environment.libraries().exists(name)) {
                libraries.add(name);
            } else {
                libraryMissing = true;
                problems.error(MessageId.LIBRARY_NOT_FOUND, part, "JCLLIB library " + name + " was not found");
            }
        }
    }

    private boolean isRefused(String library, Operand part) {
        Optional<String> refusal = context.environment.libraries().refusal(library);
        refusal.ifPresent(cause -> problems.error(
                MessageId.LIBRARY_NOT_FOUND, part, "JCLLIB library " + library + " cannot be opened: " + cause));
        return refusal.isPresent();
    }

    /** Null when it cannot be read, which has been reported unless only the syntax is checked. */
    @Nullable
    Body find(Operand operand, boolean include) {
        String kind = include ? "INCLUDE member" : "procedure";
        String name = context.values.name(operand, kind);
        Origin from = operand.statement().origin;
        if (name == null) {
            return null;
        }
        if (from.isInside(name, include) || from.depth(include) == DEEPEST) {
            String fault = from.isInside(name, include)
                    ? " is recursive: it " + (include ? "includes" : "calls") + " itself"
                    : " is nested more than 15 deep";
            problems.error(MessageId.NESTING, operand.valueOnly(), kind + " " + name + fault);
            return null;
        }
        Place place = operand.valueOnly().place();
        List<Statement> own = include ? null : inStream.get(name);
        if (own != null) {
            return new Body(own, from.enter(Origin.Source.IN_STREAM, name, false, place));
        }
        Optional<List<Statement>> member = fetched.computeIfAbsent(name, this::fetch);
        if (member.isPresent()) {
            return new Body(member.get(), from.enter(Origin.Source.LIBRARY, name, include, place));
        }
        if (!context.environment.syntaxOnly() && !libraryMissing) {
            String searched = libraries.isEmpty() ? "" : String.join(", ", libraries) + " or ";
            problems.misspelt(
                    include ? MessageId.INCLUDE_NOT_FOUND : MessageId.PROCEDURE_NOT_FOUND,
                    operand.valueOnly(),
                    kind + " " + name + " was not found in " + searched + "the system's procedure libraries",
                    name,
                    include ? List.of() : inStream.keySet());
        }
        return null;
    }

    private Optional<List<Statement>> fetch(String name) {
        if (context.environment.syntaxOnly()) {
            return Optional.empty();
        }
        Libraries all = context.environment.libraries();
        Optional<Libraries.Member> member = Optional.empty();
        for (int i = 0; i < libraries.size() && member.isEmpty(); i++) {
            member = all.member(libraries.get(i), name);
        }
        if (member.isEmpty()) {
            member = all.systemMember(name);
        }
        return member.map(Libraries.Member::statements);
    }
}
