package dev.jobplex.osh.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.schema.Declaration;
import dev.jobplex.osh.schema.Property;
import dev.jobplex.osh.text.BadValue;
import dev.jobplex.osh.text.Days;
import dev.jobplex.osh.text.Micros;
import dev.jobplex.osh.text.TextBuffer;
import dev.jobplex.osh.text.TimeFormat;
import dev.jobplex.osh.transform.runtime.Exact;
import dev.jobplex.osh.transform.runtime.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a field's properties as the generator understands them. */
final class SeriesPlan {
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final int UNBOUNDED_LENGTH = 32;
    private static final int FLOAT_SCALE = 6;
    private static final long EPOCH = LocalDate.of(1960, 1, 1).toEpochDay();
    private static final Pattern TERM = Pattern.compile(
            "(?<sign>[-+]?)(?:(?:(?<before>N)\\*)?(?<name>partcount|part)(?:\\*(?<after>N))?|(?<alone>N))"
                    .replace("N", "(?:\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(?:e[-+]?\\d{1,2})?"));

    /** Those of import and export, which a shared schema may hold. */
    private static final Pattern OF_FILES = Pattern.compile(
            "(final_|record_)?delim(_string)?|record_(length|format|prefix)"
                    + "|quote|null_(field|length)|(max_)?width|text|binary|ascii|ebcdic|charset|(big|little|native)_endian|packed"
                    + "|zoned|separate|overpunch|padchar|fill|prefix|position|skip|default|drop|round|precision|fix_zero|julian"
                    + "|(date|time|timestamp|c|in|out)_format|days_since|midnight_seconds|decimal_separator|(un)?signed|(no)?check");

    private final List<Property> properties = new ArrayList<>();
    private final Set<String> used = new HashSet<>();
    private final Declaration.Member member;
    private final Type type;
    private final int index;

    SeriesPlan(Declaration.Member member, List<Property> ofRecord, int index) {
        this.member = member;
        this.type = member.field().type();
        this.index = index;
        properties.addAll(ofRecord);
        properties.addAll(member.properties());
    }

    Series series(Clock clock) {
        Series values = type.kind().isNumber() ? numbers() : type.isBytes() ? texts() : times(clock);
        Series series = property("nulls").map(share -> withNulls(values, share)).orElse(values);
        for (Property property : properties) {
            if (!used.contains(property.name())
                    && !OF_FILES.matcher(property.name()).matches()) {
                throw property.error("generator does not support " + property.name() + " for " + member.field());
            }
        }
        return series;
    }

    private Optional<Property> property(String name) {
        used.add(name);
        return Property.last(properties, name);
    }

    private Series numbers() {
        int field = index;
        Type.Kind kind = type.kind();
        int scale = kind.isFloat() ? FLOAT_SCALE : type.scale();
        if (scale > Type.LONG_DIGITS) {
            throw member.place().error("generator supports a scale of up to " + Type.LONG_DIGITS);
        }
        boolean narrow = kind == Type.Kind.DECIMAL && !type.isWide();
        long most = narrow ? BigInteger.TEN.pow(type.length()).longValue() - 1 : Numbers.most(kind);
        long least = narrow ? -most : kind == Type.Kind.UINT64 ? 0 : Numbers.least(kind);
        Counter counter = counter(scale, least, most);
        boolean wide = type.isWide();
        return player -> {
            LongSupplier next = counter.start(player);
            if (kind.isFloat()) {
                return row -> {
                    double value = next.getAsLong() / 1e6;
                    row.setDouble(field, kind == Type.Kind.SFLOAT ? (float) value : value);
                };
            }
            var exact = new Exact();
            return wide
                    ? row -> exact.set(next.getAsLong(), scale).putWide(row, field)
                    : row -> row.setLong(field, next.getAsLong());
        };
    }

