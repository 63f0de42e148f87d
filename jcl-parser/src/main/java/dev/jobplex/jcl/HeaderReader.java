package dev.jobplex.jcl;

import dev.jobplex.jcl.AffinityReader.Affinity;
import dev.jobplex.jcl.Keywords.Group;
import dev.jobplex.jcl.model.CodeTest;
import dev.jobplex.jcl.model.JobHeader;
import dev.jobplex.jcl.model.JobHeader.DsEnqShr;
import dev.jobplex.jcl.model.JobHeader.GdgBias;
import dev.jobplex.jcl.model.JobHeader.JobRc;
import dev.jobplex.jcl.model.JobHeader.MessageLevel;
import dev.jobplex.jcl.model.JobHeader.TypRun;
import dev.jobplex.jcl.model.TimeLimit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the JOB statement, and joins what it says with what the JES2 cards say. */
final class HeaderReader {
    private static final List<TypRun> TYPRUNS = List.of(TypRun.SCAN, TypRun.HOLD, TypRun.JCLHOLD, TypRun.COPY);
    private static final List<GdgBias> BIASES = List.of(GdgBias.values());
    private static final List<DsEnqShr> SHARINGS = List.of(DsEnqShr.values());
    private static final List<String> OUTPUT_LIMITS = List.of("BYTES", "CARDS", "LINES", "PAGES");

    private final Context context;
    private final Problems problems;
    private final Values values;
    private final ControlCards cards;
    private final NotifyReader notices;
    private final ScheduleReader schedule;
    private Map<String, Operand> keywords = Map.of();
    private String name = "JOB";
    private Positionals positionals = Positionals.NONE;
    private @Nullable String jobClass;
    private @Nullable String messageClass;
    private @Nullable Integer priority;
    private TypRun typRun = TypRun.RUN;
    private @Nullable String notifyUser;
    private @Nullable String user;
    private List<CodeTest> cond = List.of();
    private @Nullable String restart;
    private JobRc jobRc = JobRc.MAXRC;
    private @Nullable TimeLimit time;
    private MessageLevel messageLevel = MessageLevel.ALL;
    private GdgBias gdgBias = GdgBias.JOB;
    private DsEnqShr dsEnqShr = DsEnqShr.USEJC;
    private @Nullable Affinity affinity;
    private @Nullable String environment;

    HeaderReader(Context context) {
        this.context = context;
        this.problems = context.problems;
        this.values = context.values;
        this.cards = new ControlCards(context);
        this.notices = new NotifyReader(context);
        this.schedule = new ScheduleReader(context);
    }

    JobHeader header() {
        Affinity placed = affinity != null ? affinity : cards.affinity;
        return new JobHeader(
                name,
                positionals.programmer(),
                positionals.accounting(),
                jobClass,
                messageClass,
                cards.priority != null ? cards.priority : priority,
                typRun,
                cards.notifyUser != null ? cards.notifyUser : notifyUser,
                user,
                cond,
                restart,
                jobRc,
                time,
                messageLevel,
                gdgBias,
                dsEnqShr,
                cards.rerunnable,
                placed.members(),
                placed.excluded(),
                environment,
                notices.notices(),
                schedule.schedule());
    }

    void notifyStatement(Listed listed, Scope scope, boolean afterExec) {
        notices.read(listed, scope, afterExec);
    }

    /** @param late whether an EXEC or IF statement has come before it */
    void scheduleStatement(Listed listed, Scope scope, boolean late) {
        schedule.read(listed, scope, late, name);
    }

    /** A keyword of the JOB statement; null when it is not coded or has no value. */
    @Nullable
    Operand get(String keyword) {
        Operand operand = keywords.get(keyword);
        return operand == null || operand.value().isEmpty() ? null : operand;
    }

    /** A JES2 card or a comment, which may be a JES3 card. */
    void controlCard(Listed listed) {
        cards.read(listed);
    }

    void job(Listed listed, Scope scope) {
        cards.jobStarted = true;
        readName(listed);
        checkSetSymbols(listed);
        // USER changes &SYSUID on the JOB statement itself.
        for (Operand operand :
                listed.text.contains("USER=") ? Operand.split(listed, listed.text) : List.<Operand>of()) {
            if (operand.key().equals("USER") && Names.isName(operand.value())) {
                context.symbols.runAs(operand.value());
            }
        }
        Parameters parameters = new Parameters(context);
        List<Operand> operands = parameters.substituted(listed, scope);
        positionals = Positionals.read(operands, problems);
        keywords = parameters.keywords(Group.JOB, operands.subList(positionals.count(), operands.size()), scope);
        readScheduling();
        readFlow();
        readOutput();
    }

