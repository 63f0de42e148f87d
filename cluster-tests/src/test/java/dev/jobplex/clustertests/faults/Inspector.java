package dev.jobplex.clustertests.faults;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jobplex.clustertests.faults.FinalState.Outcome;
import dev.jobplex.clustertests.faults.FinalState.Remains;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the final state: jobs and data sets as a user does, locks and files where they lie. */
final class Inspector {
    private final Plex plex;
    private final Clients clients;

    Inspector(Plex plex, Clients clients) {
        this.plex = plex;
        this.clients = clients;
    }

    /** Gives the members so much time to free their locks and collect their files. */
    FinalState read(Duration toTidy) throws IOException, SQLException {
        Map<Long, Outcome> jobs = jobs();
        Map<String, List<String>> datasets = datasets();
        Tools.within(toTidy, () -> remains().tidy());
        return new FinalState(jobs, datasets, remains());
    }

    private Map<Long, Outcome> jobs() {
        Map<Long, Outcome> jobs = new TreeMap<>();
        JsonNode page = Clients.parse(clients.get("/jobs"));
        while (!page.isEmpty()) {
            for (JsonNode job : page) {
                List<@Nullable String> completions = new ArrayList<>();
                job.path("steps")
                        .forEach(step -> completions.add(step.path("completion").textValue()));
                jobs.put(Clients.number(job), new Outcome(job.path("retcode").textValue(), completions));
            }
            String last = page.get(page.size() - 1).path("jobid").asText();
            page = Clients.parse(clients.get("/jobs?after=" + last));
        }
        return jobs;
    }

    private Map<String, List<String>> datasets() {
        Map<String, List<String>> datasets = new TreeMap<>();
        for (JsonNode entry : Clients.parse(clients.get("/datasets"))) {
            String name = entry.path("dsname").asText();
            if (!Workload.GROUPS.contains(name)) {
                datasets.put(
                        name,
                        clients.get("/datasets/" + name + "/content").lines().toList());
            }
        }
        return datasets;
    }

    private Remains remains() throws IOException, SQLException {
        return new Remains(plex.ensemble().lockNodes(), files(), plex.witness().filesInUse());
    }

    /** All that is on a shelf or in the work folder. */
    private Set<String> files() throws IOException {
        Set<String> files = new TreeSet<>();
        try (DirectoryStream<Path> shelves = Files.newDirectoryStream(plex.data(), "{[0-9a-f][0-9a-f],work}")) {
            for (Path shelf : shelves) {
                try (DirectoryStream<Path> names = Files.newDirectoryStream(shelf)) {
                    for (Path file : names) {
                        if (!isSpareFolder(file)) {
                            files.add(plex.data().relativize(file).toString());
                        }
                    }
                }
            }
        }
        return files;
    }

    /** One that waits for a member's next step. */
    private static boolean isSpareFolder(Path file) {
        return file.getFileName().toString().contains("-again-")
                && Arrays.equals(file.toFile().list(), new String[0]);
    }
}
