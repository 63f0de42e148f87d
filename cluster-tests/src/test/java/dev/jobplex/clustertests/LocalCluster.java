package dev.jobplex.clustertests;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jobplex.store.PrivatePostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A site on which {@code jobplex cluster up} runs, in a home with a blank and a quote in its name. A cluster is many
 * processes, so a test class shares one. Closing it kills them all.
 */
public final class LocalCluster implements AutoCloseable {
    /** The lock that keeps test classes from running several clusters at once. */
    public static final String MACHINE = "local cluster";

    private final Site site = new Site("the site's home");

    LocalCluster() throws IOException {}

    Site site() {
        return site;
    }

    /** Runs {@code cluster up} or {@code cluster start}, and takes charge of whatever it has started. */
    Result start(String... arguments) throws IOException, InterruptedException {
        try {
            return site.launch(Stream.concat(Stream.of("cluster"), Stream.of(arguments))
                            .toArray(String[]::new))
                    .finish(Patience.BUILD);
        } finally {
            processes().forEach(site::own);
        }
    }

    void up(int members, int initiators) throws IOException, InterruptedException {
        start("up", "--members", "" + members, "--initiators", "" + initiators).succeeds();
    }

    /** Each member's state, as {@code cluster status} gives it. */
    Map<String, String> states() throws IOException, InterruptedException {
        Map<String, String> states = new LinkedHashMap<>();
        for (JsonNode member : Api.JSON.readTree(
                site.call("cluster", "status", "--json").succeeds().out())) {
            states.put(member.path("name").asText(), member.path("state").asText());
        }
        return states;
    }

    Api api(String member) throws IOException {
        return new Api(
                address(member).get(0),
                Files.readString(site.home().resolve("token")).strip());
    }

    /** @param name a member's, or zookeeper1 to zookeeper3, or postgresql, or that of a process of Flink's */
    ProcessHandle process(String name) throws IOException {
        long pid = name.equals("postgresql")
                ? database().pid().orElseThrow()
                : Long.parseLong(address(name).get(1));
        return ProcessHandle.of(pid).orElseThrow();
    }

    /** Sends SIGKILL, and returns when the process is dead. */
    void kill(String name) throws IOException {
        ProcessHandle process = process(name);
        process.destroyForcibly();
        Processes.awaitEnd(process);
    }

    void freeze(String name) throws IOException, InterruptedException {
        site.shell("kill -STOP " + process(name).pid());
    }

    void thaw(String name) throws IOException, InterruptedException {
        site.shell("kill -CONT " + process(name).pid());
    }

    PrivatePostgres database() {
        return new PrivatePostgres(folder().resolve("postgres"));
    }

    Path folder() {
        return site.home().resolve("cluster");
    }

    /** Every process that works in the home folder: members, servers, and their children. */
    List<ProcessHandle> processes() {
        return Processes.workingIn(site.home());
    }

    private List<String> address(String name) throws IOException {
        if (name.equals("jobmanager") || name.startsWith("host-")) {
            return Files.readAllLines(site.home().resolve("flink/" + name + "/address"));
        }
        return Files.readAllLines(folder().resolve(name.startsWith("zookeeper") ? name : "members/" + name)
                .resolve("address"));
    }

    @Override
    public void close() throws IOException {
        try (site) {
            processes().forEach(site::own);
            // Killed outright, it would leave its shared memory behind.
            database().crash();
        }
    }
}
