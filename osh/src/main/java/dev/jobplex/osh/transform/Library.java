package dev.jobplex.osh.transform;

import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.transform.runtime.Fault;
import dev.jobplex.osh.transform.runtime.Strings;
import dev.jobplex.osh.transform.runtime.Text;
import dev.jobplex.osh.transform.runtime.Times;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The functions whose types are fixed, each with the Java that computes it. There {@code $0} is the first argument,
 * {@code #t} a register for text, and {@code #x} one for an exact number.
 */
final class Library {
    /**
     * One parameter.
     *
     * @param otherwise its default, as a literal in quotes
     * @param check throws a {@link Fault} for text that has no meaning here
     */
    record Parameter(Type type, @Nullable String otherwise, Consumer<Text> check) {
        Parameter or(String value) {
            return new Parameter(type, value, check);
        }

        Parameter checked(Consumer<Text> by) {
            return new Parameter(type, otherwise, by);
        }
    }

    record Function(Type result, String java, List<Parameter> parameters) {}

    /** The keys of those that may stand as statements. */
    static final Set<String> ACTIONS = Set.of("printmessage", "printwarning", "forceerror");

    private static final Parameter TEXT = of(Types.STRING);
    private static final Parameter INT = of(Types.INT64);
    private static final Parameter FLOAT = of(Types.DFLOAT);
    private static final Parameter DATE = of(Types.DATE);
    private static final Parameter TIME = of(Types.withMicroseconds(Types.TIME));
    private static final Parameter STAMP = of(Types.withMicroseconds(Types.TIMESTAMP));
    private static final Parameter WEEKDAY = TEXT.checked(Times::weekdayNamed);
    private static final Parameter WHITE = TEXT.or(" \t");
    private static final Map<String, Function> FUNCTIONS = new HashMap<>();

    static {
        cutting();
        searching();
        mathematics();
        dates();
        times();
        add("get_partition_num", Types.INT32, "(long) player.partition()");
        add("get_num_of_partitions", Types.INT32, "(long) player.partitions()");
        add("print_message", Types.INT8, "print($0, Severity.INFO)", TEXT);
        add("print_warning", Types.INT8, "print($0, Severity.WARNING)", TEXT);
        add("force_error", Types.INT8, "abort($0)", TEXT);
    }

    private Library() {}

    /** A name in any case, without its underscores, and with ustring for string. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT)
                .replaceFirst("^u_", "")
                .replaceAll("(?<=^|_|to|from)ustring", "string")
                .replace("_", "");
    }

    static Optional<Function> named(String key) {
        return Optional.ofNullable(FUNCTIONS.get(key));
    }

    private static void cutting() {
        text("substring", "Strings.substring(#t, $0, $1, $2)", TEXT, INT, INT.or("16777216"));
        text("substring_1", "Strings.substring(#t, $0, Math.max(1L, $1) - 1, $2)", TEXT, INT, INT);
        text("left_substring left", "Strings.substring(#t, $0, 0L, $1)", TEXT, INT);
        text("right_substring right", "Strings.right(#t, $0, $1)", TEXT, INT);
        text("substring_by_delimiter field", "Strings.field(#t, $0, $1, $2, $3)", TEXT, TEXT, INT, INT.or("1"));
        text("upper_case uppercase_string upcase", "Strings.changeCase(#t, $0, true)", TEXT);
        text("lower_case lowercase_string downcase", "Strings.changeCase(#t, $0, false)", TEXT);
        Parameter option = TEXT.checked(Strings::trimOption);
        text("trimc_string trim", "Strings.trim(#t, $0, $1, $2)", TEXT, WHITE, option.or("R"));
        text("compact_whitespace", "Strings.trim(#t, $0, $1, $2)", TEXT, WHITE, option.or("D"));
        text("strip_whitespace", "Strings.trim(#t, $0, $1, $2)", TEXT, WHITE, option.or("A"));
        text("trim_leading_trailing", "Strings.strip(#t, $0, $1, true, true)", TEXT, WHITE);
        text("trim_leading trimf", "Strings.strip(#t, $0, $1, true, false)", TEXT, WHITE);
        text("trim_trailing trimb", "Strings.strip(#t, $0, $1, false, true)", TEXT, WHITE);
        Parameter side = TEXT.checked(Strings::isEnd).or("end");
        text("string_trim", "Strings.trimSide(#t, $0, $1, $2)", TEXT, TEXT.or("\0 "), side);
        text("pad_string", "Strings.pad(#t, $0, $1, $2)", TEXT, TEXT, INT);
        text("string_of_substring str", "Strings.pad(#t, #t, $0, $1)", TEXT, INT);
        text("string_of_space space", "Strings.spaces(#t, $0)", INT);
        text("change ereplace", "Strings.replace(#t, $0, $1, $2, $3, $4)", TEXT, TEXT, TEXT, INT.or("0"), INT.or("1"));
        text("replace_substring convert", "Strings.convert(#t, $0, $1, $2)", TEXT, TEXT, TEXT);
        text("double_quote_string dquote", "Strings.quote(#t, $0, 34)", TEXT);
        text("single_quote_string squote", "Strings.quote(#t, $0, 39)", TEXT);
        text("char_from_num char", "Strings.ofCode(#t, $0)", INT);
        text("string_from_raw", "Strings.decoded($0)", of(Types.RAW));
        add("raw_from_string", Types.RAW, "$0", TEXT);
    }

    private static void searching() {
        add("string_length len length", Types.INT32, "(long) $0.characters()", TEXT);
        add("raw_length", Types.INT32, "(long) $0.size()", of(Types.RAW));
        add("index_of_substring index", Types.INT32, "Strings.index($0, $1, $2)", TEXT, TEXT, INT.or("1"));
        add("count_substring count", Types.INT32, "Strings.count($0, $1)", TEXT, TEXT);
        add("dcount_substring dcount", Types.INT32, "Strings.countFields($0, $1)", TEXT, TEXT);
        add("num_from_char seq", Types.INT32, "Strings.firstCode($0)", TEXT);
        add("string_compare compare", Types.INT8, "(long) Integer.signum(Strings.compare($0, $1))", TEXT, TEXT);
        String ignoringCase = "Strings.compare(Strings.changeCase(#t, $0, true), Strings.changeCase(#t, $1, true))";
        add(
                "string_case_compare compare_no_case",
                Types.INT8,
                "(long) Integer.signum(" + ignoringCase + ")",
                TEXT,
                TEXT);
        add("starts_with", Types.INT8, "bit(Strings.startsWith($0, $1))", TEXT, TEXT);
        add("ends_with", Types.INT8, "bit(Strings.endsWith($0, $1))", TEXT, TEXT);
        add("is_alpha alpha", Types.INT8, "bit(Strings.isLetters($0, false))", TEXT);
        add("is_alnum alnum", Types.INT8, "bit(Strings.isLetters($0, true))", TEXT);
        add("is_numeric num", Types.INT8, "bit(#x.tryParse($0))", TEXT);
    }

    private static void mathematics() {
        for (String name : "sqrt exp log log10 sin cos tan asin acos atan sinh cosh tanh".split(" ", -1)) {
            add(name, Types.DFLOAT, "Numbers.finite(StrictMath." + name + "($0))", FLOAT);
        }
        add("ln", Types.DFLOAT, "Numbers.finite(StrictMath.log($0))", FLOAT);
        add("pow pwr", Types.DFLOAT, "Numbers.finite(StrictMath.pow($0, $1))", FLOAT, FLOAT);
        add("atan2", Types.DFLOAT, "StrictMath.atan2($0, $1)", FLOAT, FLOAT);
        add("fabs", Types.DFLOAT, "Math.abs($0)", FLOAT);
        add("rand random", Types.INT32, "random()");
        add("bit_and", Types.INT64, "$0 & $1", INT, INT);
        add("bit_or", Types.INT64, "$0 | $1", INT, INT);
        add("bit_xor", Types.INT64, "$0 ^ $1", INT, INT);
    }

    private static void dates() {
        add("year_from_date", Types.INT16, "Times.year($0)", DATE);
        add("month_from_date", Types.INT8, "Times.month($0)", DATE);
        add("month_day_from_date", Types.INT8, "Times.day($0)", DATE);
        add("year_day_from_date", Types.INT16, "Times.dayOfYear($0)", DATE);
        add("year_week_from_date", Types.INT8, "Times.week($0)", DATE);
        add("days_in_month", Types.INT8, "Times.daysInMonth($0)", DATE);
        add("weekday_from_date", Types.INT8, "Times.weekday($0, $1)", DATE, WEEKDAY.or("sunday"));
        add("next_weekday_from_date", Types.DATE, "Times.next($0, $1)", DATE, WEEKDAY);
        add("previous_weekday_from_date", Types.DATE, "Times.previous($0, $1)", DATE, WEEKDAY);
        add("days_since_from_date", Types.INT32, "$0 - $1", DATE, DATE);
        add("date_from_days_since", Types.DATE, "Times.date(Numbers.add($0, $1))", INT, DATE);
        add("date_offset_by_days", Types.DATE, "Times.date(Numbers.add($0, $1))", DATE, INT);
        add("date_offset_by_components", Types.DATE, "Times.offset($0, $1, $2, $3)", DATE, INT, INT, INT);
        add("date_from_components", Types.DATE, "Times.date($0, $1, $2)", INT, INT, INT);
        add("julian_day_from_date", Types.UINT32, "$0 + Days.JULIAN_1970", DATE);
        add("date_from_julian_day", Types.DATE, "Times.date(Numbers.subtract($0, Days.JULIAN_1970))", INT);
        add("date_from_timestamp", Types.DATE, "Times.dateOf($0)", STAMP);
    }

    private static void times() {
        add("hours_from_time", Types.INT8, "$0 / Micros.SECOND / 3600", TIME);
        add("minutes_from_time", Types.INT8, "$0 / Micros.SECOND / 60 % 60", TIME);
        add("seconds_from_time", Types.DFLOAT, "$0 % (60 * Micros.SECOND) / 1e6", TIME);
        add("microseconds_from_time", Types.INT32, "$0 % Micros.SECOND", TIME);
        add("midnight_seconds_from_time", Types.DFLOAT, "$0 / 1e6", TIME);
        add("time_from_midnight_seconds", Types.TIME, "Times.time($0)", FLOAT);
        add("time_from_timestamp", Types.TIME, "Times.timeOf($0)", STAMP);
        Parameter midnight = TIME.or("00:00:00");
        add("timestamp_from_date timestamp_from_date_time", Types.TIMESTAMP, "$0 * Micros.DAY + $1", DATE, midnight);
        add("timestamp_from_time", Types.TIMESTAMP, "$0 + $1 * Micros.DAY", TIME, DATE);
        add("seconds_since_from_timestamp", Types.DFLOAT, "($0 - $1) / 1e6", STAMP, STAMP);
        add("timestamp_from_seconds_since", Types.TIMESTAMP, "Times.later($1, $0)", FLOAT, STAMP);
        add("timestamp_offset_by_seconds", Types.TIMESTAMP, "Times.later($0, $1)", STAMP, FLOAT);
        add("timestamp_from_timet", Types.TIMESTAMP, "Times.later(0L, $0)", FLOAT);
        add("timet_from_timestamp", Types.INT64, "Math.floorDiv($0, Micros.SECOND)", STAMP);
    }

    private static Parameter of(Type type) {
        return new Parameter(type, null, text -> {});
    }

    private static void text(String names, String java, Parameter... parameters) {
        add(names, Types.STRING, java, parameters);
    }

    private static void add(String names, Type result, String java, Parameter... parameters) {
        for (String name : names.split(" ", -1)) {
            FUNCTIONS.put(key(name), new Function(result, java, List.of(parameters)));
        }
    }
}
