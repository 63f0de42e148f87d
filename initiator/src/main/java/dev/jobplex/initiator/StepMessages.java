package dev.jobplex.initiator;

import static dev.jobplex.spool.JobLog.padded;

import dev.jobplex.catalog.Temporaries;
import dev.jobplex.jcl.model.Decision;
import dev.jobplex.jcl.model.Step;
import dev.jobplex.jcl.model.StepEnd;
import dev.jobplex.programs.Abend;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** The lines of the job log that concern steps, in z/OS's words. */
final class StepMessages {
    static final String TABLE_HEADING = "-JOBNAME  STEPNAME PROCSTEP    RC      CPU  ELAPSED";

    private static final Pattern BEFORE_TWO_DIGITS = Pattern.compile("CC 0{0,2}");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyDDD.HHmm", Locale.ROOT);

    private StepMessages() {}

    /** Inside a procedure, z/OS names the procedure step first. */
    static String place(JobRecord job, Step step) {
        String procStep = step.procStep() == null || step.procStep().isEmpty() ? "" : " " + step.procStep();
        return job.name() + procStep + (step.jobStep().isEmpty() ? "" : " " + step.jobStep());
    }

    /** A temporary data set is shown as it was coded. */
    static String datasetName(String catalogName) {
        return Temporaries.isTemporary(catalogName)
                ? "&&" + catalogName.substring(catalogName.indexOf('.') + 1)
                : catalogName;
    }

    static String spoolName(JobRecord job, String ddName) {
        return job.owner() + "." + job.name() + "." + job.id() + "." + ddName;
    }

    static String disposition(String name, String done) {
        return "IEF285I   " + padded(name, 44) + " " + done;
    }

    static void bypassed(JobLog log, JobRecord job, Step step, Decision.Bypass why) {
        String notRun = place(job, step) + " - STEP WAS NOT RUN BECAUSE OF ";
        switch (why.reason()) {
            case COND, JOB_COND -> log.system("IEF202I " + notRun + "CONDITION CODES");
            case ONLY -> log.system("IEF202I " + notRun + "COND = ONLY");
            case IF -> log.system("IEF206I " + notRun + "CONDITIONAL EXPRESSION ON STATEMENT " + why.statement());
            case BEFORE_RESTART -> log.system("JPX011I " + notRun + "A RESTART AT A LATER STEP");
            case ABEND -> {}
        }
        notExecuted(log, job, step);
    }

    static void notExecuted(JobLog log, JobRecord job, Step step) {
        log.system("IEF272I " + place(job, step) + " - STEP WAS NOT EXECUTED.");
        log.message(row(job, step, "FLUSH", Duration.ZERO, Duration.ZERO));
    }

    static void returned(JobLog log, JobRecord job, Step step, StepEnd.Returned end) {
        log.system("IEF142I " + place(job, step) + " - STEP WAS EXECUTED - COND CODE "
                + end.retcode().substring("CC ".length()));
    }

    static void abended(JobLog log, JobRecord job, Step step, Abend abend) {
        boolean system = abend.code().startsWith("S");
        String systemCode = system ? abend.code() : "S000";
        String userCode = system ? "U0000" : abend.code();
        String reason = "REASON=" + HexFormat.of().withUpperCase().toHexDigits(abend.reason());
        String.valueOf(abend.getMessage()).lines().forEach(log::both);
        log.message("IEF450I " + place(job, step) + " - ABEND=" + systemCode + " " + userCode + " " + reason);
        log.system("IEF472I " + place(job, step) + " - COMPLETION CODE - SYSTEM=" + systemCode.substring(1) + " USER="
                + userCode.substring(1) + " " + reason);
    }

    static void accounted(
            JobLog log, JobRecord job, Step step, StepEnd end, LocalDateTime start, Duration cpu, Duration elapsed) {
        String name = padded(Objects.requireNonNullElse(step.procStep(), step.jobStep()), 8);
        log.system("IEF373I STEP/" + name + "/START " + STAMP.format(start));
        log.system("IEF032I STEP/" + name + "/STOP  " + STAMP.format(start.plus(elapsed)) + " CPU " + seconds(cpu)
                + " SEC");
        String code = end instanceof StepEnd.Abended abended
                ? "*" + abended.code()
                : BEFORE_TWO_DIGITS.matcher(end.retcode()).replaceFirst("");
        log.message(row(job, step, code, cpu, elapsed));
    }

    private static String row(JobRecord job, Step step, String code, Duration cpu, Duration elapsed) {
        return "-" + padded(job.name(), 9) + padded(step.jobStep(), 9)
                + padded(Objects.requireNonNullElse(step.procStep(), ""), 8) + right(code, 6) + right(seconds(cpu), 9)
                + right(seconds(elapsed), 9);
    }

    private static String seconds(Duration time) {
        return time.toSeconds() + "."
                + Integer.toString(100 + time.toMillisPart() / 10).substring(1);
    }

    private static String right(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }
}