    /** Counts days for a date, and else {@code scale} seconds. */
    private Series times(Clock clock) {
        int field = index;
        Type.Kind kind = type.kind();
        Optional<Property> function = kind == Type.Kind.DATE ? property("function") : Optional.empty();
        if (function.isPresent()) {
            if (!function.get().value().text().equalsIgnoreCase("rundate")) {
                throw function.get().error("the only function is rundate");
            }
            long today = LocalDate.now(clock).toEpochDay();
            return player -> row -> row.setLong(field, today);
        }
        long day = kind == Type.Kind.TIME
                ? 0
                : property("epoch").map(SeriesPlan::date).orElse(EPOCH);
        long perDay = kind == Type.Kind.DATE ? 1 : Micros.DAY;
        long unit = kind == Type.Kind.DATE
                ? 1
                : Micros.SECOND
                        * property("scale")
                                .map(scale -> scale.value().number(1, 1L << 32))
                                .orElse(1L);
        long span = (kind == Type.Kind.TIME ? 1 : Days.LAST - day + 1) * perDay;
        Counter counter = counter(0, 0, (span - 1) / unit);
        return player -> {
            LongSupplier next = counter.start(player);
            return row -> row.setLong(field, day * perDay + next.getAsLong() * unit);
        };
    }

    private static long date(Property epoch) {
        byte[] text = epoch.value().text().getBytes(UTF_8);
        try {
            return TimeFormat.standard(Type.of(Type.Kind.DATE)).read(text, 0, text.length);
        } catch (BadValue bad) {
            throw epoch.value().error("'" + epoch.value().text() + "' " + bad.getMessage());
        }
    }

    private Counter counter(int scale, long least, long most) {
        Optional<Property> cycle = property("cycle");
        Optional<Property> random = property("random");
        if (random.isPresent() && cycle.isPresent()) {
            throw random.get().error("a field can cycle or be random, but not both");
        }
        if (random.isPresent()) {
            only(random.get(), "limit", "seed", "signed");
            boolean signed = random.get().part("signed").isPresent();
            if (signed && least == 0) {
                throw random.get().error(type + " cannot be signed");
            }
            return Counter.random(
                    seed(random.get().part("seed"), 0), amount(random, "limit", scale, most), signed, most);
        }
        cycle.ifPresent(given -> only(given, "init", "incr", "limit"));
        return Counter.cycle(
                member.field().name(),
                amount(cycle, "init", scale, 0),
                amount(cycle, "incr", scale, BigInteger.TEN.pow(scale).longValue()),
                amount(cycle, "limit", scale, most),
                least,
                most);
    }

    private static void only(Property property, String... names) {
        if (property.written() != null) {
            throw property.error(property.name() + " takes its options in braces");
        }
        for (Property part : property.parts()) {
            if (!List.of(names).contains(part.name())) {
                throw part.error(property.name() + " takes " + String.join(", ", names) + " here, not " + part.name());
            }
        }
    }

    /** By default every field and partition has its own. */
    private Counter.Amount seed(Optional<Property> seed, int purpose) {
        return seed.map(given -> amount(given, 0)).orElse(new Counter.Amount((2L * index + purpose + 1) << 20, 1, 0));
    }

    private static Counter.Amount amount(Optional<Property> owner, String name, int scale, long otherwise) {
        return owner.flatMap(property -> property.part(name))
                .map(part -> amount(part, scale))
                .orElse(Counter.Amount.of(otherwise));
    }

