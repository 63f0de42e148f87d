package dev.jobplex.member.schedule;

import static dev.jobplex.member.RunningMember.soon;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.access.Account;
import dev.jobplex.access.Authority;
import dev.jobplex.access.Permission;
import dev.jobplex.access.Role;
import dev.jobplex.glm.Holder;
import dev.jobplex.glm.LockManager;
import dev.jobplex.initiator.Initiators;
import dev.jobplex.initiator.JobEntry;
import dev.jobplex.initiator.Operations;
import dev.jobplex.initiator.Rules;
import dev.jobplex.initiator.Services;
import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.NodeNames;
import dev.jobplex.member.api.ScheduleInfo;
import dev.jobplex.member.api.ScheduleService;
import dev.jobplex.member.api.ScheduleSet;
import dev.jobplex.member.events.Event;
import dev.jobplex.programs.Programs;
import dev.jobplex.programs.Site;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Collation;
import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.schedule.ScheduleFiles;
import dev.jobplex.schedule.StoredSchedule;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.MemberProfile;
import dev.jobplex.spool.Roster;
import dev.jobplex.spool.SpoolPolicy;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.Fact;
import dev.jobplex.store.Fence;
import dev.jobplex.store.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** A spool with one member that runs jobs, and schedulers that take a round when the test says so, on the test's clock. */
final class ScheduleSite implements AutoCloseable {
    static final String QUICK = "//QUICK JOB\n//S EXEC PGM=IEFBR14\n";
    static final String HELD = "//HELD JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n";

    final Path home;
    final Store store;
    final Services services;
    final Operations operations;
    final List<Event.OfSchedule> events = new CopyOnWriteArrayList<>();
    volatile Instant now = Instant.now();

    private final LockManager locks;
    private final Programs programs;
    private final Initiators initiators;
    private final Peer first;

    /** A member's scheduling. */
    final class Peer {
        final Scheduling scheduling;
        private final List<Scheduler> schedulers;

        private Peer(Services services) {
            scheduling = new Scheduling(services, () -> now);
            schedulers = List.of(scheduling.scheduler(false), scheduling.scheduler(true));
        }

        void round() {
            schedulers.forEach(Scheduler::round);
        }
    }

    ScheduleSite(Path home) throws IOException {
        this(home, Store.embedded(home.resolve("spool")));
    }

    ScheduleSite(Path home, Store store) throws IOException {
        this.home = home;
        this.store = store;
        store.watch(facts -> outcome -> facts.stream()
                .filter(fact -> outcome == Fact.Outcome.COMMITTED && fact instanceof Event.OfSchedule)
                .forEach(fact -> events.add((Event.OfSchedule) fact)));
        String incarnation = Fence.newId();
        locks = LockManager.alone(new Holder("SYSA", incarnation), ResourceNameLists.NONE);
        programs = new Programs(home.resolve("processes"));
        services = join("SYSA", incarnation, store, 2);
        first = new Peer(services);
        initiators = new Initiators(services);
        operations = new Operations(services, initiators, Authority.SITE_OWNER);
        initiators.takeOver();
        initiators.start();
    }

    /** A member that runs no jobs, and reaches the spool through {@code its}. */
    Peer peer(String name, Store its) throws IOException {
        return new Peer(join(name, Fence.newId(), its, 0));
    }

    Services join(String name, String incarnation, Store its, int initiatorCount) throws IOException {
        var rules = new Rules(
                name,
                new Site(CodePage.LATIN_1, Collation.EBCDIC, Clock.systemUTC(), 1, 16 << 20),
                new SpoolPolicy(
                        "A", "A", 9, new SpoolPolicy.Aging(0, 5, 10), Duration.ofDays(7), Duration.ZERO, Map.of()),
                Collections.nCopies(initiatorCount, List.of("A")),
                Map.of(),
                List.of(),
                List.of(),
                Set.of(),
                Map.of(),
                Set.of(),
                3,
                NodeNames.alone("N1"));
        var process = new MemberProfile.Whereabouts("here", "", 1, "");
        var profile = new MemberProfile(
                rules.offer(), process, URI.create("http://here"), "test", Duration.ZERO, Instant.now(), null, null);
        dismiss(name);
        store.execute(sql -> Roster.admit(sql, incarnation, profile));
        Fence fence = new Fence(its, incarnation, Optional::empty);
        return Services.of(rules, false, fence, new DataFolder(home.resolve("data"), fence), locks, programs);
    }

    void dismiss(String member) {
        store.execute(sql -> Roster.live(sql).stream()
                .filter(live -> live.name().equals(member))
                .forEach(live -> Fence.dismiss(sql, live.id())));
    }

    /** Removes the schedules, and sets the clock. */
    void reset(Instant time) {
        owner().list().forEach(schedule -> owner().delete(schedule.name()));
        events.clear();
        now = time;
    }

