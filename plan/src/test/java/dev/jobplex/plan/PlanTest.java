package dev.jobplex.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.plan.Finding.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanTest {
    private static final Holding THERE = new Holding.Something();

    private final Listing list = new Listing();

    @Test
    void anInputIsMissingOnlyIfNothingMakesItAndTheCatalogLacksIt() {
        list.holding("OLD", THERE)
                .holding("SECRET", new Holding.Unknown())
                .job("A", "read OLD", "read SECRET", "read NONE", "mod LOG", "read LOG", "delete SPARE")
                .job("B", "read NONE");

        assertThat(findings())
                .containsExactly("ERROR A step S needs NONE, which the catalog lacks and no job creates."
                        + " The same holds for B.");
    }

    @Test
    void aBarrierBeforeTheReaderMayCreateWhatIsMissing() {
        list.job("A", "read X", "barrier").job("B").job("C", "read Y");

        assertThat(findings(Kind.MISSING_INPUT))
                .containsExactly(
                        "ERROR A step S needs X, which the catalog lacks and no job creates.",
                        "WARNING C step S needs Y, which the catalog lacks and no job creates."
                                + " An earlier barrier may create it.");
    }

    @Test
    void anInputMustBeMadeByAJobThatItsReaderWaitsFor() {
        list.scheduled("A", "AFTER=B", "read W")
                .job("B", "create W", "create X", "read Y")
                .job("C", "read X", "create Y");

        assertThat(findings(Kind.CREATED_LATE))
                .containsExactly(
                        "ERROR B step S needs Y, which the catalog lacks and only the later job C creates.",
                        "WARNING C step S needs X, which B creates, but does not wait for that job.");
    }

    @Test
    void deletingAndCreatingAreFollowedFromJobToJob() {
        list.holding("X", THERE)
                .holding("Y", THERE)
                .holding("Z", THERE)
                .job("A", "delete X", "delete Y", "create Y", "create Z")
                .scheduled("B", "AFTER=A", "read X", "read Y", "create Y");

        assertThat(findings())
                .containsExactly(
                        "ERROR B step S needs X, after A has deleted it.",
                        "WARNING B step S creates Y, as A has done, and no job deletes it before.",
                        "WARNING A step S creates Z, which the catalog has already, and no job deletes it before.");
    }

    @Test
    void aGroupThatIsCreatedOnlyIfAbsentIsNeitherMissingNorCreatedTwice() {
        list.holding("OLD", new Holding.Generations(1, 7, false))
                .job("A", "mod OLD", "create OLD(+1)", "read OLD(0)", "mod NEW", "create NEW(+1)", "read NEW(+1)");

        assertThat(findings()).isEmpty();
    }

    @Test
    void generationsAreCountedAtTheStartOfEachJobUpToTheLimit() {
        list.holding("G", new Holding.Generations(1, 2, false))
                .holding("H", new Holding.Generations(1, 2, false))
                .holding("E", new Holding.Generations(2, 2, true))
                .job("A", "create G(+1)", "read G(+1)", "create H(+1)", "read H(-1)", "create E(+1)", "create N(+1)")
                .scheduled("B", "AFTER=A", "read G(-1)", "create G(+1)", "read E(-1)", "create D")
                .scheduled("C", "AFTER=B", "read G(-2)", "read D(0)");

        assertThat(findings())
                .containsExactly(
                        "ERROR A step S needs N, which the catalog lacks and no job creates.",
                        "ERROR C step S needs D(0), but the group will have 0 generations.",
                        "ERROR B step S needs E(-1), but the group will have 1 generation.",
                        "ERROR C step S needs G(-2), but the group will have 2 generations.",
                        "ERROR A step S needs H(-1), but the group will have 1 generation.");
    }

    @Test
    void membersOfALibraryAreMissingAndRaceOneByOne() {
        list.holding("L", new Holding.Library(Set.of("M", "N")))
                .job("A", "write L(M)")
                .job("B", "read L(N)", "read L(O)");
        assertThat(findings())
                .containsExactly("ERROR B step S needs L(O), which the catalog lacks and no job creates.");

        list.job("C", "read L");
        assertThat(findings(Kind.UNORDERED))
                .containsExactly("WARNING L is changed by A, and used by C, in no fixed order.");
    }

    @Test
    void orderPassesThroughSetsAndThroughJobsThatTheFilesLack() {
        list.holding("X", THERE)
                .group("""
                        //G JOBGROUP
                        //A GJOB
                        //GAP GJOB
                        // AFTER NAME=A
                        //SET JOBSET
                        // AFTER NAME=GAP
                        //B SJOB
                        //C SJOB
                        //SET ENDSET
                        //G ENDGROUP
                        """)
                .scheduled("C", "JOBGROUP=G", "read X")
                .scheduled("B", "JOBGROUP=G", "read X")
                .scheduled("A", "JOBGROUP=G", "write X")
                .scheduled("D", "JOBGROUP=G")
                .scheduled("A", "JOBGROUP=G")
                .scheduled("E", "JOBGROUP=H");

        assertThat(findings())
                .containsExactly(
                        "ERROR Job group G has no GJOB or SJOB for D.",
                        "ERROR Job group G takes one job of each name, and so not A(2).",
                        "WARNING Job group G waits for GAP, which the files lack. No time is allowed for that.",
                        "WARNING The files do not define job group H, so the order that it gives E is not known.");
        assertThat(list.plan(9).slots().get(0).start()).isEqualTo(Duration.ofMinutes(1));
    }

    @Test
    void aCycleOfScheduleStatementsIsNamedAndTheRestIsStillPlanned() {
        list.scheduled("A", "AFTER=B").scheduled("B", "AFTER=A,BEFORE=C").job("C");
        assertThat(list.plan(1).slots()).isEmpty();

        list.jobs.clear();
        list.scheduled("A", "AFTER=B").scheduled("B", "AFTER=A").job("C");
        assertThat(findings())
                .containsExactly("ERROR AFTER and BEFORE form a cycle, which keeps A and B from running.");
        assertThat(list.plan(1).slots()).containsOnlyKeys(2);
    }

    @Test
    void namesakesThatNameEachOtherRunInTheOrderOfTheList() {
        list.holding("X", THERE);
        for (int job = 0; job < 3; job++) {
            list.scheduled("A", "AFTER=A", "write X");
        }

        assertThat(findings()).isEmpty();
        assertThat(list.plan(3).criticalPath()).containsExactly(0, 1, 2);
        assertThat(list.plan(3).dependencies())
                .containsExactly(
                        new Plan.Dependency(List.of(0), List.of(1), ""),
                        new Plan.Dependency(List.of(1), List.of(2), ""));
    }

    @Test
    void onlyJobsWithNoOrderQueueAndTheirWaitIsPutDownToItsName() {
        list.takes("A", 10)
                .takes("B", 5)
                .takes("C", 1)
                .job("A", "lock X", "read Y")
                .job("B", "read X", "read Y")
                .scheduled("C", "AFTER=B", "lock Z")
                .scheduled("D", "BEFORE=C", "lock Z")
                .job("N")
                .job("N");

        assertThat(list.plan(9).contention())
                .containsExactly(
                        new Contention("X", false, List.of(0), List.of(1), Duration.ofSeconds(10)),
                        new Contention("N", true, List.of(4, 5), List.of(), Duration.ZERO));
    }

    @Test
    void theEndFollowsRecordedTimesHoldsAndInitiators() {
        list.takes("A", 10)
                .takes("B", 30)
                .takes("C", 20)
                .job("A")
                .job("B")
                .scheduled("C", "AFTER=A")
                .scheduled("NEW", "AFTER=C")
                .jcl("//SCAN JOB TYPRUN=SCAN\n//S EXEC PGM=IEFBR14\n");

        Plan plan = list.plan(2);
        assertThat(plan.assumed()).isEqualTo(Duration.ofSeconds(20));
        assertThat(plan.criticalPath()).containsExactly(0, 2, 3);
        assertThat(plan.end()).isEqualTo(Duration.ofSeconds(50));
        assertThat(plan.slots()).doesNotContainKey(4);
        assertThat(list.plan(1).end()).isEqualTo(Duration.ofSeconds(80));
        assertThat(list.scheduled("B", "HOLDUNTL='+01:00'").plan(2).end()).isEqualTo(Duration.ofSeconds(3630));
    }

    @Test
    void aThousandWritersOfOneDataSetAreOneFindingAndOneQueue() {
        list.holding("X", THERE);
        for (int job = 0; job < 1000; job++) {
            list.job("J" + job, "write X");
        }

        Plan plan = list.plan(8);
        assertThat(plan.contention()).hasSize(1);
        assertThat(plan.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.jobs()).hasSize(1000);
            assertThat(finding.message()).contains("J0, J1, J2, J3, J4 and 995 more");
        });
    }

    private List<String> findings(Kind... kinds) {
        return list.plan(4).findings().stream()
                .filter(finding -> kinds.length == 0 || List.of(kinds).contains(finding.kind()))
                .map(finding -> finding.severity() + " " + finding.message())
                .toList();
    }
}
