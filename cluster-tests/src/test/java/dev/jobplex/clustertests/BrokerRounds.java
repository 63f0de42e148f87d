package dev.jobplex.clustertests;

import dev.jobplex.clustertests.BrokerPair.Lane;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The rounds of bin/bench bus on one pair of servers. */
final class BrokerRounds {
    /** Either server drops a subscriber that falls far behind with plain messages. */
    private static final int MOST_UNDER_WAY = 32_768;

    private static final int BURST = 1024;
    private static final int ROUND_TRIPS = 5000;

    private final BrokerPair pair;
    private final NumberedStream plain = new NumberedStream();
    private final NumberedStream guaranteed = new NumberedStream();
    private final Semaphore echoes = new Semaphore(0);
    private volatile boolean echoing;

    /** With the processor time that one message took, in microseconds. */
    record Flow(double perSecond, double inServers, double inClients) {}

    /** Its latencies are those of round trips, in microseconds. */
    record Round(Flow plain, Flow guaranteed, double medianLatency, double latencyOf99Percent) {}

    BrokerRounds(BrokerPair pair) throws IOException, InterruptedException {
        this.pair = pair;
        pair.subscribe(Lane.PLAIN, this::takePlain);
        pair.subscribe(Lane.GUARANTEED, guaranteed::take);
        pair.subscribe(Lane.BACK, body -> echoes.release());
    }

    private void takePlain(byte[] body) {
        plain.take(body);
        if (echoing) {
            try {
                pair.publish(Lane.BACK, body);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    Round round(int messages) throws IOException, InterruptedException {
        Flow plainFlow = flow(Lane.PLAIN, plain, messages);
        Flow guaranteedFlow = flow(Lane.GUARANTEED, guaranteed, messages / 4);
        long[] trips = roundTrips();
        return new Round(plainFlow, guaranteedFlow, trips[ROUND_TRIPS / 2] / 1e3, trips[ROUND_TRIPS * 99 / 100] / 1e3);
    }

    private Flow flow(Lane lane, NumberedStream stream, int messages) throws IOException, InterruptedException {
        List<ProcessHandle> clients = List.of(ProcessHandle.current());
        double serversBefore = Usage.processorSeconds(pair.servers());
        double clientsBefore = Usage.processorSeconds(clients);
        long began = System.nanoTime();
        for (int count = 0; count < messages; count++) {
            if (count % BURST == 0) {
                stream.awaitAllBut(MOST_UNDER_WAY - BURST);
            }
            pair.publish(lane, stream.next());
        }
        pair.flush();
        stream.awaitAllBut(0);
        return new Flow(
                messages * 1e9 / (System.nanoTime() - began),
                (Usage.processorSeconds(pair.servers()) - serversBefore) * 1e6 / messages,
                (Usage.processorSeconds(clients) - clientsBefore) * 1e6 / messages);
    }

    /** In nanoseconds, and sorted. */
    private long[] roundTrips() throws IOException, InterruptedException {
        long[] trips = new long[ROUND_TRIPS];
        echoing = true;
        for (int trip = 0; trip < ROUND_TRIPS; trip++) {
            long began = System.nanoTime();
            pair.publish(Lane.PLAIN, plain.next());
            if (!echoes.tryAcquire(Patience.USUAL.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError("an echo is missing");
            }
            trips[trip] = System.nanoTime() - began;
        }
        echoing = false;
        Arrays.sort(trips);
        return trips;
    }
}
