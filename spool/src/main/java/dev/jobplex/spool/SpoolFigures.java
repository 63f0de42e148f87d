package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Figures for the operator's displays. Each takes the one owner whose jobs count, or null for all. */
public final class SpoolFigures {

    private static final int LARGEST_KEPT = 10;
    private static final int JOBS_AT_ONCE = 1000;
    private static final int MOST_CLASSES = 10_000;

    /** A job's input and committed output. */
    public record Size(JobId job, long bytes) {}

    /** What all jobs hold, and the largest of them in falling order. */
    public record Usage(long jobs, long bytes, List<Size> largest) {

        private Usage with(List<Size> more) {
            return new Usage(
                    jobs + more.size(),
                    bytes + more.stream().mapToLong(Size::bytes).sum(),
                    Stream.concat(largest.stream(), more.stream())
                            .sorted(Comparator.comparingLong(Size::bytes)
                                    .reversed()
                                    .thenComparing(Size::job))
                            .limit(LARGEST_KEPT)
                            .toList());
        }
    }

    private SpoolFigures() {}

    /** The classes that jobs have. */
    public static List<String> classes(Sql sql, @Nullable String owner) {
        List<String> classes = new ArrayList<>(JobNumbers.values(sql, "job_class", "", MOST_CLASSES));
        classes.removeIf(jobClass -> {
            JobNumbers numbers = of(sql, owner);
            numbers.requireAmong("job_class", List.of(jobClass));
            return numbers.page(null, 1).isEmpty();
        });
        return classes;
    }

    /** Reads every job's parts, a page of jobs at a time. */
    public static Usage usage(Store store, @Nullable String owner) {
        Usage usage = new Usage(0, 0, List.of());
        List<Long> page = page(store, owner, 0);
        while (!page.isEmpty()) {
            List<Long> numbers = page;
            usage = usage.with(store.read(
                    sql -> numbers.stream().map(number -> size(sql, number)).toList()));
            page = page(store, owner, page.get(page.size() - 1) + 1);
        }
        return usage;
    }

    private static List<Long> page(Store store, @Nullable String owner, long first) {
        return store.read(sql -> of(sql, owner).page(first, JOBS_AT_ONCE));
    }

    private static JobNumbers of(Sql sql, @Nullable String owner) {
        var numbers = new JobNumbers(sql, new Conditions(), false);
        if (owner != null) {
            numbers.requireAmong("owner", List.of(owner));
        }
        return numbers;
    }

    private static Size size(Sql sql, long job) {
        return sql.one(
                        "SELECT SUM(bytes) FROM spool_part WHERE job_number = ?",
                        row -> new Size(new JobId(job), row.getLong(1)),
                        job)
                .orElseThrow();
    }
}
