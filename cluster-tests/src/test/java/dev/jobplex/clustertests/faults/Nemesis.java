package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.Patience;
import dev.jobplex.clustertests.faults.History.Blow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Deals faults from a shuffled deck with one of each kind, one or two at a time. One that misses goes back under the
 * deck. The seed decides the deck, the victims and the durations; the machine decides what they hit.
 */
final class Nemesis {
    /** So many jobs must end between two rounds, which shows that the cluster has got over the first. */
    private static final int JOBS_BETWEEN_ROUNDS = 8;

    private static final int MOST_MISSES = 10;

    private final Plex plex;
    private final Clients clients;
    private final Traffic traffic;
    private final Report report;
    private final Random random;
    private final List<Blow> blows;

    Nemesis(Run run, Traffic traffic, long seed) {
        this.plex = run.plex;
        this.clients = run.clients;
        this.traffic = traffic;
        this.report = run.report;
        this.blows = run.blows;
        this.random = new Random(seed);
    }

    /** Spreads whole decks over the jobs. */
    void deal(int decks, int jobs) {
        int faults = decks * Fault.values().length;
        awaitJobs(JOBS_BETWEEN_ROUNDS);
        for (int dealt = 0; dealt < decks; dealt++) {
            List<Fault> deck = new ArrayList<>(List.of(Fault.values()));
            Collections.shuffle(deck, random);
            int began = blows.size();
            while (!deck.isEmpty()) {
                for (Blow blow : round(deck)) {
                    blows.add(blow);
                    report.blow(blow, struck(), traffic.ended());
                    if (!blow.struck()) {
                        requireHope(blow.fault(), blows.subList(began, blows.size()));
                        deck.add(blow.fault());
                    }
                }
                awaitJobs(Math.max(traffic.ended() + JOBS_BETWEEN_ROUNDS, (int) ((long) jobs * struck() / faults)));
            }
        }
    }

    private int struck() {
        return (int) blows.stream().filter(Blow::struck).count();
    }

    private static void requireHope(Fault fault, List<Blow> tries) {
        if (tries.stream().filter(blow -> blow.fault() == fault).count() >= MOST_MISSES) {
            throw new Stalled(fault + " has missed " + MOST_MISSES + " times");
        }
    }

    private void awaitJobs(int ended) {
        traffic.hurryTo(ended);
        require("jobs do not end", () -> traffic.ended() >= ended);
    }

    private List<Blow> round(List<Fault> deck) {
        List<Fault> faults = new ArrayList<>(List.of(deck.remove(0)));
        if (random.nextInt(5) < 2 && !deck.isEmpty() && faults.get(0).goesWith(deck.get(0))) {
            faults.add(deck.remove(0));
        }
        List<Member> victims = new ArrayList<>(plex.members());
        Collections.shuffle(victims, random);
        List<Member> serving = new ArrayList<>();
        require("members do not come back", () -> {
            serving.clear();
            serving.addAll(plex.serving());
            return serving.size() >= 2;
        });
        victims.retainAll(serving);
        if (faults.stream().anyMatch(fault -> fault.target == Fault.Target.ZOOKEEPER)) {
            require("ZooKeeper's servers do not come back", plex.ensemble()::isWhole);
        }
        List<CompletableFuture<Blow>> under = new ArrayList<>();
        for (Fault fault : faults) {
            Tools.pass(Duration.ofMillis(under.isEmpty() ? 0 : random.nextInt(1000)));
            Member victim = victims.get(under.size());
            var strikes = new Strikes(plex, clients, traffic, victim, new Random(random.nextLong()));
            under.add(CompletableFuture.supplyAsync(
                    () -> strike(fault, victim, strikes), work -> Tools.background(fault.name(), work)));
        }
        try {
            return under.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Stalled stalled ? stalled : e;
        }
    }

    private static Blow strike(Fault fault, Member victim, Strikes strikes) {
        long from = System.currentTimeMillis();
        try {
            boolean struck = strikes.strike(fault);
            String name = fault.target == Fault.Target.MEMBER ? victim.name() : "";
            return new Blow(fault, name, from, System.currentTimeMillis(), struck);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void require(String otherwise, Callable<Boolean> condition) {
        if (!Tools.within(Patience.USUAL, condition)) {
            throw new Stalled(otherwise);
        }
    }
}
