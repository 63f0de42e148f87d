package dev.jobplex.member.command;

import dev.jobplex.access.Ability;
import dev.jobplex.initiator.JobAction;
import dev.jobplex.rnl.Qnames;
import dev.jobplex.spool.ClassSetting;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.OperatorSettings;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator command that has been understood. */
sealed interface Command {
    void run(Session session) throws IOException;

    /** What the caller must be able to do; each job has its own check besides. */
    default Ability need() {
        return Ability.SEE_SITE;
    }

    /** One that only operators may give. */
    sealed interface Operating extends Command {
        @Override
        default Ability need() {
            return Ability.OPERATE;
        }
    }

    /** JES2 commands with semicolons between them. The first that is not done ends it. */
    record Sequence(List<Command> commands) implements Command {
        @Override
        public void run(Session session) throws IOException {
            for (Command command : commands) {
                if (session.reply().isDone()) {
                    command.run(session);
                }
            }
        }

        @Override
        public Ability need() {
            List<Ability> needs = commands.stream().map(Command::need).toList();
            return Stream.of(Ability.OPERATE, Ability.SUBMIT)
                    .filter(needs::contains)
                    .findFirst()
                    .orElse(Ability.SEE_SITE);
        }
    }

    /** The members are names, patterns, *ALL or *OTHER. */
    record Route(List<String> members, Command command) implements Command {
        @Override
        public void run(Session session) throws IOException {
            command.run(session.routedTo(members));
        }

        @Override
        public Ability need() {
            return command.need();
        }
    }

    record DisplayJobs(JobSelector jobs, List<JobDisplay.Item> items) implements Command {
        @Override
        public void run(Session session) {
            new JobCommands(session).display(this);
        }
    }

    record ChangeJobs(JobSelector jobs, JobAction action) implements Command {
        @Override
        public void run(Session session) {
            new JobCommands(session).change(jobs, action);
        }

        @Override
        public Ability need() {
            return Ability.SUBMIT;
        }
    }

    record DisplayGroups(JobSelector groups, List<GroupDisplay.Part> parts) implements Command {
        @Override
        public void run(Session session) {
            new GroupCommands(session).display(groups, parts);
        }
    }

    record ChangeGroups(JobSelector groups, JobAction action) implements Command {
        @Override
        public void run(Session session) {
            new GroupCommands(session).change(groups, action);
        }

        @Override
        public Ability need() {
            return Ability.SUBMIT;
        }
    }

    /** Which ended jobs $PO takes, by whether they have held output. */
    enum Output {
        READY,
        HELD,
        ALL
    }

    record PurgeOutput(JobSelector jobs, Output output) implements Command {
        @Override
        public void run(Session session) {
            new JobCommands(session).purgeOutput(this);
        }

        @Override
        public Ability need() {
            return Ability.SUBMIT;
        }
    }

    /** $H A, or $A A. */
    record HoldAll(boolean hold) implements Operating {
        @Override
        public void run(Session session) {
            new JobCommands(session).holdAll(hold);
        }
    }

    /** With no members, it is for those that the command reaches. */
    record DisplayActiveJobs(List<String> members) implements Command {
        @Override
        public void run(Session session) {
            new Activity(session.routedTo(members)).jobs();
        }
    }

    /** The name is a job name or pattern, or null for the counts alone. */
    record DisplayActivity(@Nullable String name) implements Command {
        @Override
        public void run(Session session) {
            new Activity(session).display(name);
        }
    }

    /** MVS's CANCEL. */
    record CancelActive(String name, @Nullable JobId job) implements Command {
        @Override
        public void run(Session session) {
            new Activity(session).cancel(this);
        }

        @Override
        public Ability need() {
            return Ability.SUBMIT;
        }
    }

    /** JES2 tells apart two ways to stop an initiator, which have one effect here. */
    enum InitiatorStatus {
        ACTIVE,
        INACTIVE,
        DRAINED,
        DRAINING,
        HALTED,
        HALTING
    }

