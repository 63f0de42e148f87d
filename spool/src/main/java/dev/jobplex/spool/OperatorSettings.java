package dev.jobplex.spool;

import dev.jobplex.store.Json;
import dev.jobplex.store.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What operator commands have set, over the members' settings files. Stored as JSON.
 *
 * @param version rises with each change
 * @param initiators by member and number
 */
public record OperatorSettings(
        long version, Map<String, ClassSetting> classes, Map<String, Map<Integer, Initiator>> initiators) {
    public static final OperatorSettings NONE = new OperatorSettings(0, Map.of(), Map.of());

    private static final String ROW = "classes and initiators";

    /** For another query to bring along, and {@link #decode}. */
    static final String AS_COLUMN = "(SELECT setting FROM operator_setting WHERE name = '" + ROW + "')";

    /** One initiator. Its classes are null for those of the settings file, and empty for every class. */
    public record Initiator(InitiatorOrder order, @Nullable List<String> classes) {
        public static final Initiator AS_CONFIGURED = new Initiator(InitiatorOrder.START, null);
    }

    public enum InitiatorOrder {
        START,
        DRAIN,
        HALT
    }

    public static OperatorSettings read(Sql sql) {
        return find(sql).orElse(NONE);
    }

    static OperatorSettings decode(byte @Nullable [] column) {
        return column == null ? NONE : Json.read(column, OperatorSettings.class);
    }

    private static Optional<OperatorSettings> find(Sql sql) {
        return sql.one("SELECT setting FROM operator_setting WHERE name = ?", row -> decode(row.getBytes(1)), ROW);
    }

    public static OperatorSettings change(Sql sql, UnaryOperator<OperatorSettings> change) {
        sql.lock(ROW);
        OperatorSettings before = read(sql);
        OperatorSettings wanted = change.apply(before);
        if (wanted.equals(before)) {
            return before;
        }
        OperatorSettings after = new OperatorSettings(before.version + 1, wanted.classes, wanted.initiators);
        if (sql.update("UPDATE operator_setting SET setting = ? WHERE name = ?", Json.write(after), ROW) == 0) {
            sql.update("INSERT INTO operator_setting VALUES (?, ?)", ROW, Json.write(after));
        }
        return after;
    }

    public ClassSetting jobClass(String name) {
        return classes.getOrDefault(name, ClassSetting.NONE);
    }

    public OperatorSettings withClasses(Collection<String> names, UnaryOperator<ClassSetting> change) {
        Map<String, ClassSetting> all = new TreeMap<>(classes);
        names.forEach(name -> all.put(name, change.apply(jobClass(name))));
        all.values().removeIf(ClassSetting.NONE::equals);
        return new OperatorSettings(version, all, initiators);
    }

    public Initiator initiator(String member, int number) {
        return initiators.getOrDefault(member, Map.of()).getOrDefault(number, Initiator.AS_CONFIGURED);
    }

    public OperatorSettings withInitiators(
            String member, Collection<Integer> numbers, UnaryOperator<Initiator> change) {
        Map<Integer, Initiator> own = new TreeMap<>(initiators.getOrDefault(member, Map.of()));
        numbers.forEach(number -> own.put(number, change.apply(initiator(member, number))));
        own.values().removeIf(Initiator.AS_CONFIGURED::equals);
        Map<String, Map<Integer, Initiator>> all = new TreeMap<>(initiators);
        all.put(member, own);
        all.values().removeIf(Map::isEmpty);
        return new OperatorSettings(version, classes, all);
    }

    /** The classes of an initiator, counting from 1, whether or not it is started. */
    public List<String> classesOf(Offer configured, int number) {
        return Objects.requireNonNullElse(
                initiator(configured.member(), number).classes(),
                configured.initiators().get(number - 1));
    }

    /** What a member offers now: a drained initiator serves nothing. */
    public Offer appliedTo(Offer configured) {
        if (!initiators.containsKey(configured.member())) {
            return configured;
        }
        List<List<String>> started = IntStream.rangeClosed(
                        1, configured.initiators().size())
                .filter(number -> initiator(configured.member(), number).order() == InitiatorOrder.START)
                .mapToObj(number -> classesOf(configured, number))
                .toList();
        return new Offer(configured.member(), started, configured.environments());
    }
}
