package dev.jobplex.spool;

import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.StepEnd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a job needs in order to go on from its last commit. Stored as JSON.
 *
 * @param firstStep the index of the step at which this run starts
 * @param started set from a step's start until its commit
 * @param halt why no further step may run
 * @param timeLeft what the last step left of its TIME, for a step with TIME=0; null for no limit
 * @param nextFile the number of the next spool file
 */
public record Progress(
        List<StepRecord> steps,
        int firstStep,
        @Nullable Started started,
        @Nullable Halt halt,
        @Nullable Duration timeLeft,
        int nextFile,
        DatasetMemory datasets) {

    /** A step in flight, and how often it has been started. */
    public record Started(boolean rerunnable, int times) {}

    public enum Halt {
        ALLOCATION_FAILED,
        JOB_TIME_USED
    }

    static Progress of(@Nullable Job job) {
        List<StepRecord> steps = job == null
                ? List.of()
                : job.steps().stream()
                        .map(step ->
                                StepRecord.pending(step.name(), step.program().name()))
                        .toList();
        return fresh(steps, job == null ? 0 : job.firstStep(), SpoolFile.FIRST_STEP_FILE);
    }

    private static Progress fresh(List<StepRecord> steps, int firstStep, int nextFile) {
        return new Progress(steps, firstStep, null, null, null, nextFile, DatasetMemory.EMPTY);
    }

    /** The start of another run, whose output follows this one's. */
    Progress again(int from) {
        return fresh(
                steps.stream()
                        .map(step -> StepRecord.pending(step.name(), step.program()))
                        .toList(),
                from,
                nextFile);
    }

    /** How each step so far ended. */
    public List<StepEnd> ends() {
        return steps.stream()
                .map(StepRecord::completion)
                .filter(Objects::nonNull)
                .map(StepEnd::parse)
                .toList();
    }

    /** The index of the first step that has not ended, or the number of steps. */
    public int next() {
        return (int) steps.stream().filter(step -> step.completion() != null).count();
    }

    public boolean isFinished() {
        return next() == steps.size();
    }

    /** Whether a step of any run has been given a spool file. */
    boolean hasStepFiles() {
        return nextFile > SpoolFile.FIRST_STEP_FILE;
    }

    public Duration cpu() {
        return steps.stream().map(StepRecord::cpu).reduce(Duration.ZERO, Duration::plus);
    }

    public Progress starting(boolean rerunnable) {
        Started now = new Started(rerunnable, started == null ? 1 : started.times() + 1);
        return new Progress(steps, firstStep, now, halt, timeLeft, nextFile, datasets);
    }

    /** The operator has allowed the interrupted step to run again. */
    public Progress notStarted() {
        return new Progress(steps, firstStep, null, halt, timeLeft, nextFile, datasets);
    }

    public Progress flushed() {
        return ended(StepEnd.FLUSHED, Duration.ZERO, Duration.ZERO);
    }

    /** Ends the next step. */
    public Progress ended(StepEnd end, Duration cpu, Duration elapsed) {
        List<StepRecord> after = new ArrayList<>(steps);
        after.set(next(), steps.get(next()).ended(end, cpu, elapsed));
        return new Progress(List.copyOf(after), firstStep, null, halt, timeLeft, nextFile, datasets);
    }

    /** What a step hands on to the next. */
    public Progress leaving(@Nullable Duration time, int file, DatasetMemory memory) {
        return new Progress(steps, firstStep, started, halt, time, file, memory);
    }

    /** Notes which locks the job was not given, so that whoever takes it over asks for the same. */
    public Progress limitedTo(Map<String, DatasetMemory.LockLimit> limits) {
        return leaving(timeLeft, nextFile, datasets.limitedTo(limits));
    }

    public Progress halted(Halt why) {
        return new Progress(steps, firstStep, started, why, timeLeft, nextFile, datasets);
    }

    Progress restFlushed() {
        Progress progress = this;
        while (!progress.isFinished()) {
            progress = progress.flushed();
        }
        return progress;
    }
}
