package dev.jobplex.member;

import dev.jobplex.member.api.ApiException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value of the settings file: text, a list, a mapping, or absent. Its refusals name the line and the key. */
record Setting(
        Path file,
        int line,
        String key,
        @Nullable String scalar,
        @Nullable List<Setting> list,
        @Nullable Map<String, Setting> mapping) {
    private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,9}) *([a-z]*)");
    private static final Map<String, Long> SECONDS = Map.of("s", 1L, "m", 60L, "h", 3600L, "d", 86_400L);

    static Setting absent(Path file, String key) {
        return new Setting(file, 1, key, null, null, null);
    }

    Setting onLine(int keyLine) {
        return new Setting(file, keyLine, key, scalar, list, mapping);
    }

    ApiException refusal(String cause) {
        return ApiException.badInput(file + ":" + line + ": " + (key.isEmpty() ? "the file" : key) + " " + cause);
    }

    Map<String, Setting> fields() {
        if (scalar != null || list != null) {
            throw refusal("must hold lines of the form key: value");
        }
        return mapping == null ? Map.of() : mapping;
    }

    /** Refuses any other key, since a misspelt one would silently change nothing. */
    Setting allowing(String... keys) {
        fields().forEach((name, field) -> {
            if (!Arrays.asList(keys).contains(name)) {
                throw field.refusal("is not a setting; here there are " + String.join(", ", keys));
            }
        });
        return this;
    }

    Setting get(String name) {
        return fields().getOrDefault(name, absent(file, name));
    }

    /** A single value counts as a list of one. */
    List<Setting> items() {
        return list != null ? list : text().map(one -> List.of(this)).orElse(List.of());
    }

    Optional<String> text() {
        if (list != null || mapping != null) {
            throw refusal("must be a single value");
        }
        return Optional.ofNullable(scalar);
    }

    /** Converts the text; an {@link IllegalArgumentException} from the converter refuses it. */
    <T> Optional<T> as(String expected, Function<String, T> converter) {
        try {
            return text().map(converter);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw refusal("must be " + expected + ", not '" + scalar + "'");
        }
    }

    Optional<String> upperCase(String pattern, String expected) {
        return as(expected, text -> matching(text.toUpperCase(Locale.ROOT), pattern));
    }

    private static String matching(String text, String pattern) {
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException(text);
        }
        return text;
    }

    Optional<Integer> number(int least, int most) {
        return as("a number from " + least + " to " + most, text -> {
            int number = Integer.parseInt(text);
            if (number < least || number > most) {
                throw new IllegalArgumentException(text);
            }
            return number;
        });
    }

    boolean isTrue() {
        return upperCase("TRUE|FALSE|YES|NO|ON|OFF", "true or false")
                .filter(text -> text.matches("TRUE|YES|ON"))
                .isPresent();
    }

    <E extends Enum<E>> Optional<E> choice(Class<E> type) {
        String names = Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
        return as("one of " + names, text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)));
    }

    Optional<Duration> duration() {
        return amount("a time such as 30s, 15m, 12h or 7d", SECONDS).map(Duration::ofSeconds);
    }

    Optional<Duration> duration(Duration least, Duration most) {
        Optional<Duration> time = duration();
        if (time.isPresent() && (time.get().compareTo(least) < 0 || time.get().compareTo(most) > 0)) {
            throw refusal("must be from " + spelled(least) + " to " + spelled(most) + ", not '" + scalar + "'");
        }
        return time;
    }

    /** A time limit, which cannot be 0. */
    Optional<Duration> timeout(Duration most) {
        return duration(Duration.ofSeconds(1), most);
    }

    private static String spelled(Duration time) {
        Map.Entry<String, Long> unit = SECONDS.entrySet().stream()
                .filter(each -> time.toSeconds() % each.getValue() == 0)
                .max(Map.Entry.comparingByValue())
                .orElseThrow();
        return time.toSeconds() / unit.getValue() + unit.getKey();
    }

    Optional<Long> bytes() {
        return amount("a size such as 256MB or 2GB", Map.of("mb", 1L << 20, "gb", 1L << 30));
    }

    private Optional<Long> amount(String expected, Map<String, Long> units) {
        return as(expected, text -> {
            Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
            Long unit = amount.matches() ? units.get(amount.group(2)) : null;
            if (unit == null && !text.equals("0")) {
                throw new IllegalArgumentException(text);
            }
            return unit == null ? 0 : Long.parseLong(amount.group(1)) * unit;
        });
    }
}
