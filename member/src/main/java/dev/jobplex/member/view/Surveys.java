package dev.jobplex.member.view;

import dev.jobplex.initiator.Services;
import dev.jobplex.member.JobInfos;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.Summary;
import dev.jobplex.spool.JobFigures;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.SpoolFigures;
import java.io.File;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counts that take a look at many jobs, shared by all who ask. Each is of one owner's jobs, or with null of all. */
public final class Surveys {
    private static final Duration RECENT = Duration.ofDays(1);

    /** So many jobs take a noticeable time to count. */
    private static final int MANY = 5000;

    private record Ended(long jobs, long failed) {}

    private record Unended(List<JobFigures.Count> counts) {

        boolean areMany() {
            return counts.stream().mapToLong(JobFigures.Count::jobs).sum() >= MANY;
        }
    }

    private final Services services;
    private final Metrics metrics;
    private final JobFigures figures;
    private final Memo<Optional<String>, Unended> unended;
    private final Memo<Optional<String>, Ended> ended;
    private final Memo<Optional<String>, SpoolFigures.Usage> usage;

    /** Each memo has at most one renewal waiting for each key. The thread ends when idle. */
    private final Executor renewals =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                var thread = new Thread(task, "job-counts");
                thread.setDaemon(true);
                return thread;
            });

    public Surveys(Services services, Metrics metrics) {
        this.services = services;
        this.metrics = metrics;
        figures = new JobFigures(services.store());
        unended = memo(owner -> new Unended(figures.unended(owner.orElse(null))), Unended::areMany);
        ended = memo(
                owner -> new Ended(
                        figures.ended(owner.orElse(null)),
                        figures.failedSince(services.clock().instant().minus(RECENT), owner.orElse(null))),
                over -> over.jobs() >= MANY);
        usage = memo(owner -> SpoolFigures.usage(services.store(), owner.orElse(null)), used -> used.jobs() >= MANY);
    }

    private <V> Memo<Optional<String>, V> memo(Function<Optional<String>, V> finder, Predicate<V> isLarge) {
        return new Memo<>(finder, isLarge, renewals, System::nanoTime);
    }

    /** The jobs that members have are always counted afresh. */
    public List<JobFigures.Count> unended(@Nullable String onlyOf) {
        Unended found = unended.get(Optional.ofNullable(onlyOf));
        return found.areMany()
                ? Stream.concat(
                                found.counts().stream()
                                        .filter(count -> !count.state().isDispatched()),
                                figures.inHand(onlyOf).stream())
                        .toList()
                : found.counts();
    }

    public long ended(@Nullable String onlyOf) {
        return ended.get(Optional.ofNullable(onlyOf)).jobs();
    }

    public SpoolFigures.Usage usage(@Nullable String onlyOf) {
        return usage.get(Optional.ofNullable(onlyOf));
    }

    Services services() {
        return services;
    }

    Metrics metrics() {
        return metrics;
    }

    Summary summary(@Nullable String onlyOf) {
        List<JobFigures.Count> counts = unended(onlyOf);
        Ended over = ended.get(Optional.ofNullable(onlyOf));
        Map<JobInfo.State, Long> jobs = byState(counts);
        jobs.put(JobInfo.State.ENDED, over.jobs());
        List<Summary.Queue> classes = new ArrayList<>();
        counts.stream()
                .filter(count -> !count.gated())
                .collect(Collectors.groupingBy(JobFigures.Count::jobClass, TreeMap::new, Collectors.toList()))
                .forEach((name, ofClass) ->
                        classes.add(new Summary.Queue(name, byState(ofClass), oldestQueued(ofClass))));
        File disk = services.data().root().toFile();
        return new Summary(
                services.clock().instant(),
                jobs,
                over.failed(),
                classes,
                new Summary.Space(
                        disk.getTotalSpace(),
                        disk.getUsableSpace(),
                        !services.data().hasSpace()));
    }

    /** Every state but ENDED is there, if only with 0. */
    private static Map<JobInfo.State, Long> byState(List<JobFigures.Count> counts) {
        Map<JobInfo.State, Long> jobs = new EnumMap<>(JobInfo.State.class);
        EnumSet.complementOf(EnumSet.of(JobInfo.State.ENDED)).forEach(state -> jobs.put(state, 0L));
        counts.forEach(count -> jobs.merge(JobInfos.state(count.state()), count.jobs(), Long::sum));
        return jobs;
    }

    private static @Nullable Instant oldestQueued(List<JobFigures.Count> counts) {
        return counts.stream()
                .filter(count -> count.state() == JobState.QUEUED)
                .map(JobFigures.Count::oldest)
                .findFirst()
                .orElse(null);
    }
}
