package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The column that lets a search tell held output from ready without reading a job's files. It has each class of an
 * ended job's output in brackets, and {@code (*)} for output that its DD holds. It names classes, since the settings
 * that say which of them are held may change.
 */
final class OutputKinds {
    private static final String HELD_BY_DD = "(*)";

    private OutputKinds() {}

    /** For a job that has only its logs. */
    static String ofLogs(JobRecord job) {
        return ofClass(job.terms().messageClass());
    }

    static String read(Sql sql, JobRecord job) {
        if (!job.progress().hasStepFiles()) {
            return ofLogs(job);
        }
        Stream<String> ofSteps = PartRows.outline(sql, job.id(), SpoolFile.FIRST_STEP_FILE).stream()
                .map(Outputs.Summary::file)
                .map(file -> file.keeping().held() ? HELD_BY_DD : ofClass(file.outputClass()));
        return Stream.concat(Stream.of(ofLogs(job)), ofSteps).distinct().collect(Collectors.joining());
    }

    /** Also lets through a job that ended before there was the column. */
    static void require(Conditions where, boolean held, SpoolPolicy policy) {
        List<String> heldKinds = new ArrayList<>(List.of(HELD_BY_DD));
        policy.outputClasses().keySet().stream()
                .filter(name -> policy.outputClass(name) == SpoolPolicy.OutputClass.HOLD)
                .forEach(name -> heldKinds.add(ofClass(name)));
        String ready = "REPLACE(".repeat(heldKinds.size()) + "output_kinds" + ", ?, '')".repeat(heldKinds.size());
        where.and("(output_kinds IS NULL OR " + ready + (held ? " <> output_kinds)" : " <> '')"), heldKinds.toArray());
    }

    private static String ofClass(String name) {
        return "(" + name + ")";
    }
}