    private void readName(Listed listed) {
        String coded = listed.statement.name;
        if (Names.isName(coded)) {
            name = coded;
        } else {
            String fault =
                    coded.isEmpty() ? "the job needs a name in column 3" : "'" + coded + "' is not a valid job name";
            problems.add(
                    listed,
                    Flaw.error(MessageId.BAD_LABEL, listed.statement.namePlace(), fault + ": use " + Names.RULE));
        }
        context.symbols.system().nameJob(name);
    }

    private void checkSetSymbols(Listed listed) {
        for (Map.Entry<String, String> symbol : new TreeMap<>(context.environment.setSymbols()).entrySet()) {
            String given = "symbol '" + symbol.getKey() + "', given with the job, ";
            if (!Names.isName(symbol.getKey())) {
                problems.error(MessageId.BAD_VALUE, listed, given + "needs a name of " + Names.RULE);
            } else if (symbol.getValue().length() > Symbols.LONGEST_VALUE) {
                problems.error(MessageId.TOO_LONG, listed, given + "is longer than 255 characters");
            } else if (symbol.getValue().chars().anyMatch(Character::isISOControl)) {
                problems.error(MessageId.BAD_CHARACTER, listed, given + "has a control character");
            }
        }
    }

    private void readScheduling() {
        Operand coded = get("CLASS");
        if (coded != null && Names.isWord(Values.plain(coded))) {
            jobClass = Values.plain(coded);
        } else if (coded != null) {
            problems.badValue(coded, "a job class is 1 to 8 capital letters or digits, not " + coded.value());
        }
        priority = values.number(get("PRTY"), 0, 15);
        typRun = Objects.requireNonNullElse(values.choice(get("TYPRUN"), TYPRUNS), typRun);
        user = values.name(get("USER"), "user");
        if (user != null) {
            context.symbols.runAs(user);
        }
        gdgBias = Objects.requireNonNullElse(values.choice(get("GDGBIAS"), BIASES), gdgBias);
        dsEnqShr = Objects.requireNonNullElse(values.choice(get("DSENQSHR"), SHARINGS), dsEnqShr);
        AffinityReader reader = new AffinityReader(context);
        affinity = reader.either(get("SYSAFF"), get("SYSTEM"));
        environment = reader.environment(get("SCHENV"));
    }

    private void readFlow() {
        cond = new CondReader(context).ofJob(get("COND"));
        Operand limit = get("TIME");
        time = values.time(limit);
        if (limit != null && time instanceof TimeLimit.Remainder) {
            problems.badValue(limit, "TIME=0 is for steps only; NOLIMIT lifts a job's limit");
            time = null;
        }
        Operand step = get("RESTART");
        if (step != null) {
            restart = step.part(0).text();
            if (step.parts().size() > 1) {
                problems.error(MessageId.UNSUPPORTED, step.part(1), "RESTART from a checkpoint is not supported");
            }
        }
        Operand rule = get("JOBRC");
        if (rule != null) {
            JobRc.Rule chosen = values.choice(rule.part(0), List.of(JobRc.Rule.values()));
            boolean byStep = chosen == JobRc.Rule.STEP;
            values.atMost(rule, byStep || chosen == null ? 2 : 1);
            if (byStep && rule.part(1).isEmpty()) {
                problems.badValue(rule, "JOBRC=(STEP,name) needs the name of a step");
            }
            jobRc = chosen == null
                    ? jobRc
                    : new JobRc(chosen, byStep ? rule.part(1).value() : "");
        }
    }

    private void readOutput() {
        messageClass = values.outputClass(get("MSGCLASS"));
        Operand notify = get("NOTIFY");
        notifyUser = notify == null || notify.unsettled() ? null : cards.user(notify);
        Operand level = get("MSGLEVEL");
        if (level != null) {
            values.atMost(level, 2);
            Integer statements = values.number(level.part(0), 0, 2);
            Integer allocations = values.number(level.part(1), 0, 1);
            messageLevel =
                    new MessageLevel(statements == null ? 1 : statements, allocations == null || allocations == 1);
        }
        for (String keyword : OUTPUT_LIMITS) {
            Operand limit = get(keyword);
            String action = limit == null ? null : values.word(limit.part(1), List.of("CANCEL", "DUMP", "WARNING"));
            if (limit != null && action != null && !action.equals("WARNING")) {
                problems.warning(
                        MessageId.NO_EFFECT, limit, keyword + " does not end a job; OUTLIM on a DD statement does");
            }
        }
    }
}
