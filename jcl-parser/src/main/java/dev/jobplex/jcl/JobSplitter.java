package dev.jobplex.jcl;

import dev.jobplex.jcl.Statement.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Divides a file's cards into jobs and job groups, and accounts for the cards that belong to none. */
final class JobSplitter {
    private static final int MOST_JOBS = 100_000;

    private final JobSource file;
    private final List<Diagnostic> diagnostics;
    private final List<JobSource> jobs = new ArrayList<>();
    private final List<JobSource> groups = new ArrayList<>();
    private final Map<String, Statement> groupsByName = new HashMap<>();

    /** For each group that is not defined so far, where a job first joins it. */
    private final Map<String, Place> earlyJoins = new HashMap<>();

    /** The JOBGROUP statement, while the cards from {@link #start} are a group's. */
    private @Nullable Statement group;

    /** Where the job at {@link #start} names its group. */
    private @Nullable Operand joins;

    private boolean sawJob;
    private int start = -1;
    private int end;
    private @Nullable Statement priority;
    private @Nullable Statement firstStray;
    private boolean strayStatements;

    private JobSplitter(JobSource file, List<Diagnostic> diagnostics) {
        this.file = file;
        this.diagnostics = diagnostics;
    }

    static Deck split(JobSource file, List<Diagnostic> diagnostics, boolean needsJob) {
        JobSplitter splitter = new JobSplitter(file, diagnostics);
        StatementReader reader = new StatementReader(file);
        for (Statement statement = reader.next(); statement != null; statement = reader.next()) {
            splitter.accept(statement);
            if (splitter.jobs.size() + splitter.groups.size() >= MOST_JOBS) {
                Flaw flaw = Flaw.error(MessageId.LIMIT, statement.place(), "a file must have fewer than 100,000 jobs");
                return new Deck(List.of(), List.of(), List.of(flaw.toDiagnostic()));
            }
        }
        splitter.finish(needsJob);
        return Diagnostic.anyError(diagnostics)
                ? new Deck(List.of(), List.of(), diagnostics)
                : new Deck(splitter.jobs, splitter.groups, diagnostics);
    }

    private void accept(Statement statement) {
        if (statement.kind == Kind.COMMENT) {
            return;
        }
        if (statement.is("JOB") || statement.is("JOBGROUP")) {
            endJob();
            reportStrays(true);
            sawJob |= statement.is("JOB");
            group = statement.is("JOBGROUP") ? statement : null;
            joins = null;
            start = priority == null ? statement.first : priority.first;
            end = statement.extent;
            priority = null;
            return;
        }
        takePriority();
        String control = statement.kind == Kind.JES2 ? statement.operation : "";
        switch (control) {
            case "/*PRIORITY" -> priority = statement;
            case "/*EOF" -> endJob();
            case "/*DEL", "/*PURGE" -> cancelJob(statement);
            default -> take(statement);
        }
    }

    /** A /*PRIORITY card that no JOB statement follows stays where it is. */
    private void takePriority() {
        if (priority != null) {
            take(priority);
            priority = null;
        }
    }

    private void take(Statement statement) {
        if (start >= 0) {
            end = statement.extent;
            joins = joins == null ? ScheduleReader.codedGroup(statement) : joins;
            if (statement.kind == Kind.NULL || (group != null && statement.is("ENDGROUP"))) {
                endJob();
            }
            return;
        }
        Keyword keyword = Keywords.find(
                statement.kind == Kind.JES2 ? Keywords.Group.JES2 : Keywords.Group.STATEMENT, statement.operation);
        if (keyword != null && keyword.support() == Keyword.Support.REFUSED) {
            report(Flaw.error(MessageId.UNSUPPORTED, statement.operationPlace(), keyword.refusal()));
        } else if (statement.isXmit() || statement.is("/*XEQ")) {
            report(Flaw.error(
                    MessageId.MISPLACED, statement.place(), statement.operation + " must follow a JOB statement"));
        } else if (Keywords.OF_GROUPS.contains(statement.operation)) {
            strayGroupStatement(statement);
        } else if (statement.kind != Kind.NULL) {
            boolean isStatement = statement.kind == Kind.JCL
                    && (!statement.generated || !statement.flaws().isEmpty());
            if (firstStray == null || (isStatement && !strayStatements)) {
                firstStray = statement;
            }
            strayStatements |= isStatement;
        }
    }

