package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times and sizes in options, written as in the settings. */
final class Amounts {
    private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,9}(?:\\.[0-9]+)?) ?([a-z]*)");
    private static final Map<String, Long> MILLIS =
            Map.of("", 1000L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Map<String, Long> BYTES = Map.of("mb", 1L << 20, "gb", 1L << 30);

    private Amounts() {}

    /** A number alone is seconds. */
    static Duration time(String option, String text) {
        return Duration.ofMillis(amount(text, MILLIS, option + " must be a time such as 30, 0.5, 15m or 12h"));
    }

    /** With no --timeout, as good as for ever. */
    static long timeoutNanos(@Nullable Double seconds) {
        if (seconds != null && (seconds.isNaN() || seconds < 0)) {
            throw ApiException.badInput("--timeout must be 0 or more seconds");
        }
        return seconds == null ? Long.MAX_VALUE : (long) (seconds * 1e9);
    }

    /** Of a number and a letter from smhd, which the two groups have matched. */
    static Duration wholeTime(Matcher parts) {
        return Duration.ofMillis(Objects.requireNonNull(MILLIS.get(parts.group(2))))
                .multipliedBy(Long.parseLong(parts.group(1)));
    }

    static long bytes(String option, String text) {
        return amount(text, BYTES, option + " must be a size such as 256MB or 2GB");
    }

    private static long amount(String text, Map<String, Long> units, String complaint) {
        Matcher parts = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        Long unit = parts.matches() ? units.get(parts.group(2)) : null;
        if (unit == null) {
            throw ApiException.badInput(complaint + ", not '" + text + "'");
        }
        return Math.round(Double.parseDouble(parts.group(1)) * unit);
    }
}
