package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.median;
import static dev.jobplex.clustertests.Figures.print;

import dev.jobplex.clustertests.BrokerRounds.Flow;
import dev.jobplex.clustertests.BrokerRounds.Round;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The bus beside nats-server over one hop, and then its rerouting. */
final class BusBenchmark {
    static final int BODY_BYTES = 128;

    private static final int LEAST_A_SECOND = 200_000;
    private static final int MOST_REROUTING_MILLIS = 1000;

    private final List<Round> ours = new ArrayList<>();
    private final List<Round> theirs = new ArrayList<>();

    private BusBenchmark() {}

    static void run(int messages, int rounds, Scorecard card) throws IOException, InterruptedException {
        print(
                "%n%,d plain and %,d guaranteed messages of %d bytes a round; medians of %d rounds",
                messages, messages / 4, BODY_BYTES, rounds);

        double rate = new BusBenchmark().compare(messages, rounds);

        List<Double> gaps = ReroutingBenchmark.run(rounds);
        print(
                "%nlongest gap between deliveries after kill -9 of S2: median %.0f ms, from %s",
                median(gaps), Figures.range(gaps));
        card.require("at least " + LEAST_A_SECOND + " plain messages a second", rate >= LEAST_A_SECOND);
        card.require("no gap above " + MOST_REROUTING_MILLIS + " ms", Collections.max(gaps) <= MOST_REROUTING_MILLIS);
    }

    /** Gives the bus's plain messages a second. */
    private double compare(int messages, int rounds) throws IOException, InterruptedException {
        try (Site site = new Site();
                BrokerPair nats = new NatsPair(site);
                BrokerPair bus = new BusPair(site)) {
            var ourRounds = new BrokerRounds(bus);
            var theirRounds = new BrokerRounds(nats);
            print("%n%-44s %12s %20s %7s", "", bus.name(), nats.name(), "ratio");
            row(
                    "cold round, plain messages a second",
                    "%,.0f",
                    ourRounds.round(messages).plain().perSecond(),
                    theirRounds.round(messages).plain().perSecond());
            for (int round = 0; round < rounds; round++) {
                ours.add(ourRounds.round(messages));
                theirs.add(theirRounds.round(messages));
            }
        }
        report("plain", Round::plain);
        report("guaranteed", Round::guaranteed);
        medians("round trip, median microseconds", "%,.0f", Round::medianLatency);
        medians("  99th percentile", "%,.0f", Round::latencyOf99Percent);
        return median(ours, round -> round.plain().perSecond());
    }

    private void report(String kind, Function<Round, Flow> flow) {
        ToDoubleFunction<Round> rate = round -> flow.apply(round).perSecond();
        var ourRates = ours.stream().mapToDouble(rate).summaryStatistics();
        var theirRates = theirs.stream().mapToDouble(rate).summaryStatistics();
        medians(kind + " messages a second", "%,.0f", rate);
        row("  slowest round", "%,.0f", ourRates.getMin(), theirRates.getMin());
        row("  fastest round", "%,.0f", ourRates.getMax(), theirRates.getMax());
        medians(
                "  CPU microseconds each, in both servers",
                "%.2f",
                round -> flow.apply(round).inServers());
        medians("  in both clients", "%.2f", round -> flow.apply(round).inClients());
    }

    private void medians(String title, String format, ToDoubleFunction<Round> figure) {
        row(title, format, median(ours, figure), median(theirs, figure));
    }

    private static void row(String title, String format, double our, double their) {
        print(
                "%-44s %12s %20s %7.2f",
                title, String.format(Locale.ROOT, format, our), String.format(Locale.ROOT, format, their), our / their);
    }
}
