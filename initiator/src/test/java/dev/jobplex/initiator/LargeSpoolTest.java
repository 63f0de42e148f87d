package dev.jobplex.initiator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.access.Authority;
import dev.jobplex.jcl.Deck;
import dev.jobplex.spool.JobFilter;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobSearches;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.NewJobs;
import dev.jobplex.spool.Offer;
import dev.jobplex.spool.Selection;
import dev.jobplex.spool.Submissions;
import dev.jobplex.store.FileSession;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The short cuts of selection and of lists give what reading every job would. */
class LargeSpoolTest {
    private static final String STEP = "//S EXEC PGM=IEFBR14\n";

    private final Random random = new Random(9);
    private TestSite site;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        site = new TestSite(home, List.of(), UnaryOperator.identity());
    }

    @AfterEach
    void stop() throws InterruptedException {
        site.close();
    }

    private static String job(String name, String operands) {
        return "//" + name + " JOB " + operands + "\n" + STEP;
    }

    private List<JobRecord> submit(CharSequence jcl) throws IOException {
        return new ArrayList<>(GroupSite.submitAs(site, Authority.SITE_OWNER, jcl.toString()));
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private Optional<JobId> pick(String jobClass, Set<String> environments, Set<String> names, Set<String> classes) {
        return site.services
                .selection()
                .pick(
                        jobClass,
                        new Offer("SYSA", List.of(), environments),
                        new Selection.Passed(names, classes, Set.of()))
                .map(Selection.Candidate::id);
    }

    @Test
    void selectionFindsTheBestJobAmidCrowdsThatCannotRun() throws IOException {
        var deck = new StringBuilder();
        for (String crowd : List.of("SAME PRTY=12", "SHUT CLASS=B", "ENV SCHENV=DB2", "SAME CLASS=A", "SAME PRTY=3")) {
            for (int i = 0; i < 90; i++) {
                deck.append(job(crowd.split(" ")[0], crowd.split(" ")[1]));
                deck.append(i % 30 == 15 ? job("ODD", any("PRTY=12", "PRTY=9", "PRTY=3") + ",TYPRUN=HOLD") : "");
            }
        }
        List<JobRecord> jobs = submit(deck);
        List<Integer> odd = new ArrayList<>();
        jobs.stream().filter(job -> job.name().equals("ODD")).forEach(job -> odd.add(jobs.indexOf(job)));
        for (int turn = 0; turn < 400; turn++) {
            // The first looks of each order find the crowds.
            boolean usual = turn < 10 || random.nextInt(4) > 0;
            String jobClass = turn % 2 == 0 ? null : "A";
            Set<String> names = usual ? Set.of("SAME") : any(Set.of(), Set.of("SAME", "ODD"));
            Set<String> classes = usual ? Set.of("B") : any(Set.of(), Set.of("B"));
            Set<String> environments = turn < 380 ? Set.of() : Set.of("DB2");
            assertThat(pick(jobClass, environments, names, classes))
                    .as("turn %d", turn)
                    .isEqualTo(jobs.stream()
                            .filter(job -> job.state() == JobState.QUEUED && !names.contains(job.name()))
                            .filter(job -> jobClass == null || job.jobClass().equals(jobClass))
                            .filter(job -> !classes.contains(job.jobClass()))
                            .filter(job -> !job.name().equals("ENV") || !environments.isEmpty())
                            .min(Comparator.comparing(JobRecord::priority)
                                    .reversed()
                                    .thenComparing(JobRecord::id))
                            .map(JobRecord::id));
            if (turn % 10 == 9) {
                int place = odd.get(random.nextInt(odd.size()));
                JobRecord job = jobs.get(place);
                jobs.set(
                        place,
                        job.state() == JobState.HELD
                                ? site.operations.release(job.id())
                                : site.operations.hold(job.id()));
            }
        }
    }

    @Test
    void aJobThatItsGroupReleasesAmidACrowdIsSeenAtOnce() throws IOException {
        String crowd = job("SAME", "").repeat(70);
        JobRecord group = site.submit(GroupSite.definition("GROUP", "HOLD=YES; INSIDE"));
        submit(crowd);
        JobRecord inside = site.submit(GroupSite.job("INSIDE"));
        submit(crowd);
        assertThat(pick("A", Set.of(), Set.of("SAME"), Set.of())).isEmpty();

        site.operations.release(group.id());

        assertThat(pick("A", Set.of(), Set.of("SAME"), Set.of())).contains(inside.id());
    }

    @Test
    void aStepsJobsWhoseNumbersLieAmidACrowdAreSeenAtOnce() throws IOException {
        Submissions submissions = site.services.submissions();
        byte[] cards = job("CHILD", "").repeat(101).getBytes(StandardCharsets.UTF_8);
        try (FileSession files = site.services.data().session()) {
            NewJobs children = submissions.prepare(site.entry()
                    .convert(Deck.read(new ByteArrayInputStream(cards), "INTRDR"), "ANN", Map.of(), "", files));
            submit(job("SAME", "").repeat(70));
            assertThat(pick("A", Set.of(), Set.of("SAME"), Set.of())).isEmpty();

            List<JobRecord> entered = site.store.write(sql -> submissions.enter(sql, children, files));
            submissions.announce(children);

            assertThat(pick("A", Set.of(), Set.of("SAME"), Set.of()))
                    .contains(entered.get(0).id());
        }
    }

    @Test
    void pagesOfAnyFiltersHoldEachMatchingJobOnceAndInOrder() throws IOException {
        var deck = new StringBuilder();
        for (int i = 0; i < 400; i++) {
            // More names than are merged, and some that begin others.
            String name = any("PAY", "PAY1", "PAY$", "N" + i, "N" + i, "N" + i, "N" + i, "N" + i);
            deck.append(job(
                    name,
                    "CLASS=" + any("A", "A", "AB", "B") + ",USER=" + any("ANN", "ANNA", "BOB")
                            + any("", ",TYPRUN=HOLD", ",TYPRUN=SCAN")));
        }
        List<JobRecord> jobs = submit(deck);
        var searches = new JobSearches(site.store, TestSite.POLICY);
        for (int turn = 0; turn < 100; turn++) {
            var search = new JobSearches.Search(
                    List.of(),
                    any(null, "*", "PAY", "PAY*", "PAY%", "PAY$", "N*", "N1*", "*1", "NONE*"),
                    any(null, null, "ANN", "ANN*", "%O%"),
                    any(null, null, "ANNA"),
                    any(null, null, "A", "A*"),
                    null,
                    any(EnumSet.allOf(JobState.class), Set.of(JobState.ENDED), Set.of(JobState.HELD, JobState.QUEUED)),
                    false,
                    null,
                    random.nextBoolean());
            List<JobId> expected = new ArrayList<>(jobs.stream()
                    .filter(job -> matches(search.name(), job.name()) && matches(search.jobClass(), job.jobClass()))
                    .filter(job -> matches(search.owner(), job.owner()) && matches(search.onlyOf(), job.owner()))
                    .filter(job -> search.states().contains(job.state()))
                    .map(JobRecord::id)
                    .toList());
            if (search.newestFirst()) {
                Collections.reverse(expected);
            }
            List<JobId> found = new ArrayList<>();
            JobId next = null;
            do {
                JobSearches.Found page = searches.find(search, next, any(7, 60));
                page.jobs().forEach(job -> found.add(job.id()));
                next = page.next();
            } while (next != null);
            assertThat(found).as("%s", search).isEqualTo(expected);
        }
    }

    @Test
    void aJobThatChangesItsStateNeitherDropsOutOfAListNorCutsItShort() throws IOException {
        List<JobId> ids =
                submit(job("SOME", "").repeat(3)).stream().map(JobRecord::id).toList();
        var changes = CompletableFuture.runAsync(() -> {
            for (int turn = 0; turn < 100; turn++) {
                site.operations.hold(ids.get(0));
                site.operations.release(ids.get(0));
            }
        });
        try {
            while (!changes.isDone()) {
                assertThat(firstTwo(JobState.QUEUED, JobState.HELD))
                        .extracting(JobRecord::id)
                        .isEqualTo(ids.subList(0, 2));
                assertThat(firstTwo(JobState.QUEUED))
                        .extracting(JobRecord::state)
                        .containsExactly(JobState.QUEUED, JobState.QUEUED);
            }
        } finally {
            changes.join();
        }
    }

    private List<JobRecord> firstTwo(JobState... states) {
        return site.services.spool().list(new JobFilter(null, null, null, null, Set.of(states), null, 2));
    }

    private static boolean matches(String pattern, String value) {
        return pattern == null
                || value.matches(pattern.replace("$", "[$]").replace("*", ".*").replace('%', '.'));
    }
}
