package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Remembers the stretches of the queue in which this member can take no job, so that selection need not pass over
 * thousands each time: namesakes of a job that does not end, a class that is held, or jobs for another member.
 *
 * <p>A stretch counts only while the names and classes that closed it are passed over. It is forgotten when this member
 * puts a job in it. A job that another member puts there is seen when the stretch lapses.
 */
final class Crowds {

    private static final int SMALLEST = 64;
    private static final int FIRST_READ = 2 * SMALLEST;
    private static final int LARGEST = 1000;
    private static final Duration BETWEEN_SURVEYS = Duration.ofMillis(250);

    /** @param offered whether its affinity and environment let the job run here */
    private record Queued(int rank, long number, String name, String jobClass, boolean offered) {}

    private record Crowd(QueueSpan span, Set<String> names, Set<String> classes, long seen) {

        boolean holds(Selection.Passed passed) {
            return passed.names().containsAll(names) && passed.classes().containsAll(classes);
        }
    }

    /** What is known of one class's jobs, or of all in one order. */
    private static final class Line {
        private final List<Crowd> crowds = new ArrayList<>();
        private long nextSurvey = System.nanoTime();
        private Set<String> environments = Set.of();

        /** When jobs had last aged before the crowds were read. */
        private Instant aged = Instant.EPOCH;
    }

    private final Map<Optional<String>, Line> lines = new HashMap<>();

    /** Call it after the commit that has put a job in the queue or changed it there, and before waking initiators. */
    synchronized void entered(JobId job) {
        for (Line line : lines.values()) {
            line.crowds.removeIf(crowd -> crowd.span().first() <= job.number()
                    && job.number() <= crowd.span().last());
        }
    }

    /** The parts of the queue that may have a job to take, in order. */
    synchronized List<QueueSpan> gaps(Sql sql, QueueQuery query, Selection.Passed passed, Duration lapse) {
        Line line = lines.computeIfAbsent(Optional.ofNullable(query.jobClass()), unknown -> new Line());
        if (!line.environments.equals(query.offer().environments())) {
            line.environments = query.offer().environments();
            line.crowds.clear();
        }
        long now = System.nanoTime();
        if (now - line.nextSurvey >= 0) {
            line.crowds.removeIf(crowd -> now - crowd.seen() > lapse.toNanos());
            survey(sql, line, query, passed);
            line.nextSurvey = System.nanoTime() + BETWEEN_SURVEYS.toNanos();
        }
        return gaps(line, passed);
    }

    private static List<QueueSpan> gaps(Line line, Selection.Passed passed) {
        List<QueueSpan> closed = new ArrayList<>();
        for (Crowd crowd : line.crowds) {
            if (crowd.holds(passed)) {
                closed.add(crowd.span());
            }
        }
        return QueueSpan.around(closed);
    }

    /** Reads on from the head of the queue for as long as it finds crowds. */
    private static void survey(Sql sql, Line line, QueueQuery query, Selection.Passed passed) {
        if (line.crowds.isEmpty() && read(sql, query, QueueSpan.ALL, SMALLEST).size() < SMALLEST) {
            return;
        }
        Instant aged = Upkeep.lastAged(sql);
        if (!aged.equals(line.aged)) {
            // Aging moves jobs from rank to rank.
            line.crowds.clear();
            line.aged = aged;
        }
        Deque<QueueSpan> gaps = new ArrayDeque<>(gaps(line, passed));
        int limit = FIRST_READ;
        while (!gaps.isEmpty()) {
            QueueSpan gap = gaps.removeFirst();
            List<Queued> jobs = read(sql, query, gap, limit);
            List<Crowd> found = crowdsAmong(jobs, gap, passed);
            found.forEach(crowd -> line.crowds.removeIf(old -> old.span().overlaps(crowd.span())));
            line.crowds.addAll(found);
            line.crowds.sort(Comparator.comparing(Crowd::span, QueueSpan.ORDER));
            if (jobs.size() == limit) {
                if (found.isEmpty()) {
                    return;
                }
                Queued last = jobs.get(limit - 1);
                List<QueueSpan> rest = gap.after(last.rank(), last.number());
                for (int i = rest.size() - 1; i >= 0; i--) {
                    gaps.addFirst(rest.get(i));
                }
                limit = LARGEST;
            }
        }
    }

    private static List<Queued> read(Sql sql, QueueQuery query, QueueSpan span, int limit) {
        return query.list(
                sql,
                span,
                limit,
                row -> new Queued(
                        row.getInt(1), row.getLong(2), row.getString(3), row.getString(4), row.getBoolean(5)));
    }

    private static List<Crowd> crowdsAmong(List<Queued> jobs, QueueSpan gap, Selection.Passed passed) {
        // A name that only one job has is about to be claimed or freed, and would spoil its crowd.
        Map<String, Long> namesakes = jobs.stream().collect(Collectors.groupingBy(Queued::name, Collectors.counting()));
        List<Crowd> crowds = new ArrayList<>();
        int start = 0;
        while (start < jobs.size()) {
            int rank = jobs.get(start).rank();
            Set<String> names = new HashSet<>();
            Set<String> classes = new HashSet<>();
            int end = start;
            for (; end < jobs.size() && jobs.get(end).rank() == rank; end++) {
                Queued job = jobs.get(end);
                if (!job.offered()) {
                    continue;
                }
                if (passed.classes().contains(job.jobClass())) {
                    classes.add(job.jobClass());
                } else if (passed.names().contains(job.name()) && namesakes.getOrDefault(job.name(), 0L) > 1) {
                    names.add(job.name());
                } else {
                    break;
                }
            }
            if (end - start >= SMALLEST) {
                boolean follows = start > 0 && jobs.get(start - 1).rank() == rank;
                long first = follows ? jobs.get(start - 1).number() + 1 : gap.first();
                var span = new QueueSpan(rank, rank, first, jobs.get(end - 1).number());
                crowds.add(new Crowd(span, names, classes, System.nanoTime()));
            }
            start = Math.max(end, start + 1);
        }
        return crowds;
    }
}
