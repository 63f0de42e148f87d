package dev.jobplex.glm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.glm.Referee.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** Three members' real arbiters and mirrors over a simulated ZooKeeper. A seed decides every event. */
final class Simulation {
    /** What a run got to, so that a test can tell that it was not idle. */
    enum Outcome {
        GRANTED_AFTER_WAITING,
        REFUSED,
        UPGRADED,
        SHRUNK,
        CUT,
        EXPIRED
    }

    private static final int MAX_JOBS = 8;

    private record Member(String name, SimulatedZooKeeper.Link link, Arbiter arbiter, int speed) {}

    private record Job(Owner owner, Member member, List<Call> calls) {}

    private static final class Call {
        final Entry entry;
        final Ticket ticket;
        boolean answered;
        boolean expired;

        Call(Entry entry, Ticket ticket) {
            this.entry = entry;
            this.ticket = ticket;
        }
    }

    private record Pending(Member member, CompletableFuture<Void> done, Runnable confirm) {}

    private final Random random;
    private final Map<Outcome, Integer> outcomes;
    private final SimulatedZooKeeper zooKeeper = new SimulatedZooKeeper();
    private final Referee referee = new Referee();
    private final List<Member> members = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();
    private final List<Pending> pending = new ArrayList<>();
    private final int globalNames;
    private final int faultOdds;
    private int serial;

