package dev.jobplex.jcl;

import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.JobHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a job's cards into a job. The same cards, environment and library members always give the same result. */
public final class Converter {
    private final List<Statement> statements;
    private final Context context;
    private final HeaderReader header;
    private final Scope scope = Scope.ofJob();

    /** The index of the first statement that has not been read. */
    private int next;

    private Converter(JobSource source, Environment environment) {
        this.statements = StatementReader.readAll(source);
        this.context = new Context(environment, new Statement(Statement.Kind.NULL, source, 0));
        this.header = new HeaderReader(context);
    }

    /** Converts the whole job and reports every error that it finds. */
    public static Conversion convert(JobSource source, Environment environment) {
        Converter converter = new Converter(source, environment);
        Context context = converter.context;
        JobDraft draft = converter.expand();
        context.listing.number();
        Job job = draft == null ? null : converter.interpret(draft);
        JobHeader header = converter.header.header();
        return new Conversion(
                header,
                context.problems.hasErrors() || environment.syntaxOnly() ? null : job,
                context.problems.diagnostics(),
                context.listing.lines(header.messageLevel().statements()));
    }

    /** Reads only the JOB, NOTIFY and SCHEDULE statements and the JES2 cards and looks nothing up; the listing is the cards as they are. */
    public static Conversion convertHeader(JobSource source, Environment environment) {
        Converter converter = new Converter(source, environment);
        converter.readHeaderOnly();
        converter.context.listing.number();
        return new Conversion(
                converter.header.header(), null, converter.context.problems.diagnostics(), Listing.verbatim(source));
    }

    private @Nullable JobDraft expand() {
        try {
            Listed job = readJobStatement();
            return job == null
                    ? null
                    : new Expander(context, header, job, scope).expand(statements.subList(next, statements.size()));
        } catch (Budget.Exceeded exceeded) {
            context.problems.fatal(context.current, exceeded);
            return null;
        }
    }

    private @Nullable Job interpret(JobDraft draft) {
        try {
            return new Interpreter(context, draft, header).job();
        } catch (Budget.Exceeded exceeded) {
            context.problems.fatal(context.current, exceeded);
            return null;
        }
    }

    private void readHeaderOnly() {
        try {
            readJobStatement();
            boolean scheduled = false;
            for (Statement statement : statements) {
                scheduled |= statement.is("SCHEDULE");
            }
            boolean afterExec = false;
            boolean inProcedure = false;
            for (Statement statement : statements.subList(next, statements.size())) {
                inProcedure = statement.is("PROC") || (inProcedure && !statement.is("PEND"));
                afterExec |= statement.is("EXEC") && !inProcedure;
                if (statement.kind == Statement.Kind.JES2) {
                    header.controlCard(context.list(statement, Origin.JOB));
                } else if (statement.is("NOTIFY")) {
                    header.notifyStatement(muted(statement), scope, afterExec || inProcedure);
                } else if (statement.is("SCHEDULE") && !inProcedure) {
                    header.scheduleStatement(muted(statement), scope, afterExec);
                } else if (statement.is("SET") && scheduled && !afterExec && !inProcedure) {
                    new SymbolStatements(context).set(muted(statement), scope);
                }
            }
        } catch (Budget.Exceeded exceeded) {
            context.problems.fatal(context.current, exceeded);
        }
    }

    /** Only the whole conversion knows a statement's symbols, and so its faults. */
    private Listed muted(Statement statement) {
        Listed listed = context.list(statement, Origin.JOB);
        listed.muted = true;
        return listed;
    }

    /** Reads up to and including the JOB statement; null if the cards do not start with one. */
    private @Nullable Listed readJobStatement() {
        while (next < statements.size()) {
            Listed listed = context.list(statements.get(next++), Origin.JOB);
            Statement.Kind kind = listed.statement.kind;
            if (listed.statement.is("JOB")) {
                header.job(listed, scope);
                return listed;
            }
            if (kind != Statement.Kind.JES2 && kind != Statement.Kind.COMMENT) {
                break;
            }
            header.controlCard(listed);
        }
        context.problems.error(MessageId.NO_JOB, context.current, "no JOB statement: a job starts with a JOB card");
        return null;
    }
}
