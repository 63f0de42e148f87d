package dev.jobplex.spool;

import dev.jobplex.jcl.model.StepEnd;
import dev.jobplex.store.Json;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds pages of jobs for the consoles. */
public final class JobSearches {
    public static final int HIGHEST_GOOD_CODE = 4;

    /** Ended with an abend, a JCL error, a cancel or a higher code. */
    static final String FAILED =
            "NOT (retcode LIKE 'CC %' AND retcode <= '" + new StepEnd.Returned(HIGHEST_GOOD_CODE).retcode()
                    + "') AND retcode <> '" + JobResult.Failure.FLUSHED.retcode() + "'";

    /** Only its files tell whether a job of an earlier schema has held output. A page looks at those of so many. */
    private static final int MOST_EXAMINED = 5000;

    private static final int EXAMINED_AT_ONCE = 500;
    private static final int LONG_QUEUE = 500;

    /**
     * A null matches any job.
     *
     * @param words each must be the job's id or number, or a part of its name, owner or retcode
     * @param held whether the job has ended with output that is held, or with output that is not
     */
    public record Search(
            List<String> words,
            @Nullable String name,
            @Nullable String owner,
            @Nullable String onlyOf,
            @Nullable String jobClass,
            @Nullable String member,
            Set<JobState> states,
            boolean failed,
            @Nullable Boolean held,
            boolean newestFirst) {}

    /** A page, and where to go on; null at the end. */
    public record Found(List<JobRecord> jobs, @Nullable JobId next) {}

    private final Store store;
    private final SpoolPolicy policy;

    public JobSearches(Store store, SpoolPolicy policy) {
        this.store = store;
        this.policy = policy;
    }

    public Found find(Search search, @Nullable JobId from, int limit) {
        if (search.states().isEmpty()) {
            return new Found(List.of(), null);
        }
        return store.read(sql -> {
            List<Long> numbers = new ArrayList<>();
            int step = search.held() == null ? limit : EXAMINED_AT_ONCE;
            Long next = from == null ? null : from.number();
            int examined = 0;
            do {
                List<Long> some = numbers(sql, ofOutput(search), search, next, step + 1);
                next = some.size() > step ? some.get(step) : null;
                some = some.subList(0, Math.min(step, some.size()));
                numbers.addAll(search.held() == null ? some : withOutput(sql, some, search.held()));
                examined += step;
            } while (next != null && numbers.size() < limit && examined < MOST_EXAMINED);
            next = numbers.size() > limit ? numbers.get(limit) : next;
            return new Found(
                    records(sql, numbers.subList(0, Math.min(limit, numbers.size()))),
                    next == null ? null : new JobId(next));
        });
    }

    static List<JobRecord> list(Sql sql, JobFilter filter) {
        var search = new Search(
                List.of(),
                filter.name(),
                filter.owner(),
                filter.onlyOf(),
                filter.jobClass(),
                null,
                filter.states(),
                false,
                null,
                false);
        List<JobRecord> page = new ArrayList<>();
        long from = filter.after() == null ? 0 : filter.after().number() + 1;
        // Callers take a short page for the last, so it makes up for jobs that go between the two queries.
        while (!filter.states().isEmpty() && page.size() < filter.limit()) {
            int wanted = filter.limit() - page.size();
            List<Long> numbers = numbers(sql, new Conditions(), search, from, wanted);
            records(sql, numbers).stream()
                    .filter(job -> filter.states().contains(job.state()))
                    .forEach(page::add);
            if (numbers.size() < wanted) {
                break;
            }
            from = numbers.get(wanted - 1) + 1;
        }
        return page;
    }

    /** Those that have not been purged, in the order given. */
    public List<JobRecord> records(List<JobId> ids) {
        return store.read(sql -> records(sql, ids.stream().map(JobId::number).toList()));
    }

    private static List<JobRecord> records(Sql sql, List<Long> numbers) {
        Map<Long, JobRecord> found = new HashMap<>();
        sql.list("SELECT * FROM job WHERE job_number = ANY (?)", JobRows::read, (Object) numbers.toArray(Long[]::new))
                .forEach(job -> found.put(job.id().number(), job));
        return numbers.stream().map(found::get).filter(Objects::nonNull).toList();
    }