    record DisplayInitiators(List<Range> numbers, @Nullable InitiatorStatus status) implements Command {
        @Override
        public void run(Session session) {
            new InitiatorCommands(session).display(this);
        }
    }

    /** A null changes nothing; a reset goes back to the settings file first. */
    record ChangeInitiators(
            List<Range> numbers,
            boolean reset,
            OperatorSettings.@Nullable InitiatorOrder order,
            @Nullable List<String> classes)
            implements Operating {
        @Override
        public void run(Session session) {
            new InitiatorCommands(session).change(this);
        }
    }

    record DisplayClasses(List<String> names) implements Command {
        @Override
        public void run(Session session) {
            new ClassCommands(session).display(names);
        }
    }

    record ChangeClasses(List<String> names, boolean reset, ClassSetting setting) implements Operating {
        @Override
        public void run(Session session) {
            new ClassCommands(session).change(this);
        }
    }

    /** $P XEQ, or $S XEQ. */
    record Drain(boolean drain) implements Operating {
        @Override
        public void run(Session session) {
            new MemberCommands(session).drain(drain);
        }
    }

    record DisplayMembers(List<String> names) implements Command {
        @Override
        public void run(Session session) {
            new MemberCommands(session).members(names);
        }
    }

    /** Describes the members that match a pattern, or with null sums up. */
    record DisplayXcf(@Nullable String detailed) implements Command {
        @Override
        public void run(Session session) {
            new MemberCommands(session).xcf(detailed);
        }
    }

    enum NetworkPart {
        NODE,
        PATH,
        CONNECT,
        LINE,
        BUS
    }

    /** The names are those of sites or of the bus's servers, or patterns. */
    record DisplayNetwork(NetworkPart part, List<String> names) implements Command {
        @Override
        public void run(Session session) {
            new NetworkCommands(session, names).display(part);
        }
    }

    record DisplayTime() implements Command {
        @Override
        public void run(Session session) {
            new MemberCommands(session).time();
        }
    }

    record DisplayRequests() implements Command {
        @Override
        public void run(Session session) {
            new Activity(session).requests();
        }
    }

    /** Shows the queues whose names start so. */
    record DisplayQueues(String queue) implements Command {
        @Override
        public void run(Session session) throws IOException {
            new SpoolDisplays(session).queues(queue);
        }
    }

    record DisplaySpool() implements Command {
        @Override
        public void run(Session session) throws IOException {
            new SpoolDisplays(session).spool();
        }
    }

    enum GrsPart {
        SYSTEM,
        CONTENTION,
        INCL,
        EXCL,
        CON,
        DELAY
    }

    /** A major and a minor name, with wildcards. */
    record Resources(String qname, String rname) {
        boolean include(String major, String minor) {
            boolean asOnZos = major.equals(Qnames.DATASET) && Mask.matches(qname, "SYSDSN");
            return (asOnZos || Mask.matches(qname, major)) && Mask.matches(rname, minor);
        }
    }

    record DisplayGrs(Set<GrsPart> parts, @Nullable Resources resources) implements Command {
        @Override
        public void run(Session session) throws IOException {
            new GrsCommands(session).display(this);
        }
    }

    enum Analysis {
        BLOCKER,
        WAITER,
        DEPENDENCY
    }

    record Analyze(Analysis kind, String jobName, String member, Resources resources, int count) implements Command {
        @Override
        public void run(Session session) throws IOException {
            GrsAnalysis.display(session, this);
        }
    }

    /** The suffixes are those of GRSRNLxx. None cancels a change that is under way. */
    record SetRnls(List<String> suffixes) implements Operating {
        @Override
        public void run(Session session) throws IOException {
            new GrsCommands(session).set(suffixes);
        }
    }

    record Help(String topic) implements Command {
        @Override
        public void run(Session session) {
            Manual.help(topic).forEach(session.reply()::line);
        }
    }
}
