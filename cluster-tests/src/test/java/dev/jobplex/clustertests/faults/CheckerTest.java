package dev.jobplex.clustertests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.clustertests.faults.FinalState.Outcome;
import dev.jobplex.clustertests.faults.FinalState.Remains;
import dev.jobplex.clustertests.faults.History.Acknowledged;
import dev.jobplex.clustertests.faults.History.Blow;
import dev.jobplex.clustertests.faults.History.Change;
import dev.jobplex.clustertests.faults.History.State;
import dev.jobplex.clustertests.faults.Violation.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each test writes a small history, in which an event's time is its place. */
class CheckerTest {
    private static final String CLEAN = "CC 0000";
    private static final String LEDGER = "LEDGER";
    private static final List<String> BANK = Workload.BANKS.get(0);
    private static final Balance DEBIT = new Balance(5, 0, 1);
    private static final Balance CREDIT = new Balance(0, 5, 1);

    private final List<Acknowledged> acknowledged = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final List<Blow> blows = new ArrayList<>();
    private final List<String> exits = new ArrayList<>();
    private final Map<Long, Outcome> outcomes = new HashMap<>();
    private final Map<String, List<String>> datasets = new HashMap<>();
    private Remains remains = new Remains(List.of(), Set.of("00/a"), Set.of("00/a"));

    CheckerTest() {
        Workload.accounts().forEach(account -> hold(account, Balance.OPENING.text()));
    }

    @Test
    void jobsThatTakeTurnsAreSoundAcrossATakeover() {
        long first = start(appender("A"));
        long second = submit(appender("B"));
        change(second, State.SELECTED, 0);
        changes.add(new Change(changes.size(), changes.size(), first, State.RUNNING, 2, "SYSB", 0, null));
        end(first, CLEAN, CLEAN, CLEAN);
        change(second, State.RUNNING, 0);
        end(second, CLEAN, CLEAN, CLEAN);
        hold(LEDGER, "A 1", "A 2", "B 1", "B 2");

        assertThat(broken()).isEmpty();
    }

    @Test
    void anAcknowledgedJobMustBeInTheSpool() {
        outcomes.remove(submit(idle("A")));

        assertThat(broken()).containsExactly(Rule.JOB_ENDS_ONCE);
    }

    @Test
    void aRepeatedSubmitMustNotQueueASecondJob() {
        end(start(idle("A")), CLEAN, CLEAN);
        outcomes.put(99L, new Outcome(CLEAN, List.of(CLEAN)));

        assertThat(broken()).containsExactly(Rule.JOB_ENDS_ONCE);
    }

    @Test
    void twoSubmitsMustNotGetOneJob() {
        long job = start(idle("A"));
        end(job, CLEAN, CLEAN);
        acknowledged.add(new Acknowledged(job, idle("B")));

        assertThat(broken()).containsExactly(Rule.JOB_ENDS_ONCE);
    }

    @Test
    void aJobMustEnd() {
        start(idle("A"));

        assertThat(broken()).containsExactly(Rule.JOB_ENDS_ONCE);
    }

    @Test
    void aJobMustNotEndTwice() {
        long job = start(idle("A"));
        end(job, CLEAN, CLEAN);
        end(job, CLEAN, CLEAN);

        assertThat(broken()).containsExactly(Rule.JOB_ENDS_ONCE);
    }

    @Test
    void onlyAJobThatWasCancelledMayEndSo() {
        end(submit(idle("A").toBeCancelled()), "CANCELED", "FLUSH");
        assertThat(broken()).isEmpty();

        end(submit(idle("B")), "CANCELED", "FLUSH");
        assertThat(broken()).containsExactly(Rule.JOB_ENDS_AS_EXPECTED);
    }

    @Test
    void aFullDiskExcusesOnlyTheJobsThatMetIt() {
        end(start(idle("A")), "ABEND SB37", "ABEND SB37");
        blows.add(new Blow(Fault.FULL_DISK, "", changes.size() - 1, changes.size() - 1, true));
        assertThat(broken()).isEmpty();

        end(start(idle("B")), "ABEND SB37", "ABEND SB37");
        assertThat(broken()).containsExactly(Rule.JOB_ENDS_AS_EXPECTED);
    }

    @Test
    void aFullDiskExcusesNoOtherAbend() {
        blows.add(new Blow(Fault.FULL_DISK, "", 0, 100, true));
        end(start(idle("A")), "ABEND U4090", "ABEND U4090");

        assertThat(broken()).containsExactly(Rule.JOB_ENDS_AS_EXPECTED);
    }

