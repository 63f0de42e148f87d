package dev.jobplex.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.jcl.model.JobGroup;
import dev.jobplex.member.api.GroupInfo;
import dev.jobplex.member.api.GroupInfo.Dependency;
import dev.jobplex.member.api.GroupInfo.JobState;
import dev.jobplex.member.api.GroupOutline;
import dev.jobplex.member.api.JobInfo;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class GroupPanelTest {
    private final MemorySite site = new MemorySite();

    private static GroupInfo.Job job(int number, String name, JobState state) {
        @Nullable String id = state == JobState.MISSING ? null : MemorySite.id(number);
        return new GroupInfo.Job(
                name, id, null, state, state == JobState.COMPLETE ? "CC 0000" : null, null, null, null);
    }

    private static GroupInfo group(List<GroupInfo.Job> jobs, List<Dependency> dependencies) {
        return new GroupInfo(
                "JOB00010",
                "NIGHT",
                "ALICE",
                GroupInfo.State.ACTIVE,
                null,
                null,
                JobGroup.OnError.STOP,
                MemorySite.NOW,
                null,
                null,
                Map.of(JobState.PENDING, jobs.size()),
                new GroupInfo.Graph(jobs, dependencies, List.of()));
    }

    private void night(JobState post) {
        site.groups.clear();
        site.groups.add(group(
                List.of(
                        job(11, "REPORT", JobState.PENDING),
                        job(12, "EXTRACT", JobState.COMPLETE),
                        job(13, "REPAIR", JobState.FLUSHED),
                        job(14, "SORT", JobState.COMPLETE),
                        job(15, "POST", post),
                        job(16, "RATES", JobState.MISSING)),
                List.of(
                        new Dependency("EXTRACT", "REPAIR", "(RC>4)", JobGroup.Action.FLUSH),
                        new Dependency("EXTRACT", "SORT", "", JobGroup.Action.SATISFY),
                        new Dependency("EXTRACT", "RATES", "", JobGroup.Action.SATISFY),
                        new Dependency("SORT", "POST", "", JobGroup.Action.SATISFY),
                        new Dependency("POST", "REPORT", "", null),
                        new Dependency("RATES", "REPORT", "", null))));
    }

    @Test
    void aGroupIsDrawnAsATreeThatFollowsItsJobsAndActsOnThem() {
        night(JobState.READY);
        Operator operator = new Operator(site).enter("JG").enter("1 H").enter("1 S");
        night(JobState.HELD);

        assertThat(operator.linger().body().stream().limit(7).map(String::stripTrailing))
                .containsExactly(
                        "    NP  JOBNAME      JobID    State    Status            After                 >",
                        "  1     EXTRACT      JOB00012 COMPLETE CC 0000",
                        "  2     ├─REPAIR     JOB00013 FLUSHED                    EXTRACT(RC>4):FLUSH",
                        "  3     ├─SORT       JOB00014 COMPLETE CC 0000           EXTRACT",
                        "  4     │ POST       JOB00015 HELD                       SORT",
                        "  5     └─RATES               MISSING  needs its submit  EXTRACT",
                        "  6       REPORT     JOB00011 PENDING  needs POST, RATES POST, RATES");
        assertThat(operator.enter("4 A").enter("5 C").sees()).contains("RATES has not been submitted");
        assertThat(site.issued).containsExactly("$H G10", "$A JOB00015");
    }

    @Test
    void theBlockerIsPointedAtInTheGraphThatHasIt() {
        night(JobState.RUNNING);
        site.put(15, "POST", JobInfo.State.RUNNING);
        site.put(20, "OUTSIDE", JobInfo.State.WAITING);
        site.block(20, 15);
        Operator operator = new Operator(site).enter("JG").enter("1 S").press(Key.Kind.BLOCKER);

        assertThat(operator.cursorLine()).contains("│ POST");
    }

    @Test
    void aLongLadderNeedsNeitherADeepStackNorAWideScreen() {
        int size = 10_000;
        List<GroupOutline.Row> rows = GroupOutline.of(group(
                IntStream.range(0, size)
                        .mapToObj(i -> job(i + 1, "J" + i, JobState.PENDING))
                        .toList(),
                IntStream.range(1, size)
                        .mapToObj(i -> new Dependency("J" + (i - 1) / 2 * 2, "J" + i, "", null))
                        .toList()));

        assertThat(rows).hasSize(size).allMatch(row -> row.branch().length() <= 18);
        assertThat(rows.get(size - 1).level()).isEqualTo(size / 2 + 1);
    }
}
