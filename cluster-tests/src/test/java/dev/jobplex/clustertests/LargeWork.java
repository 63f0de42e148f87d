package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.print;
import static dev.jobplex.clustertests.Figures.secondsOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The largest jobs and the most initiators, each on a new member, with their results checked. */
record LargeWork(Site site) {
    private static final int LINE_BYTES = 128;

    /** Each step adds its number to one data set. */
    void steps(int count) throws IOException, InterruptedException {
        Api api = site.start(1);
        List<String> numbers =
                IntStream.rangeClosed(1, count).mapToObj(n -> "" + n).toList();
        String steps = numbers.stream()
                .map(n -> Jcl.write("S" + n, n, "DSN=ALL.STEPS,DISP=(MOD,CATLG)"))
                .collect(Collectors.joining());
        print("The job ran in %.1f s", secondsOf(() -> api.runClean(Jcl.job("STEPS", steps))));
        assertThat(api.records("ALL.STEPS")).map(String::strip).isEqualTo(numbers);
    }

    /** A process writes a new data set through each DD of one step, and another reads them all. */
    void dds(int count) throws IOException, InterruptedException {
        Api api = site.start(1);
        String each = "for n in $(seq " + count + "); do\neval \"f=\\$DD_D$n\"\n";
        String job = Jcl.job(
                "DDS",
                Jcl.shell("WRITE", each + "echo $n >\"$f\"\ndone", dds(count, "DISP=(NEW,CATLG)")),
                Jcl.shell("READ", each + "read line <\"$f\"; echo $line\ndone", dds(count, "DISP=(OLD,DELETE)")));
        Job submitted = api.submit(job);
        print("The job ran in %.1f s", secondsOf(() -> api.awaitClean(submitted)));
        assertThat(api.output(submitted, "READ", "STDOUT"))
                .isEqualTo(IntStream.rangeClosed(1, count).mapToObj(n -> "" + n).toList());
        assertThat(api.datasets("MANY.*")).isEmpty();
    }

    private static String[] dds(int count, String disposition) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> "D" + n + " DD DSN=MANY.D" + n + "," + disposition)
                .toArray(String[]::new);
    }

    /** Numbered lines, which are read back whole and by the page, and whose space a purge gives back. */
    void sysout(int megabytes) throws IOException, InterruptedException {
        Api api = site.start(1);
        long lines = ((long) megabytes << 20) / LINE_BYTES;
        // seq is fast only with plain numbers, so each ends a line of the same filling.
        long first = 1_000_000_000;
        String filling = "x".repeat(LINE_BYTES - ("" + first).length() - 1);
        Path script = site.folder()
                .resolve(site.file(
                        "print.sh",
                        "yes " + filling + " | head -n " + lines + " | paste -d '' - <(seq " + first + " "
                                + (first + lines - 1) + ")\n"));
        String job = site.file("print.jcl", Jcl.job("PRINT", Jcl.shell("PRINT", "bash \\\n'" + script + "'")));
        long start = System.nanoTime();
        String id = site.launch("submit", "--wait", "--json", job)
                .finish(Patience.BUILD)
                .succeeds()
                .jobs()
                .get(0)
                .id();
        print("The job ran in %.1f s", (System.nanoTime() - start) / 1e9);
        JsonNode file =
                Api.JSON
                        .readTree(
                                api.send("GET", "/jobs/" + id + "/files", null).body())
                        .findParents("ddname")
                        .stream()
                        .filter(each -> each.path("ddname").asText().equals("STDOUT"))
                        .findFirst()
                        .orElseThrow();
        assertThat(file.path("record-count").asLong()).isEqualTo(lines);
        String path = "/jobs/" + id + "/files/" + file.path("id").asText();
        for (long skip : List.of(lines - 1, lines / 2, lines / 2 - 1000)) {
            print(
                    "Line %,d came in %.2f s",
                    skip + 1,
                    secondsOf(() -> assertThat(api.send("GET", path + "/lines?limit=1&skip=" + skip, null)
                                    .body())
                            .contains(filling + (first + skip))));
        }
        String whole = "'" + Checkout.LAUNCHER + "' output " + id + " STDOUT | cmp - <(bash print.sh)";
        print(
                "All of it was read and compared in %.1f s",
                secondsOf(() -> site.spawn(List.of("bash", "-o", "pipefail", "-c", whole))
                        .finish(Patience.BUILD)
                        .succeeds()));
        site.call("purge", id).succeeds();
        Patience.await("the space of the output")
                .until(() -> Footprint.megabytes(site, site.home().resolve("data")) < 1);
    }

    /** All have a process running at the same moment, with as many jobs waiting behind them. */
    void initiators(int count) throws IOException, InterruptedException {
        Api api = site.start(count);
        Path lock = Files.createFile(site.folder().resolve("lock"));
        Path arrived = Files.createDirectory(site.folder().resolve("arrived"));
        Command holder = site.spawn(List.of("flock", "lock", "sh", "-c", "echo held; exec cat"));
        Patience.await("the lock").until(() -> Files.size(holder.out()) > 0);
        List<Job> jobs = new ArrayList<>();
        double seconds = secondsOf(() -> {
            for (int n = 0; n < 2 * count; n++) {
                String script = "cd \\\n'" + lock.getParent() + "'\n: >arrived/" + n + "\nexec flock -s lock true";
                jobs.add(api.submit(Jcl.job("W" + n, Jcl.shell("WAIT", script))));
            }
            Patience.await(count + " running steps").until(() -> Footprint.files(arrived.toFile()) >= count);
        });
        print(
                "%d steps were running after %.1f s, with %d threads and %.0f MB of live heap",
                count, seconds, Footprint.threads(site.member()), Footprint.heapMegabytes(site, site.member()));
        assertThat(Footprint.files(arrived.toFile())).isEqualTo(count);
        holder.process().getOutputStream().close();
        print("They and as many more ended in %.1f s", secondsOf(() -> api.awaitClean(jobs)));
    }
}