    @Test
    void aCleanJobMustNotSkipAStep() {
        end(start(appender("A")), CLEAN, CLEAN, "FLUSH");
        hold(LEDGER, "A 1");

        assertThat(broken()).containsExactly(Rule.JOB_ENDS_AS_EXPECTED);
    }

    @Test
    void aRecordMustBeAppendedExactlyOnceAndByAStep() {
        end(start(appender("A")), CLEAN, CLEAN, CLEAN);

        hold(LEDGER, "A 1", "A 1", "A 2");
        assertThat(broken()).containsExactly(Rule.STEP_TAKES_EFFECT_ONCE);
        hold(LEDGER, "A 1");
        assertThat(broken()).containsExactly(Rule.STEP_TAKES_EFFECT_ONCE);
        hold(LEDGER, "A 1", "A 2", "Z 1");
        assertThat(broken()).containsExactly(Rule.STEP_TAKES_EFFECT_ONCE);
    }

    @Test
    void aCancelledStepMayHaveWrittenAndAFlushedOneMayNot() {
        end(start(appender("A").toBeCancelled()), "ABEND S222", "ABEND S222", "FLUSH");
        assertThat(broken()).isEmpty();

        hold(LEDGER, "A 1");
        assertThat(broken()).isEmpty();
        hold(LEDGER, "A 1", "A 2");
        assertThat(broken()).containsExactly(Rule.STEP_TAKES_EFFECT_ONCE);
    }

    @Test
    void aStepThatHasEndedMustStayEnded() {
        long job = start(idle("A"));
        change(job, State.RUNNING, 1);
        change(job, State.RUNNING, 0);
        end(job, CLEAN, CLEAN);

        assertThat(broken()).containsExactly(Rule.STEP_TAKES_EFFECT_ONCE);
    }

    @Test
    void aGenerationMustBeMadeOnceAndRollOff() {
        for (String key : List.of("A", "B", "C", "D")) {
            end(start(Workload.writer(key, key, "G", Steps.newGeneration("G", key))), CLEAN, CLEAN);
        }
        hold("G.G0002V00", "B");
        hold("G.G0003V00", "C");
        hold("G.G0004V00", "D");
        assertThat(broken()).isEmpty();

        hold("G.G0001V00", "A");
        assertThat(broken()).containsExactly(Rule.STEP_TAKES_EFFECT_ONCE);
        datasets.keySet().removeAll(Set.of("G.G0001V00", "G.G0002V00"));
        hold("G.G0005V00", "D");
        assertThat(broken()).containsOnly(Rule.STEP_TAKES_EFFECT_ONCE);
    }

    @Test
    void writersMustNotOverlapEvenIfTheDataIsRight() {
        long first = start(appender("A"));
        end(start(appender("B")), CLEAN, CLEAN, CLEAN);
        end(first, CLEAN, CLEAN, CLEAN);
        hold(LEDGER, "A 1", "A 2", "B 1", "B 2");

        assertThat(broken()).containsExactly(Rule.CONFLICTING_JOBS_NEVER_OVERLAP);
    }

    @Test
    void noRecordMayFallBetweenAnotherJobsTwo() {
        end(start(appender("A")), CLEAN, CLEAN, CLEAN);
        end(start(appender("B")), CLEAN, CLEAN, CLEAN);
        hold(LEDGER, "A 1", "B 1", "B 2", "A 2");

        assertThat(broken()).containsExactly(Rule.CONFLICTING_JOBS_NEVER_OVERLAP);
    }

    @Test
    void namesakesMustNotOverlap() {
        long first = start(idle("SAME"));
        end(start(idle("SAME")), CLEAN, CLEAN);
        end(first, CLEAN, CLEAN);

        assertThat(broken()).containsExactly(Rule.CONFLICTING_JOBS_NEVER_OVERLAP);
    }

    @Test
    void readersMayOverlapEachOther() {
        long first = start(sharer("A"));
        end(start(sharer("B")), CLEAN, CLEAN);
        end(first, CLEAN, CLEAN);

        assertThat(broken()).isEmpty();
    }

    @Test
    void aWriterMustWaitForTheLastReaderToEnd() {
        long slow = start(sharer("A"));
        end(start(sharer("B")), CLEAN, CLEAN);
        end(start(Workload.writer("C", "C", LEDGER, Steps.idle("ONLY"))), CLEAN, CLEAN);
        end(slow, CLEAN, CLEAN);

        assertThat(broken()).containsExactly(Rule.CONFLICTING_JOBS_NEVER_OVERLAP);
    }

