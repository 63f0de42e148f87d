package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;

/** Bursts of one-step jobs. Each has its own name, its own DISP=OLD data set and its own acknowledged request. */
final class JobLoad {
    static final int SLOTS = 8;
    static final String IEFBR14 = "IEFBR14";
    static final String SHELL = "BPXBATCH,PARM='SH true'";

    private static final int CHECKED_AT_ONCE = 500;

    private final List<Api> members;
    private final Api api;
    private final int jobs;

    /** Makes the data sets. The connections go to the members in turn. */
    JobLoad(List<Api> members, int jobs) throws IOException, InterruptedException {
        this.members = members;
        this.api = members.get(0);
        this.jobs = jobs;
        try (var stores =
                new Requests((http, i) -> http.request("PUT", "/datasets/BENCH.D" + i + "/content", "DATA\n"))) {
            stores.send();
        }
    }

    static String job(int number, String program) {
        return Jcl.job("B" + number, Jcl.step("ONLY", program, "OWN DD DISP=OLD,DSN=BENCH.D" + number));
    }

    static void requireClean(Api api, Job job) throws IOException {
        if (!job.ended() || !Job.CLEAN.equals(job.retcode())) {
            throw new AssertionError(job + "\n" + api.log(job));
        }
    }

    Burst prepare(String program) throws IOException {
        return new Burst(new Requests((http, i) -> http.request("POST", "/jobs", job(i, program))));
    }

    /** For a warm-up. */
    void runUntimed(String program) throws IOException, InterruptedException {
        try (Burst burst = prepare(program)) {
            burst.run();
            burst.check();
        }
    }

    final class Burst implements AutoCloseable {
        private final Requests submits;

        private Burst(Requests submits) {
            this.submits = submits;
        }

        /** Only submits the jobs, for a site whose queue never empties. */
        List<Job> submit() throws IOException, InterruptedException {
            submits.send();
            List<Job> all = new ArrayList<>();
            for (int i = 0; i < jobs; i++) {
                all.add(submitted(i));
            }
            return all;
        }

        /** Submits the jobs, and returns when none is queued or running. */
        void run() throws IOException, InterruptedException {
            submits.send();
            api.awaitEnd(submitted(jobs - 1));
            for (Job.Status status : List.of(Job.Status.INPUT, Job.Status.ACTIVE)) {
                for (List<Job> left = api.someJobs(status); !left.isEmpty(); left = api.someJobs(status)) {
                    api.awaitEnd(left);
                }
            }
        }

        /** Asserts, without waiting, that every request made a job of its own, which has ended with CC 0000. */
        void check() throws IOException {
            for (int from = 0; from < jobs; from += CHECKED_AT_ONCE) {
                List<String> ids = new ArrayList<>();
                for (int i = from; i < Math.min(jobs, from + CHECKED_AT_ONCE); i++) {
                    ids.add(submitted(i).id());
                }
                String now = api.send("POST", "/jobs/wait?timeout-ms=0", Api.JSON.writeValueAsString(ids))
                        .body();
                List<String> clean = new ArrayList<>();
                for (Job job : Api.JSON.readValue(now, Job[].class)) {
                    requireClean(api, job);
                    clean.add(job.name());
                }
                if (Set.copyOf(clean).size() != ids.size()) {
                    throw new AssertionError(ids.size() + " submits gave the jobs " + clean);
                }
            }
        }

        private Job submitted(int number) throws IOException {
            return Api.JSON.readValue(submits.replies[number], Job[].class)[0];
        }

        @Override
        public void close() throws IOException {
            submits.close();
        }
    }

    /** A request for each job, built in advance, and the open connections that share them. */
    private final class Requests implements AutoCloseable {
        private final List<PlainHttp> connections = new ArrayList<>();
        private final byte[][] requests = new byte[jobs][];
        private final byte[][] replies = new byte[jobs][];

        Requests(BiFunction<PlainHttp, Integer, byte[]> request) throws IOException {
            for (int slot = 0; slot < SLOTS; slot++) {
                connections.add(new PlainHttp(members.get(slot % members.size())));
            }
            for (int i = 0; i < jobs; i++) {
                requests[i] = request.apply(connections.get(i % SLOTS), i);
            }
        }

        void send() throws IOException, InterruptedException {
            ExecutorService threads = Executors.newFixedThreadPool(SLOTS);
            try {
                List<Future<Void>> shares = new ArrayList<>();
                for (int slot = 0; slot < SLOTS; slot++) {
                    shares.add(threads.submit(share(slot)));
                }
                for (Future<Void> share : shares) {
                    share.get();
                }
            } catch (ExecutionException e) {
                throw new IOException(e.getCause());
            } finally {
                threads.shutdownNow();
            }
        }

        private Callable<Void> share(int slot) {
            return () -> {
                for (int i = slot; i < jobs; i += SLOTS) {
                    replies[i] = connections.get(slot).send(requests[i]);
                }
                return null;
            };
        }

        @Override
        public void close() throws IOException {
            for (PlainHttp connection : connections) {
                connection.close();
            }
        }
    }
}