    ScheduleService owner() {
        return first.scheduling.serving(Authority.SITE_OWNER);
    }

    ScheduleService as(String user) {
        return first.scheduling.serving(services.accounts().find(user).orElseThrow());
    }

    ScheduleService addUser(String name, Role role, Permission... permissions) {
        services.accounts()
                .add(Account.named(name, role).allowing(Set.of(permissions)), services.author(Authority.SITE_OWNER));
        return as(name);
    }

    /** The stored form of a schedule with these keys, as in a YAML flow mapping, that submits the JCL unless that is null. */
    static String definition(Path folder, String name, String keys, String jcl) throws IOException {
        Files.writeString(folder.resolve("work.jcl"), String.valueOf(jcl));
        String yaml = "schedules:\n  " + name + ": {" + (jcl == null ? "" : "submit: work.jcl, ") + keys + "}\n";
        return StoredSchedule.write(ScheduleFiles.read(List.of(Files.writeString(folder.resolve("s.yaml"), yaml)))
                .get(0));
    }

    ScheduleSet set(String name, String keys, String jcl) throws IOException {
        return new ScheduleSet(List.of(definition(home, name, keys, jcl)), null, false, false);
    }

    /** Of the schedule named s, like most that follows. */
    ScheduleSet.Applied apply(String keys, String jcl) throws IOException {
        return owner().apply(set("s", keys, jcl));
    }

    void round() {
        first.round();
    }

    void roundAt(String time) {
        now = Instant.parse(time);
        round();
    }

    void roundAfter(Duration time) {
        now = now.plus(time);
        round();
    }

    /** Oldest first. */
    List<ScheduleInfo.Firing> history() {
        List<ScheduleInfo.Firing> history = new ArrayList<>(owner().get("s").history());
        Collections.reverse(history);
        return history;
    }

    ScheduleInfo.Firing last() {
        return owner().get("s").last();
    }

    List<String> outcomes() {
        return history().stream().map(firing -> firing.outcome().name()).toList();
    }

    /** The types of the events of one kind, or with one type. */
    List<String> told(String prefix) {
        return events.stream()
                .map(event -> event.type().toString())
                .filter(type -> type.startsWith(prefix))
                .toList();
    }

    static JobId job(ScheduleInfo.Firing firing) {
        return JobId.parse(firing.jobids().get(0)).orElseThrow();
    }

    long jobCount() {
        return store.read(sql -> sql.one("SELECT last_value FROM counter WHERE name = 'job'", row -> row.getLong(1)))
                .orElseThrow();
    }

    JobRecord awaitEnd(JobId id) {
        soon().pollInterval(Duration.ofMillis(5))
                .until(() -> services.spool().get(id).state() == JobState.ENDED);
        return services.spool().get(id);
    }

    void finish(ScheduleInfo.Firing held) throws IOException {
        operations.release(job(held));
        awaitEnd(job(held));
    }

    JobRecord submit(String jcl) throws IOException {
        Deck deck = Deck.read(new ByteArrayInputStream(jcl.getBytes(UTF_8)), "test.jcl");
        return new JobEntry(services, Authority.SITE_OWNER)
                .submit(deck, "TESTER", Map.of(), null)
                .get(0);
    }

    /** Runs steps that must end with code 0. */
    void run(String steps) throws IOException {
        JobRecord job = awaitEnd(submit("//PREPARE JOB\n" + steps).id());
        if (!job.result().retcode().equals("CC 0000")) {
            throw new AssertionError(output(job.id()));
        }
    }

    static String write(String record, String target) {
        return "//W EXEC PGM=IEBGENER\n//SYSPRINT DD DUMMY\n//SYSIN DD DUMMY\n//SYSUT1 DD DATA,DLM=$$,SYMBOLS=JCLONLY\n"
                + record + "\n$$\n//SYSUT2 DD " + target + "\n";
    }

    static String idcams(String command) {
        return "//I EXEC PGM=IDCAMS\n//SYSPRINT DD SYSOUT=*\n//SYSIN DD *\n " + command + "\n/*\n";
    }

    /** A job that prints the text, with its symbols replaced. */
    static String echo(String text) {
        return "//ECHO JOB\n" + write(text, "SYSOUT=*");
    }

    String output(JobId id) throws IOException {
        awaitEnd(id);
        StringBuilder text = new StringBuilder();
        for (var summary : services.outputs().list(id)) {
            services.outputs()
                    .read(
                            id,
                            summary.file().number(),
                            0,
                            line -> text.append(line).append('\n'));
        }
        return text.toString();
    }

    @Override
    public void close() throws InterruptedException {
        initiators.interrupt();
        initiators.drain();
        programs.close();
        locks.close();
        store.close();
    }
}