    /** The oldest queued jobs that have one of these names. */
    public List<JobId> queuedAs(Set<String> names, int limit) {
        return names.isEmpty()
                ? List.of()
                : store.read(sql -> queuedAs(sql, names, limit)).stream()
                        .map(JobId::new)
                        .toList();
    }

    /** The queue has no index of names, so a long one is searched by the jobs of those names since its oldest. */
    private static List<Long> queuedAs(Sql sql, Set<String> names, int limit) {
        List<Long> oldest = sql.list(
                "SELECT job_number FROM job_queue ORDER BY job_number LIMIT " + LONG_QUEUE, row -> row.getLong(1));
        if (oldest.size() < LONG_QUEUE) {
            return sql.list(
                    "SELECT job_number FROM job_queue WHERE name = ANY (?) ORDER BY job_number LIMIT ?",
                    row -> row.getLong(1),
                    names.toArray(String[]::new),
                    limit);
        }
        var numbers = new JobNumbers(
                sql,
                new Conditions().and("(SELECT 1 FROM job_queue q WHERE q.job_number = job.job_number) = 1"),
                false);
        numbers.requireAmong("name", names);
        return numbers.page(oldest.get(0), limit);
    }

    private Conditions ofOutput(Search search) {
        Conditions where = new Conditions();
        if (search.held() != null) {
            OutputKinds.require(where, search.held(), policy);
        }
        return where;
    }

    private static List<Long> numbers(Sql sql, Conditions where, Search search, @Nullable Long from, int limit) {
        where.andIfGiven("member LIKE ?", like(search.member()));
        search.words().forEach(word -> requireWord(where, word));
        if (search.failed()) {
            where.and(FAILED);
        }
        var numbers = new JobNumbers(sql, where, search.newestFirst());
        if (search.states().size() < JobState.values().length) {
            numbers.requireAmong(
                    "state", search.states().stream().map(JobState::name).toList());
        }
        if (search.onlyOf() != null) {
            numbers.requireAmong("owner", List.of(search.onlyOf()));
        }
        numbers.requireLike("name", like(search.name()));
        numbers.requireLike("owner", like(search.owner()));
        numbers.requireLike("job_class", like(search.jobClass()));
        return numbers.page(from, limit);
    }

    private static @Nullable String like(@Nullable String pattern) {
        if (pattern == null) {
            return null;
        }
        String upper = pattern.toUpperCase(Locale.ROOT);
        if (!upper.matches("[A-Z0-9$#@*%?]{1,16}")) {
            throw new SpoolException(
                    SpoolException.Reason.BAD_REQUEST,
                    "a filter has up to 16 letters, digits, $, #, @ and the wildcards * and %");
        }
        return upper.replace('%', '_').replace('?', '_').replaceAll("\\*+", "%");
    }

    private static void requireWord(Conditions where, String word) {
        if (!word.matches("[A-Z0-9$#@*%?]{1,16}")) {
            where.and("1 = 0");
            return;
        }
        String part = "%" + like(word) + "%";
        long number = JobId.parse(word).map(JobId::number).orElse(0L);
        where.and("(name LIKE ? OR owner LIKE ? OR retcode LIKE ? OR job_number + 0 = ?)", part, part, part, number);
    }

    /** Leaves out the jobs of an earlier schema that have no such output. */
    private List<Long> withOutput(Sql sql, List<Long> numbers, boolean held) {
        List<Long> unknown = sql.list(
                "SELECT job_number FROM job WHERE job_number = ANY (?) AND output_kinds IS NULL",
                row -> row.getLong(1),
                (Object) numbers.toArray(Long[]::new));
        Map<ByteBuffer, Boolean> isHeld = new HashMap<>();
        Set<Long> wanted = new HashSet<>(sql.list(
                "SELECT job_number, description FROM spool_part WHERE job_number = ANY (?) AND file_number + 0 > ?",
                row -> {
                    byte[] json = row.getBytes(2);
                    boolean holds = isHeld.computeIfAbsent(
                            ByteBuffer.wrap(json),
                            unseen -> policy.holds(
                                    Json.read(json, Part.Description.class).file()));
                    return holds == held ? row.getLong(1) : 0L;
                },
                unknown.toArray(Long[]::new),
                SpoolFile.INPUT));
        return numbers.stream()
                .filter(number -> wanted.contains(number) || !unknown.contains(number))
                .toList();
    }
}
