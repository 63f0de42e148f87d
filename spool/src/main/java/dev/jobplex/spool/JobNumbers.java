package dev.jobplex.spool;

import dev.jobplex.store.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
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
                ? read(where.copy(), "", first, limit)
                : merge(sparsest(first, limit), where, first, limit);
    }

    /** The filter whose own page reaches farthest, which its index alone tells. */
    private Filter sparsest(long first, int limit) {
        Filter sparsest = filters.get(0);
        long farthest = -1;
        for (Filter filter : filters.size() > 1 ? filters : List.<Filter>of()) {
            List<Long> numbers = merge(filter, new Conditions(), first, limit);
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

    private List<Long> merge(Filter filter, Conditions conditions, long first, int limit) {
        Comparator<Lane> oldestFirst = Comparator.comparing(lane -> lane.numbers.getFirst());
        Queue<Lane> lanes = new PriorityQueue<>(newestFirst ? oldestFirst.reversed() : oldestFirst);
        int share = Math.min(limit, limit / Math.max(1, filter.values().size()) + SMALLEST_READ);
        for (String value : filter.values()) {
            Lane lane = new Lane(filter.column(), value, conditions, first);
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
        // A job that changes its state or class meanwhile may be met twice.
        return page.stream().distinct().count() == page.size() ? page : merge(filter, conditions, first, limit);
    }

    private List<Long> read(Conditions conditions, String leadingOrder, long first, int limit) {
        String order = "ORDER BY " + leadingOrder + "job_number" + direction() + " LIMIT " + limit;
        return conditions
                .and(newestFirst ? "job_number <= ?" : "job_number >= ?", first)
                .list(sql, "SELECT job_number FROM job", order, row -> row.getLong(1));
    }

    private String direction() {
        return newestFirst ? " DESC" : "";
    }

    /** The jobs that have one value. */
    private final class Lane {

        private final String column;
        private final String value;
        private final Conditions conditions;
        private final Deque<Long> numbers = new ArrayDeque<>();
        private long next;
        private boolean ended;

        Lane(String column, String value, Conditions conditions, long first) {
            this.column = column;
            this.value = value;
            this.conditions = conditions;
            next = first;
        }

        /** Reads on until it has a number; false at its end. */
        boolean fill(int wanted) {
            for (int most = wanted; numbers.isEmpty() && !ended; most = Math.min(LARGEST_READ, 4 * most)) {
                // With an equality, PostgreSQL may look for the value along the primary key.
                Conditions ofValue = new Conditions().and(column + " BETWEEN ? AND ?", value, value);
                List<Long> some = read(ofValue, column + direction() + ", ", next, most);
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
