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
        REPEATED,
        CUT,
        SESSION_LOCK_LOST,
        TAKEN_OVER,
        INHERITANCE_REFUSED,
        HEIR_LOST,
        UPGRADED_AFTER_TAKEOVER,
        RNLS_CHANGED
    }

    private enum Phase {
        RUNNING,
        ORPHANED,
        INHERITING,
        EVICTING
    }

    private static final int MAX_JOBS = 8;

    private static final class Job {
        final Owner owner;
        final List<Call> calls = new ArrayList<>();
        final List<Holder> lostHolders = new ArrayList<>();
        SimulatedMember member;
        Phase phase = Phase.RUNNING;
        boolean takenOver;

        /** What the spool says that it holds, while it has no member. */
        List<List<Claim>> recorded = List.of();

        CompletableFuture<Void> evicted = new CompletableFuture<>();

        Job(Owner owner, SimulatedMember member) {
            this.owner = owner;
            this.member = member;
        }
    }

    private static final class Call {
        final Entry entry;
        final Ticket ticket;
        boolean answered;
        boolean lost;

        Call(Entry entry, Ticket ticket) {
            this.entry = entry;
            this.ticket = ticket;
        }

        boolean isForSession() {
            return ticket.kind == Ticket.Kind.CONDITIONAL_FOR_SESSION;
        }
    }

    private record Pending(SimulatedMember member, CompletableFuture<Void> done, Runnable confirm) {}

    private final Random random;
    private final Map<Outcome, Integer> outcomes;
    private final SimulatedZooKeeper zooKeeper = new SimulatedZooKeeper();
    private final Referee referee = new Referee();
    private final SimulatedRnls rnls = new SimulatedRnls(referee);
    private final List<SimulatedMember> members = new ArrayList<>();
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
        List.of("SYSA", "SYSB", "SYSC").forEach(this::join);
    }

    void run(int events) {
        for (int event = 0; event < events; event++) {
            SimulatedMember member = pick(members);
            if (random.nextInt(faultOdds) == 0) {
                fault(member);
            } else if (random.nextInt(12) == 0) {
                changeRnls(member);
            } else if (random.nextInt(4) == 0) {
                act();
            } else {
                for (int moves = member.speed; moves > 0; moves--) {
                    move(member);
                }
            }
        }
        members.forEach(this::checkTransitiveBlockers);
        drain();
    }

    private void join(String name) {
        var member = new SimulatedMember(new Holder(name, "i" + ++serial), zooKeeper.link(), 1 + random.nextInt(6));
        rnls.tell(member);
        members.add(member);
    }

    /** The quick search finds what following each waiter's direct blockers does. */
    private void checkTransitiveBlockers(SimulatedMember member) {
        Contention contention = new Contention(member.arbiter);
        for (Job job : jobs) {
            List<Owner> reached = new ArrayList<>(List.of(job.owner));
            for (int i = 0; i < reached.size(); i++) {
                contention.blockers(reached.get(i)).stream()
                        .map(Blocker::owner)
                        .filter(owner -> !reached.contains(owner))
                        .forEachOrdered(reached::add);
            }
            assertThat(contention.transitiveBlockers(job.owner))
                    .containsExactlyInAnyOrderElementsOf(reached.subList(1, reached.size()));
        }
    }

    /** With no more faults or cancels, every waiter is granted once the jobs before it end, and nothing is left. */
    private void drain() {
        for (int round = 0; !jobs.isEmpty() || !isIdle(); round++) {
            assertThat(round).as("rounds without a deadlock").isLessThan(200);
            while (!isIdle()) {
                move(pick(members));
            }
            for (Job job : List.copyOf(jobs)) {
                if (job.phase != Phase.RUNNING) {
                    takeOver(job);
                } else if (job.calls.stream().allMatch(call -> call.entry.isGranted())) {
                    end(job);
                }
            }
        }
        assertThat(zooKeeper.isEmpty()).as("no node is left").isTrue();
        for (SimulatedMember member : members) {
            assertThat(member.arbiter.tickets().keys()).isEmpty();
            assertThat(new Contention(member.arbiter).snapshot()).isEmpty();
        }
    }

    private boolean isIdle() {
        return members.stream().allMatch(member -> member.link.isIdle());
    }

    private void move(SimulatedMember member) {
        switch (random.nextInt(7)) {
            case 0 -> member.link.reconnect();
            case 1, 2, 3 -> member.link.serveOneCall();
            default -> member.link.deliverOne(member.arbiter.mirror());
        }
        observe(member);
    }

    private void fault(SimulatedMember member) {
        switch (random.nextInt(6)) {
            case 0, 1 -> replace(member);
            case 2 -> {
                member.link.expire();
                loseSessionLocks(member);
            }
            default -> {
                count(Outcome.CUT);
                member.link.cut(random);
            }
        }
    }

    private void loseSessionLocks(SimulatedMember member) {
        for (Job job : jobs) {
            for (Call call : job.calls) {
                if (job.member == member && call.isForSession() && call.entry.isGranted() && !call.lost) {
                    count(Outcome.SESSION_LOCK_LOST);
                    call.lost = true;
                    pending.add(new Pending(member, call.ticket.ended, referee.ending(call.entry)));
                }
            }
        }
    }

    /** The member is lost. Some of its calls land before its fence goes, and it joins again as a new holder. */
    private void replace(SimulatedMember lost) {
        loseSessionLocks(lost);
        lost.link.expel(random);
        members.remove(lost);
        for (Owner owner : referee.ownersOn(lost.holder)) {
            if (jobs.stream().noneMatch(job -> job.owner.equals(owner))) {
                jobs.add(new Job(owner, lost));
            }
            jobs.stream().filter(job -> job.owner.equals(owner)).forEach(job -> job.lostHolders.add(lost.holder));
        }
        jobs.stream().filter(job -> job.member == lost).forEach(this::orphan);
        join(lost.holder.member());
    }

    private void orphan(Job job) {
        if (job.phase == Phase.RUNNING) {
            job.recorded = job.calls.stream()
                    .filter(call -> call.entry.isGranted() && !call.isForSession())
                    .map(call -> call.entry.claims())
                    .toList();
        } else if (job.phase != Phase.ORPHANED) {
            count(Outcome.HEIR_LOST);
        }
        job.phase = Phase.ORPHANED;
        job.calls.clear();
    }

    /** One move of a takeover: inherit all that is recorded, then evict the lost holders, then run. */
    private void takeOver(Job job) {
        if (job.phase == Phase.ORPHANED) {
            job.member = pick(members);
            job.phase = Phase.INHERITING;
            job.recorded.forEach(claims -> ask(job, Ticket.Kind.INHERITED, claims));
        } else if (job.phase == Phase.INHERITING && job.calls.size() < job.recorded.size()) {
            count(Outcome.INHERITANCE_REFUSED);
            List.copyOf(job.calls).forEach(call -> deq(job, call));
            job.phase = Phase.ORPHANED;
        } else if (job.phase == Phase.INHERITING && job.calls.stream().allMatch(call -> call.entry.isGranted())) {
            job.phase = Phase.EVICTING;
            job.lostHolders.forEach(holder -> referee.evicting(holder, job.owner));
            job.evicted = CompletableFuture.allOf(job.lostHolders.stream()
                    .map(holder -> job.member.arbiter.evict(holder, job.owner))
                    .toArray(CompletableFuture<?>[]::new));
        } else if (job.phase == Phase.EVICTING && job.evicted.isDone() && isSettled(job)) {
            count(Outcome.TAKEN_OVER);
            job.lostHolders.forEach(holder -> referee.evicted(holder, job.owner));
            job.lostHolders.clear();
            job.phase = Phase.RUNNING;
            job.takenOver = true;
        }
    }

    /** An heir that was refused halfway may still be letting go, and a job conflicts with itself under two holders. */
    private boolean isSettled(Job job) {
        return members.stream()
                .filter(member -> member != job.member)
                .noneMatch(member -> referee.ownersOn(member.holder).contains(job.owner));
    }

    /** A job without a member may hold the name, so no change takes effect before it is taken over. */
    private void changeRnls(SimulatedMember member) {
        if (random.nextInt(rnls.isChanging() ? 20 : 4) == 0) {
            rnls.announceOrCancel();
        } else if (jobs.stream().allMatch(job -> job.phase == Phase.RUNNING) && rnls.commit(members)) {
            count(Outcome.RNLS_CHANGED);
        } else {
            rnls.tell(member);
        }
    }

    private void act() {
        if (jobs.isEmpty() || (jobs.size() < MAX_JOBS && random.nextInt(3) == 0)) {
            Job job = new Job(Plex.job(++serial), pick(members));
            jobs.add(job);
            ask(job, Ticket.Kind.WAITING, RandomClaims.any(random, globalNames));
            return;
        }
        Job job = pick(jobs);
        List<Call> held = job.calls.stream()
                .filter(call -> call.entry.isGranted() && !call.lost)
                .toList();
        if (job.phase != Phase.RUNNING) {
            takeOver(job);
        } else if (!held.isEmpty()) {
            step(job, pick(held));
        } else if (random.nextInt(4) == 0) {
            end(job);
        }
    }

    private void step(Job job, Call call) {
        switch (random.nextInt(11)) {
            case 0 -> ask(job, Ticket.Kind.CONDITIONAL, RandomClaims.any(random, globalNames));
            case 1 -> ask(job, Ticket.Kind.CONDITIONAL_FOR_SESSION, List.of(RandomClaims.global(random, globalNames)));
            case 2, 3, 4 -> ask(job, Ticket.Kind.CONDITIONAL, RandomClaims.again(random, call.entry.claims()));
            case 5, 6 -> shrink(job, call);
            case 7 -> deq(job, pick(job.calls));
            case 8 -> {
                count(Outcome.REPEATED);
                assertThat(job.member.request(call.entry.key, call.ticket.kind, call.entry.claims()))
                        .isSameAs(call.ticket);
            }
            default -> end(job);
        }
    }

    private void ask(Job job, Ticket.Kind kind, List<Claim> claims) {
        RequestKey key = new RequestKey(job.owner, "request" + ++serial);
        Entry entry = kind.isImposed()
                ? referee.inheriting(key, job.member.holder, claims)
                : referee.asked(key, job.member.holder, claims);
        job.calls.add(new Call(entry, job.member.request(key, kind, claims)));
        observe(job.member);
    }

    private void shrink(Job job, Call call) {
        count(Outcome.SHRUNK);
        Resource name = pick(call.entry.claims()).resource();
        boolean release = random.nextBoolean();
        List<Claim> before = call.entry.claims();
        Runnable confirm =
                release ? referee.releasing(call.entry, List.of(name)) : referee.downgrading(call.entry, name);
        if (call.entry.claims().isEmpty()) {
            job.calls.remove(call);
        }
        CompletableFuture<Void> done = job.member.arbiter.shrink(call.entry.key, List.of(name), release);
        if (!before.equals(call.entry.claims())) {
            pending.add(new Pending(job.member, done, confirm));
        }
        observe(job.member);
    }

    private void deq(Job job, Call call) {
        job.calls.remove(call);
        Runnable confirm = referee.ending(call.entry);
        pending.add(new Pending(job.member, job.member.arbiter.deq(call.entry.key), confirm));
        observe(job.member);
    }

    private void end(Job job) {
        while (!job.calls.isEmpty()) {
            deq(job, pick(job.calls));
        }
        jobs.remove(job);
    }

    /** After every event: tells the referee what callers would have learnt, which checks the contract. */
    private void observe(SimulatedMember member) {
        member.arbiter.settle();
        for (Job job : jobs) {
            if (job.member == member) {
                List.copyOf(job.calls).forEach(call -> observe(job, call));
            }
        }
        if (!member.arbiter.mirror().isReady()) {
            loseSessionLocks(member);
        }
        // A release counts as confirmed only when its member has nothing on the way, as changes may overlap here.
        if (member.link.isIdle()) {
            for (Pending change : List.copyOf(pending)) {
                if (change.member() == member) {
                    assertThat(change.done()).isCompleted();
                    change.confirm().run();
                    pending.remove(change);
                }
            }
            referee.checkProgress(member.holder);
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
                count(job.takenOver ? Outcome.UPGRADED_AFTER_TAKEOVER : Outcome.UPGRADED);
            }
        } else if (!call.entry.isGranted() && !call.answered && ticket.answer.isDone()) {
            call.answered = true;
            if (ticket.kind == Ticket.Kind.WAITING) {
                referee.waiting(call.entry);
            } else {
                count(Outcome.REFUSED);
                referee.refused(call.entry, ticket.answer.join().blockers());
                job.calls.remove(call);
            }
        }
    }

    private void count(Outcome outcome) {
        outcomes.merge(outcome, 1, Integer::sum);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