    @Test
    void aReaderMustWaitForAWriter() {
        long writer = start(Workload.writer("A", "A", LEDGER, Steps.idle("ONLY")));
        end(start(sharer("B")), CLEAN, CLEAN);
        end(writer, CLEAN, CLEAN);

        assertThat(broken()).containsExactly(Rule.CONFLICTING_JOBS_NEVER_OVERLAP);
    }

    @Test
    void anAccountMustShowEachPostingOnce() {
        transfer();
        assertThat(broken()).isEmpty();

        hold(BANK.get(0), Balance.OPENING.plus(DEBIT).plus(DEBIT).text());
        assertThat(broken()).containsExactly(Rule.TOTALS_HOLD);
        hold(BANK.get(0), Balance.OPENING.text());
        assertThat(broken()).containsExactly(Rule.TOTALS_HOLD);
    }

    @Test
    void aReaderMustNotSeeHalfATransfer() {
        transfer();
        List<Plan.Step> steps = List.of(Steps.finishAudit(BANK, "AUDIT"));
        end(start(new Plan("R", "R", Set.of("AUDIT"), Set.copyOf(BANK), steps, null, false)), CLEAN, CLEAN);
        Balance opening = new Balance(0, BANK.size() * Balance.OPENING.credits(), 0);

        hold("AUDIT", opening.plus(DEBIT).plus(CREDIT).text());
        assertThat(broken()).isEmpty();
        hold("AUDIT", opening.plus(DEBIT).text());
        assertThat(broken()).containsExactly(Rule.TOTALS_HOLD);
    }

    @Test
    void nothingMayBeLeftOverOrMissing() {
        remains = new Remains(List.of("1/q"), Set.of("00/a", "work/b"), Set.of("00/a", "00/c"));

        assertThat(broken()).containsExactly(Rule.NO_LOCK_LEAKS, Rule.NO_FILE_LEAKS, Rule.NO_FILE_IS_LOST);
    }

    @Test
    void aMemberMustNotExitOfItsOwnAccord() {
        exits.add("SYSA exited with 1");

        assertThat(broken()).containsExactly(Rule.NO_PROCESS_GIVES_UP);
    }

    private void transfer() {
        List<Plan.Step> steps = List.of(Steps.post("D", BANK.get(0), DEBIT), Steps.post("C", BANK.get(1), CREDIT));
        end(
                start(new Plan("T", "T", Set.copyOf(BANK.subList(0, 2)), Set.of(), steps, null, false)),
                CLEAN,
                CLEAN,
                CLEAN);
        hold(BANK.get(0), Balance.OPENING.plus(DEBIT).text());
        hold(BANK.get(1), Balance.OPENING.plus(CREDIT).text());
    }

    private static Plan appender(String key) {
        return Workload.writer(
                key, key, LEDGER, Steps.append("ONE", LEDGER, key + " 1"), Steps.append("TWO", LEDGER, key + " 2"));
    }

    private static Plan idle(String name) {
        return new Plan(name, name, Set.of(), Set.of(), List.of(Steps.idle("ONLY")), null, false);
    }

    private static Plan sharer(String name) {
        return new Plan(name, name, Set.of(), Set.of(LEDGER), List.of(Steps.idle("ONLY")), null, false);
    }

    private long submit(Plan plan) {
        long job = acknowledged.size() + 1L;
        acknowledged.add(new Acknowledged(job, plan));
        outcomes.put(job, new Outcome(null, List.of()));
        change(job, State.QUEUED, 0);
        return job;
    }

    private long start(Plan plan) {
        long job = submit(plan);
        change(job, State.SELECTED, 0);
        change(job, State.RUNNING, 0);
        return job;
    }

    private void end(long job, String retcode, String... completions) {
        change(job, State.ENDED, completions.length);
        outcomes.put(job, new Outcome(retcode, List.of(completions)));
    }

    private void change(long job, State state, int stepsEnded) {
        changes.add(new Change(changes.size(), changes.size(), job, state, 1, "SYSA", stepsEnded, null));
    }

    private void hold(String dataset, String... records) {
        datasets.put(dataset, List.of(records));
    }

    private List<Rule> broken() {
        return Checker.check(
                        new History(acknowledged, changes, blows, exits), new FinalState(outcomes, datasets, remains))
                .stream()
                .map(Violation::rule)
                .toList();
    }
}
