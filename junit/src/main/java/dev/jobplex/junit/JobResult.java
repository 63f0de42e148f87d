package dev.jobplex.junit;

import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.SpoolFile;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import org.opentest4j.AssertionFailedError;

/** A job that has ended. Its output can be read for as long as its member runs. */
public final class JobResult {
    private final TemporarySite site;
    private final JobInfo job;

    JobResult(TemporarySite site, JobInfo job) {
        this.site = site;
        this.job = job;
    }

    public String id() {
        return job.jobid();
    }

    public String name() {
        return job.jobname();
    }

    /** CC nnnn, ABEND Sxxx, ABEND Unnnn, JCL ERROR, CANCELED or FLUSHED; ENDED for a job that was only scanned. */
    public String retcode() {
        return Objects.requireNonNullElse(job.retcode(), job.state().name());
    }

    /** The errors and warnings about its JCL. */
    public List<String> diagnostics() {
        return job.diagnostics();
    }

    /** In order, with those that did not run. */
    public List<StepResult> steps() {
        return job.steps().stream()
                .map(step -> new StepResult(
                        step.name(), step.program(), Objects.requireNonNullElse(step.completion(), "FLUSH")))
                .toList();
    }

    /**
     * The step named STEP, or STEP.PROCSTEP.
     *
     * @throws AssertionError unless exactly one step has the name
     */
    public StepResult step(String name) {
        List<StepResult> found =
                steps().stream().filter(step -> step.name().equals(name)).toList();
        if (found.size() != 1) {
            throw new AssertionError(name() + " has " + (found.isEmpty() ? "no step " : "several steps named ") + name
                    + "\n" + report());
        }
        return found.get(0);
    }

    /**
     * The lines of a spool file, as {@code jobplex output} gives them. Files of one name follow each other.
     *
     * @param name STEP/DD, STEP.PROCSTEP/DD, JESMSGLG, JESJCL or JESYSMSG
     * @throws AssertionError if there is no such file
     */
    public List<String> sysout(String name) {
        List<SpoolFile> files = site.call(id(), desk -> desk.jobs().outputs(id()));
        List<String> names = files.stream().map(SpoolFile::label).toList();
        if (!names.contains(name)) {
            throw new AssertionError(
                    name() + " has no output " + name + ", only " + String.join(", ", names) + "\n" + report());
        }
        return site.call(name, desk -> {
            var text = new ByteArrayOutputStream();
            for (SpoolFile file : files) {
                if (file.label().equals(name)) {
                    desk.jobs().copyOutput(id(), file.id(), null, 0, text);
                }
            }
            return Dataset.lines(text);
        });
    }

    /** Fails with the job's steps, its messages, and the output of the steps that went wrong. */
    public JobResult assertRetcode(String expected) {
        return expect(name(), expected, retcode());
    }

    /** As {@link #assertRetcode}, for one step's {@link StepResult#completion}. */
    public JobResult assertStep(String name, String expected) {
        return expect("step " + name, expected, step(name).completion());
    }

    private JobResult expect(String subject, String expected, String actual) {
        if (!actual.equals(expected)) {
            throw new AssertionFailedError(
                    subject + " ended with " + actual + ", not " + expected + "\n" + report(), expected, actual);
        }
        return this;
    }

    private String report() {
        return new JobReport(site, job).full();
    }

    /** The job and its steps, a line each. */
    @Override
    public String toString() {
        return new JobReport(site, job).summary();
    }
}
