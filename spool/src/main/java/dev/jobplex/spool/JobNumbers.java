package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the numbers of a page of jobs at a cost that follows the page, not the spool. An index has the jobs of each
 * state, name, owner and class in the order of their numbers. It merges those of the values that a filter allows, and of
 * several filters follows the one that the fewest jobs pass. Neither database's planner does that.
 */
final class JobNumbers {

    /** A pattern with more is met by so many jobs that reading them all soon fills a page. */
    private static final int MOST_VALUES = 200;

    private static final int SMALLEST_READ = 8;
    private static final int LARGEST_READ = 2000;

    /** So many values, as all the states are, are read in one statement. It misses no job that moves between them. */
    private static final int READ_TOGETHER = JobState.values().length;

    /** The values of one column that a filter allows. */
    private record Filter(String column, Collection<String> values) {}

    private final Sql sql;
    private final Conditions where;
    private final boolean newestFirst;
    private final List<Filter> filters = new ArrayList<>();

    /** @param where conditions that no index serves */
    JobNumbers(Sql sql, Conditions where, boolean newestFirst) {
        this.sql = sql;
        this.where = where;
        this.newestFirst = newestFirst;
    }

    void requireAmong(String column, Collection<String> values) {
        where.andAmong(
                Conditions.unindexed(column),
                values.stream().map(Conditions::asUnindexed).toList());
        filters.add(new Filter(column, values));
    }

    /** @param like a pattern as SQL has it; null for any */
    void requireLike(String column, @Nullable String like) {
        if (like == null || like.equals("%")) {
            return;
        }
        String prefix = like.split("[%_]", -1)[0];
        if (prefix.equals(like)) {
            requireAmong(column, List.of(like));
            return;
        }
        where.and(Conditions.unindexed(column) + " LIKE ?", Conditions.asUnindexed(like));
        List<String> values = values(sql, column, prefix, MOST_VALUES + 1);
        if (values.size() <= MOST_VALUES) {
            var pattern =
                    Pattern.compile(like.replace("$", "\\$").replace("%", ".*").replace('_', '.'));
            filters.add(new Filter(
                    column, values.stream().filter(pattern.asMatchPredicate()).toList()));
        }
    }

    /** The first values of an indexed column that begin with the prefix, at one look each. */
    static List<String> values(Sql sql, String column, String prefix, int most) {
        List<String> values = new ArrayList<>();
        String least = prefix;
        while (values.size() < most) {
            // For ">", H2 would pass over the jobs of the last value one by one.
            Optional<String> next = sql.one(
                            "SELECT " + column + " FROM job WHERE " + column + " >= ? ORDER BY " + column + " LIMIT 1",
                            row -> row.getString(1),
                            least)
                    .filter(value -> value.startsWith(prefix));
            if (next.isEmpty()) {
                break;
            }
            values.add(next.get());
            least = next.get() + "!";
        }
        return values;
    }

    /** @param from the first number that may be on the page; null for the start */
    List<Long> page(@Nullable Long from, int limit) {
        long first = from != null ? from : newestFirst ? Long.MAX_VALUE : 0;
        return filters.isEmpty()
                ? sql.list(
                        query(where.text(), "", limit),
                        row -> row.getLong(1),
                        Stream.concat(where.values().stream(), Stream.of(first)).toArray())
                : page(sparsest(first, limit), where, first, limit);
    }

    /** The filter whose own page reaches farthest, which its index alone tells. */
    private Filter sparsest(long first, int limit) {
        Filter sparsest = filters.get(0);
        long farthest = -1;
        for (Filter filter : filters.size() > 1 ? filters : List.<Filter>of()) {
            List<Long> numbers = page(filter, new Conditions(), first, limit);
            if (numbers.size() < limit) {
                return filter;
            }
            long reach = Math.abs(numbers.get(limit - 1) - first);
            if (reach > farthest) {
                farthest = reach;
                sparsest = filter;
            }
        }
        return sparsest;
    }