    Simulation(long seed, Map<Outcome, Integer> outcomes) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.outcomes = outcomes;
        globalNames = 1 + random.nextInt(4);
        faultOdds = 30 << random.nextInt(5);
        for (String name : List.of("SYSA", "SYSB", "SYSC")) {
            SimulatedZooKeeper.Link link = zooKeeper.link();
            members.add(new Member(
                    name, link, new Arbiter(Plex.holder(name), link, Runnable::run, new Tracer()), 1 + random.nextInt(6)));
        }
    }

    void run(int events) {
        for (int event = 0; event < events; event++) {
            Member member = pick(members);
            if (random.nextInt(faultOdds) == 0) {
                fault(member);
            } else if (random.nextInt(4) == 0) {
                act();
            } else {
                for (int moves = member.speed(); moves > 0; moves--) {
                    move(member);
                }
            }
        }
        members.forEach(this::checkTransitiveBlockers);
        drain();
    }

    /** The quick search finds what following each waiter's direct blockers does. */
    private void checkTransitiveBlockers(Member member) {
        Contention contention = new Contention(member.arbiter());
        for (Job job : jobs) {
            List<Owner> reached = new ArrayList<>(List.of(job.owner()));
            for (int i = 0; i < reached.size(); i++) {
                contention.blockers(reached.get(i)).stream()
                        .map(Blocker::owner)
                        .filter(owner -> !reached.contains(owner))
                        .forEachOrdered(reached::add);
            }
            assertThat(contention.transitiveBlockers(job.owner()))
                    .containsExactlyInAnyOrderElementsOf(reached.subList(1, reached.size()));
        }
    }

    /** With no more faults or cancels, every waiter is granted once the jobs before it end, and nothing is left. */
    private void drain() {
        do {
            while (!members.stream().allMatch(member -> member.link().isIdle())) {
                move(pick(members));
            }
            List<Job> running = jobs.stream().filter(job -> !waits(job)).toList();
            assertThat(running.isEmpty() && !jobs.isEmpty()).as("deadlock").isFalse();
            running.forEach(this::end);
        } while (!jobs.isEmpty()
                || !members.stream().allMatch(member -> member.link().isIdle()));
        assertThat(zooKeeper.isEmpty()).as("no node is left").isTrue();
        for (Member member : members) {
            assertThat(member.arbiter().tickets().keys()).isEmpty();
            assertThat(new Contention(member.arbiter()).snapshot()).isEmpty();
        }
    }

    private void move(Member member) {
        switch (random.nextInt(7)) {
            case 0 -> member.link().reconnect();
            case 1, 2, 3 -> member.link().serveOneCall();
            default -> member.link().deliverOne(member.arbiter().mirror());
        }
        observe(member);
    }

    private void fault(Member member) {
        if (random.nextInt(4) > 0) {
            count(Outcome.CUT);
            member.link().cut(random);
            return;
        }
        member.link().expire();
        for (Job job : jobs) {
            for (Call call : job.calls()) {
                boolean tied = call.ticket.kind == Ticket.Kind.CONDITIONAL_FOR_SESSION;
                if (job.member() == member && tied && call.entry.isGranted() && !call.expired) {
                    count(Outcome.EXPIRED);
                    call.expired = true;
                    referee.ending(call.entry).run();
                }
            }
        }
    }

    private void act() {
        if (jobs.isEmpty() || (jobs.size() < MAX_JOBS && random.nextInt(3) == 0)) {
            Job job = new Job(Plex.job(++serial), pick(members), new ArrayList<>());
            jobs.add(job);
            ask(job, Ticket.Kind.WAITING, RandomClaims.any(random, globalNames));
            return;
        }
        Job job = pick(jobs);
        List<Call> held = job.calls().stream()
                .filter(call -> call.entry.isGranted() && !call.expired)
                .toList();
        if (held.isEmpty()) {
            if (random.nextInt(4) == 0) {
                end(job);
            }
            return;
        }
        Call call = pick(held);
        switch (random.nextInt(10)) {
            case 0 -> ask(job, Ticket.Kind.CONDITIONAL, RandomClaims.any(random, globalNames));
            case 1 -> ask(job, Ticket.Kind.CONDITIONAL_FOR_SESSION, List.of(RandomClaims.global(random, globalNames)));
            case 2, 3, 4 -> ask(job, Ticket.Kind.CONDITIONAL, RandomClaims.again(random, call.entry.claims()));
            case 5, 6 -> shrink(job, call);
            case 7 -> deq(job, pick(job.calls()));
            default -> end(job);
        }
    }

    private void ask(Job job, Ticket.Kind kind, List<Claim> claims) {
        RequestKey key = new RequestKey(job.owner(), "request" + ++serial);
        Entry entry = referee.asked(key, job.member().name(), claims);
        Ticket ticket = job.member().arbiter().request(key, kind, Claims.resolve(job.owner(), claims, Scoping.of(Plex.RNLS)));
        job.calls().add(new Call(entry, ticket));
        observe(job.member());
    }

    private void shrink(Job job, Call call) {
        count(Outcome.SHRUNK);
        Resource name = pick(call.entry.claims()).resource();
        boolean release = random.nextBoolean();
        List<Claim> before = call.entry.claims();
        Runnable confirm =
                release ? referee.releasing(call.entry, List.of(name)) : referee.downgrading(call.entry, name);
        if (call.entry.claims().isEmpty()) {
            job.calls().remove(call);
        }
        CompletableFuture<Void> done = job.member().arbiter().shrink(call.entry.key, List.of(name), release);
        if (!before.equals(call.entry.claims())) {
            pending.add(new Pending(job.member(), done, confirm));
        }
        observe(job.member());
    }

    private void deq(Job job, Call call) {
        job.calls().remove(call);
        Runnable confirm = referee.ending(call.entry);
        pending.add(new Pending(job.member(), job.member().arbiter().deq(call.entry.key), confirm));
        observe(job.member());
    }

    private void end(Job job) {
        while (!job.calls().isEmpty()) {
            deq(job, pick(job.calls()));
        }
        jobs.remove(job);
    }

    /** After every event: tells the referee what callers would have learnt, which checks the contract. */
    private void observe(Member member) {
        member.arbiter().settle();
        for (Job job : jobs) {
            if (job.member() == member) {
                List.copyOf(job.calls()).forEach(call -> observe(job, call));
            }
        }
        // A release counts as confirmed only when its member has nothing on the way, as changes may overlap here.
        if (member.link().isIdle()) {
            for (Pending change : List.copyOf(pending)) {
                if (change.member() == member) {
                    assertThat(change.done()).isCompleted();
                    change.confirm().run();
                    pending.remove(change);
                }
            }
            referee.checkProgress(member.name());
        }
    }

    private void observe(Job job, Call call) {
        Ticket ticket = call.ticket;
        if (!call.entry.isGranted() && ticket.granted.isDone() && !ticket.granted.isCancelled()) {
            ticket.granted.join();
            referee.granted(call.entry);
            if (call.answered) {
                count(Outcome.GRANTED_AFTER_WAITING);
            } else if (ticket.local != null && ticket.local.request().upgrades()) {
                count(Outcome.UPGRADED);
            }
        } else if (!call.entry.isGranted() && !call.answered && ticket.answer.isDone()) {
            call.answered = true;
            if (ticket.kind == Ticket.Kind.WAITING) {
                referee.waiting(call.entry);
            } else {
                count(Outcome.REFUSED);
                referee.refused(call.entry, ticket.answer.join().blockers());
                job.calls().remove(call);
            }
        }
    }

    private static boolean waits(Job job) {
        return job.calls().stream().anyMatch(call -> !call.entry.isGranted());
    }

    private void count(Outcome outcome) {
        outcomes.merge(outcome, 1, Integer::sum);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