    /** To pass over it would lose a dependency. One message does for all that follow. */
    private void strayGroupStatement(Statement statement) {
        reportStrays(false);
        if (!Diagnostic.anyError(diagnostics)) {
            String message = statement.operation + " must stand between JOBGROUP and ENDGROUP";
            report(Flaw.error(MessageId.GROUP_STRUCTURE, statement.operationPlace(), message));
        }
    }

    private void cancelJob(Statement card) {
        if (start >= 0) {
            String message = card.operation + " withdraws the " + (group == null ? "job" : "job group")
                    + " that starts at line " + (file.firstLine() + start);
            report(Flaw.warning(MessageId.NO_EFFECT, card.place(), message));
            start = -1;
        }
    }

    private void endJob() {
        if (start < 0) {
            return;
        }
        // Blank lines after the job are no records of in-stream data that was left open.
        while (Cards.isBlankFrom(file.cards().get(end - 1), 0)) {
            end--;
        }
        var source = new JobSource(
                file.file(), file.firstLine() + start, file.cards().subList(start, end));
        start = -1;
        if (group != null) {
            addGroup(group, source);
            return;
        }
        jobs.add(source);
        if (joins != null && !groupsByName.containsKey(Values.plain(joins))) {
            earlyJoins.putIfAbsent(Values.plain(joins), joins.valueOnly().place());
        }
    }

    private void addGroup(Statement head, JobSource source) {
        groups.add(source);
        Statement namesake = groupsByName.putIfAbsent(head.name, head);
        if (namesake != null && !head.name.isEmpty()) {
            String message = "job group " + head.name + " is already defined at line "
                    + namesake.place().line();
            report(Flaw.error(MessageId.GROUP_NAME, head.namePlace(), message));
        }
        Place early = earlyJoins.remove(head.name);
        if (early != null) {
            String message = "job group " + head.name + " is defined at line "
                    + head.place().line() + ", after this job; a group must come before its jobs";
            report(Flaw.error(MessageId.GROUP_STRUCTURE, early, message));
        }
    }

    private void finish(boolean needsJob) {
        takePriority();
        endJob();
        reportStrays(false);
        if (needsJob && jobs.isEmpty() && groups.isEmpty() && !Diagnostic.anyError(diagnostics)) {
            String why = sawJob ? "every job in the file is withdrawn" : "no JOB statement: the file has no JCL";
            diagnostics.add(Flaw.error(MessageId.NO_JOB, new Place(file.file(), 1, 1, ""), why)
                    .toDiagnostic());
        }
    }

    private void reportStrays(boolean jobFollows) {
        Statement stray = firstStray;
        if (stray == null) {
            return;
        }
        if (sawJob) {
            String message = "the job has ended, so the cards from here to the next JOB statement are ignored";
            report(Flaw.warning(MessageId.NO_EFFECT, stray.place(), message));
        } else if (jobFollows && !strayStatements) {
            report(Flaw.warning(MessageId.NO_EFFECT, stray.place(), "text before the JOB statement is ignored"));
        } else {
            String suggestion = stray.generated ? null : Spelling.nearest(stray.operation, List.of("JOB", "JOBGROUP"));
            String message = "no JOB statement: " + explain(stray, jobFollows);
            report(new Flaw(Diagnostic.Severity.ERROR, MessageId.NO_JOB, stray.place(), message, suggestion));
        }
        firstStray = null;
        strayStatements = false;
    }

    private static String explain(Statement stray, boolean jobFollows) {
        String card = stray.place().card();
        if (stray.generated && card.strip().startsWith("//")) {
            return "statements must start in column 1";
        }
        if (stray.is("PROC")) {
            return "this is a procedure; put it in a library and call it from a job";
        }
        if (card.startsWith("//<") || card.toUpperCase(Locale.ROOT).startsWith("<JOB")) {
            return "replace this placeholder with a JOB card, such as //MYJOB JOB";
        }
        return jobFollows
                ? "these statements come before the first JOB card"
                : "a job starts with a JOB card, such as //MYJOB JOB";
    }

    private void report(Flaw flaw) {
        flaw.addTo(diagnostics);
    }
}