    private List<Long> page(Filter filter, Conditions conditions, long first, int limit) {
        List<Collection<String>> parts = filter.values().size() <= READ_TOGETHER
                ? List.of(filter.values())
                : filter.values().stream().<Collection<String>>map(List::of).toList();
        Comparator<Lane> byNext = Comparator.comparing(lane -> lane.numbers.getFirst(), order());
        Queue<Lane> lanes = new PriorityQueue<>(byNext);
        int share = Math.min(limit, limit / parts.size() + SMALLEST_READ);
        for (Collection<String> values : parts) {
            Lane lane = new Lane(new Filter(filter.column(), values), conditions, first);
            if (lane.fill(share)) {
                lanes.add(lane);
            }
        }
        List<Long> page = new ArrayList<>();
        while (page.size() < limit && !lanes.isEmpty()) {
            Lane lane = lanes.remove();
            page.add(lane.numbers.removeFirst());
            if (page.size() < limit && lane.fill(limit - page.size())) {
                lanes.add(lane);
            }
        }
        // A job that changes its class meanwhile may be met twice.
        return page.stream().distinct().count() == page.size() ? page : page(filter, conditions, first, limit);
    }

    /** The first jobs that have one of a few values, from the index alone. */
    private List<Long> read(Filter few, long first, int limit) {
        // With an equality, PostgreSQL may look for the value along the primary key.
        String ofValue = query(few.column() + " BETWEEN ? AND ?", few.column() + direction() + ", ", limit);
        String union =
                String.join(" UNION ALL ", Collections.nCopies(few.values().size(), "(" + ofValue + ")"));
        Object[] values = few.values().stream()
                .flatMap(value -> Stream.<Object>of(value, value, first))
                .toArray();
        return sql.list(union, row -> row.getLong(1), values).stream()
                .sorted(order())
                .limit(limit)
                .toList();
    }

    /** Its last parameter is the first number. */
    private String query(String condition, String leadingOrder, int limit) {
        return "SELECT job_number FROM job WHERE " + condition + " AND job_number " + (newestFirst ? "<=" : ">=")
                + " ? ORDER BY " + leadingOrder + "job_number" + direction() + " LIMIT " + limit;
    }

    private String direction() {
        return newestFirst ? " DESC" : "";
    }

    private Comparator<Long> order() {
        return newestFirst ? Comparator.reverseOrder() : Comparator.naturalOrder();
    }

    /** The jobs that have one of a few values. */
    private final class Lane {

        private final Filter few;
        private final Conditions conditions;
        private final Deque<Long> numbers = new ArrayDeque<>();
        private long next;
        private boolean ended;

        Lane(Filter few, Conditions conditions, long first) {
            this.few = few;
            this.conditions = conditions;
            next = first;
            ended = few.values().isEmpty();
        }

        /** Reads on until it has a number; false at its end. */
        boolean fill(int wanted) {
            for (int most = wanted; numbers.isEmpty() && !ended; most = Math.min(LARGEST_READ, 4 * most)) {
                List<Long> some = read(few, next, most);
                ended = some.size() < most;
                if (!some.isEmpty()) {
                    next = some.get(some.size() - 1) + (newestFirst ? -1 : 1);
                    numbers.addAll(passing(some));
                }
            }
            return !numbers.isEmpty();
        }

        /** A query of its own, since H2 reads the whole table as soon as the index lacks a column of the query. */
        private List<Long> passing(List<Long> some) {
            if (conditions.isEmpty()) {
                return some;
            }
            Set<Long> passed = new HashSet<>(conditions
                    .copy()
                    .and("job_number = ANY (?)", (Object) some.toArray(Long[]::new))
                    .list(sql, "SELECT job_number FROM job", "", row -> row.getLong(1)));
            return some.stream().filter(passed::contains).toList();
        }
    }
}