    /** A sum of terms, each a number, part, partcount, or a number times one of those. */
    private static Counter.Amount amount(Property property, int scale) {
        String text = property.value().text();
        Matcher term = TERM.matcher(text.replace(" ", "").toLowerCase(Locale.ROOT));
        Map<String, Long> sums = new HashMap<>();
        try {
            while (term.lookingAt() && (sums.isEmpty() || !term.group("sign").isEmpty())) {
                BigDecimal factor = Stream.of("before", "after", "alone")
                        .map(term::group)
                        .filter(Objects::nonNull)
                        .map(BigDecimal::new)
                        .reduce(BigDecimal.ONE, BigDecimal::multiply);
                long value = (term.group("sign").equals("-") ? factor.negate() : factor)
                        .movePointRight(scale)
                        .longValueExact();
                sums.merge(Objects.toString(term.group("name"), ""), value, Math::addExact);
                if (term.end() == term.regionEnd()) {
                    return new Counter.Amount(
                            sums.getOrDefault("", 0L),
                            sums.getOrDefault("part", 0L),
                            sums.getOrDefault("partcount", 0L));
                }
                term.region(term.end(), term.regionEnd());
            }
        } catch (ArithmeticException unfit) {
            throw property.value().error(text + " has more than 18 digits, or more than " + scale + " after the point");
        }
        throw property.value().error("expected a number, part, partcount or a sum of them, not '" + text + "'");
    }

    private Series texts() {
        int field = index;
        Optional<Property> cycle = property("cycle");
        if (cycle.isEmpty()) {
            return repeated();
        }
        only(cycle.get(), "value");
        if (cycle.get().parts().isEmpty()
                || Property.last(properties, "alphabet").isPresent()) {
            throw cycle.get()
                    .error("a string cycles through values, as in cycle={value='a', value='b'}, or has an alphabet");
        }
        byte[][] values = cycle.get().parts().stream().map(this::fitted).toArray(byte[][]::new);
        return player -> {
            long[] made = {0};
            return row -> {
                byte[] value = values[(int) (made[0]++ % values.length)];
                row.setBytes(field, value, 0, value.length);
            };
        };
    }

    private byte[] fitted(Property value) {
        String text = value.value().text();
        boolean raw = type.kind() == Type.Kind.RAW;
        int missing = type.length() - (raw ? text.getBytes(UTF_8).length : text.codePointCount(0, text.length()));
        if (missing < 0 && type.length() > 0) {
            throw value.value().error("'" + text + "' does not fit in " + type);
        }
        return (type.fixed() ? text + (raw ? "\0" : " ").repeat(missing) : text).getBytes(UTF_8);
    }

    /** Each character of an alphabet in turn, repeated to the field's length, or to a length that grows. */
    private Series repeated() {
        int field = index;
        byte[][] letters = type.kind() == Type.Kind.RAW
                ? IntStream.range(0, 256)
                        .mapToObj(code -> new byte[] {(byte) code})
                        .toArray(byte[][]::new)
                : property("alphabet")
                        .map(given -> given.value().text())
                        .orElse(ALPHABET)
                        .codePoints()
                        .mapToObj(code -> Character.toString(code).getBytes(UTF_8))
                        .toArray(byte[][]::new);
        if (letters.length == 0) {
            throw member.place().error("the alphabet is empty");
        }
        int longest = type.length() == 0 ? UNBOUNDED_LENGTH : type.length();
        boolean fixed = type.fixed();
        return player -> {
            long[] made = {0};
            var text = new TextBuffer();
            return row -> {
                byte[] letter = letters[(int) (made[0] % letters.length)];
                int length = fixed ? longest : (int) (made[0] % longest) + 1;
                made[0]++;
                text.clear().repeat(letter[0], letter.length == 1 ? length : 0);
                while (text.length() < length * letter.length) {
                    text.add(letter);
                }
                row.setBytes(field, text.data(), 0, text.length());
            };
        };
    }

    private Series withNulls(Series values, Property share) {
        if (!member.field().nullable()) {
            throw share.error(member.field().name() + " is not nullable");
        }
        int field = index;
        long percent = share.written() == null ? 10 : share.value().number(0, 100);
        Counter.Amount seed = seed(property("nullseed"), 1);
        return player -> {
            Series.Setter setter = values.start(player);
            var random = new SplittableRandom(seed.at(player));
            return row -> {
                if (random.nextInt(100) < percent) {
                    row.setNull(field);
                } else {
                    setter.setNext(row);
                }
            };
        };
    }
}
