package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.median;
import static dev.jobplex.clustertests.Figures.print;
import static dev.jobplex.clustertests.Figures.shown;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;

/**
 * Times dispatch on a full system and an empty one, in turns. Lists are timed against a system with just enough jobs to
 * fill the same pages.
 */
final class FullSpool {
    private interface Turn {
        /** Gives milliseconds. */
        double take(int side) throws IOException, InterruptedException;
    }

    /** A page of 50 rows, each of which has the field once. */
    private record Page(String title, String field, Function<FilledHome, String> path) {}

    private static final double MOST_TIMES = 2;
    private static final int ROWS = 50;
    private static final int BURST = 500;

    private final Scorecard card;
    private final Random random = new Random(1);

    private FullSpool(Scorecard card) {
        this.card = card;
    }

    static void compare(Path folder, int jobs, Scorecard card) throws IOException, InterruptedException {
        var few = new FilledHome(folder.resolve("few"), 1500, 300, 400);
        var many = new FilledHome(folder.resolve("jobs-" + jobs), jobs, jobs / 10, jobs / 10);
        var spool = new FullSpool(card);
        try (Site full = many.open()) {
            print(
                    "H2's file has %,.0f MB",
                    Footprint.megabytes(full, full.home().resolve("spool/jobplex.mv.db")));
            print("The member started in %.1f s", Figures.secondsOf(full::start));
            requireFull(full.api(), many);
            print("%n| Median, ms | Empty | Full | Ratio |%n|---|---|---|---|");
            try (Site small = few.open()) {
                spool.lists(List.of(few, many), List.of(small.start(), full.api()));
            }
            try (Site empty = new Site()) {
                FilledHome.configure(empty);
                spool.dispatch(List.of(empty.start(), full.api()));
            }
            print("%nLive heap at the end: %.0f MB", Footprint.heapMegabytes(full, full.member()));
            full.call("stop").succeeds();
            Processes.awaitEnd(full.member());
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private static void requireFull(Api api, FilledHome home) throws IOException {
        JsonNode jobs =
                Api.JSON.readTree(api.send("GET", "/summary", null).body()).path("jobs");
        long waiting = jobs.path("QUEUED").asLong() + jobs.path("HELD").asLong();
        assertThat(waiting).as("queued and held among %s", jobs).isEqualTo(home.queued());
        assertThat(waiting
                        + jobs.path("ENDED").asLong()
                        + jobs.path("INTERRUPTED").asLong())
                .isGreaterThanOrEqualTo(home.jobs());
    }

    private List<Page> pages() {
        return List.of(
                jobs("The newest jobs", "/search?"),
                new Page("Jobs from a random id", "jobid", home -> "/jobs?after=" + anyJob(home) + "&"),
                jobs("Jobs in the input queue", "/jobs?status=INPUT&"),
                jobs("Held jobs", "/search?state=HELD&"),
                jobs("The newest ended jobs", "/search?state=ENDED&"),
                jobs("Jobs of a common name pattern", "/search?name=APP3*&"),
                jobs("Jobs of a rare name pattern", "/search?name=RARE*&"),
                jobs("Jobs of a rare owner", "/jobs?owner=RAREUSER&"),
                jobs("Ended jobs of a common owner and class", "/search?owner=APP0&class=B&state=ENDED&"),
                jobs("Ended jobs of a rare class", "/jobs?class=R&status=OUTPUT&"),
                new Page("The system log", "id", home -> "/log?"),
                new Page("Data sets of a pattern", "dsname", home -> "/datasets?pattern=APP1.G001.*&"),
                new Page(
                        "Data sets from a random name",
                        "dsname",
                        home -> "/datasets?after=" + FilledHome.dataset(random.nextInt(home.datasets() / 2)) + "&"));
    }

    private static Page jobs(String title, String path) {
        return new Page(title, "jobid", home -> path);
    }

    private String anyJob(FilledHome home) {
        return String.format(Locale.ROOT, "J%07d", 1 + random.nextInt(home.jobs() - ROWS));
    }

    private void lists(List<FilledHome> homes, List<Api> members) throws IOException, InterruptedException {
        for (Page page : pages()) {
            inTurns(page.title(), 40, side -> {
                Api api = members.get(side);
                String path = page.path().apply(homes.get(side)) + "limit=" + ROWS;
                Api.Reply[] reply = new Api.Reply[1];
                changeTables(api);
                double seconds = Figures.secondsOf(() -> reply[0] = api.send("GET", path, null));
                assertThat(Api.JSON.readTree(reply[0].body()).findValues(page.field()))
                        .as("%s gave %s", path, reply[0])
                        .hasSize(ROWS);
                return seconds * 1000;
            });
        }
        inTurns("The summary", 40, side -> {
            Api api = members.get(side);
            changeTables(api);
            return 1000
                    * Figures.secondsOf(
                            () -> assertThat(api.send("GET", "/summary", null).status())
                                    .isEqualTo(200));
        });
    }

    /** Otherwise H2 would give the answer that it has kept. */
    private static void changeTables(Api api) throws IOException {
        api.runClean(Jcl.job("TOUCH", Jcl.write("TOUCH", "RECORD", "DSN=" + RowCopier.DATASET + ",DISP=OLD")));
    }

    private void dispatch(List<Api> members) throws IOException, InterruptedException {
        List<JobLoad> loads = new ArrayList<>();
        for (Api api : members) {
            loads.add(new JobLoad(List.of(api), BURST));
        }
        inTurns("A job in a burst of " + BURST, 8, side -> {
            try (JobLoad.Burst burst = loads.get(side).prepare(JobLoad.IEFBR14)) {
                return 1000.0
                        / BURST
                        * Figures.secondsOf(() -> members.get(side).awaitClean(burst.submit()));
            }
        });
        inTurns(
                "A lone job, from submit to end",
                100,
                side -> 1000 * Figures.secondsOf(() -> members.get(side).runClean(JobLoad.job(0, JobLoad.IEFBR14))));
    }

    /** Half as many turns go before as a warm-up, and the sides swap at each. */
    private void inTurns(String title, int turns, Turn turn) throws IOException, InterruptedException {
        List<List<Double>> times = List.of(new ArrayList<>(), new ArrayList<>());
        for (int round = -turns / 2; round < turns; round++) {
            for (int side : round % 2 == 0 ? List.of(0, 1) : List.of(1, 0)) {
                double millis = turn.take(side);
                if (round >= 0) {
                    times.get(side).add(millis);
                }
            }
        }
        double empty = median(times.get(0));
        double full = median(times.get(1));
        print("| %s | %s | %s | %s |", title, shown(empty), shown(full), shown(full / empty));
        if (full > MOST_TIMES * empty) {
            card.require(title + ": at most twice the time", false);
        }
    }
}
