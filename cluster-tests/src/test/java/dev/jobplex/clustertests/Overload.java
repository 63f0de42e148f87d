package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * More clients submit at once than the member's queue, threads and heap can take. Each repeats a refused submit without
 * a key, so a refusal that had stored its job would show as a second run, and a lost job as none.
 */
final class Overload {
    private static final int MOST_QUEUED = 10;
    private static final int JOBS_A_CLIENT = 3;
    private static final int LARGE_FILES = 12;
    private static final String LARGE_DATA = ("X".repeat(79) + "\n").repeat(200_000);

    private final Site site;
    private final int clients;
    private final Map<String, Integer> refusals = new ConcurrentHashMap<>();

    Overload(Site site, int clients) {
        this.site = site;
        this.clients = clients;
    }

    void run() throws IOException, InterruptedException {
        site.configure("submit: {most-queued: " + MOST_QUEUED + "}\n");
        Api api = site.start(2);
        List<Callable<List<Job>>> submitters = IntStream.range(0, clients)
                .<Callable<List<Job>>>mapToObj(client -> () -> submit(api, client))
                .toList();
        List<Job> accepted = new ArrayList<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<List<Job>> jobs : threads.invokeAll(submitters, Patience.BUILD.toSeconds(), TimeUnit.SECONDS)) {
                accepted.addAll(jobs.get());
            }
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
        for (int from = 0; from < accepted.size(); from += clients) {
            api.awaitClean(accepted.subList(from, from + clients));
        }
        assertThat(api.allJobs()).map(Job::name).doesNotHaveDuplicates().hasSize(clients * JOBS_A_CLIENT);
        assertThat(refusals).as("refusals").isNotEmpty();
        Figures.print("%,d jobs ran once each, after these refusals:", accepted.size());
        refusals.forEach((message, times) -> Figures.print("%,7d  %s", times, message));
    }

    private List<Job> submit(Api api, int client) throws IOException, InterruptedException {
        List<Job> jobs = new ArrayList<>();
        while (jobs.size() < JOBS_A_CLIENT) {
            String data = client < LARGE_FILES && jobs.isEmpty() ? LARGE_DATA : "X";
            Api.Reply reply =
                    api.send("POST", "/jobs", Jcl.idle("C" + client + "N" + jobs.size(), Jcl.inStream("IN", data)));
            if (reply.status() == 200) {
                jobs.add(Api.JSON.readValue(reply.body(), Job[].class)[0]);
            } else {
                String message = Api.JSON.readTree(reply.body()).path("message").asText();
                assertThat(reply.status()).as(message).isIn(429, 503);
                assertThat(message).containsAnyOf("try later", "try again");
                refusals.merge(reply.status() + " " + message, 1, Integer::sum);
                TimeUnit.SECONDS.sleep(1);
            }
        }
        return jobs;
    }
}
