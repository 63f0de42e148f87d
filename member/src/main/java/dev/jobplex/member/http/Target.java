package dev.jobplex.member.http;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.spool.SystemLog;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A request's path and its query, decoded. In the path, # and + stand for themselves. */
public record Target(List<String> segments, Map<String, List<String>> query) {

    /** Before /zosmf may come a base path of Zowe's API Mediation Layer, which its users have in their profiles. */
    private static final Pattern ZOSMF =
            Pattern.compile("(?:(?:/ibmzosmf|/zosmf)?/api/v1(?=/zosmf/))?(/(?:zosmf|gateway)(?:/.*?)?)/?");

    /** The path from /zosmf or /gateway on, with no slash at its end, if it is one of z/OSMF's. */
    public static Optional<String> zosmfPath(String rawPath) {
        Matcher matcher = ZOSMF.matcher(rawPath);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    static Target parse(String rawPath, String rawQuery) {
        if (!rawPath.startsWith("/")) {
            throw ApiException.notFound("no such path: the API is under " + Route.API);
        }
        List<String> segments = Arrays.stream(
                        zosmfPath(rawPath).orElse(rawPath).substring(1).split("/", -1))
                .map(segment -> decode(segment.replace("+", "%2B")))
                .toList();
        Map<String, List<String>> query = new HashMap<>();
        for (String pair : rawQuery.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!pair.isEmpty()) {
                query.computeIfAbsent(decode(parts[0]), name -> new ArrayList<>())
                        .add(parts.length == 2 ? decode(parts[1]) : "");
            }
        }
        return new Target(segments, query);
    }

    public List<String> all(String name) {
        return query.getOrDefault(name, List.of());
    }

    public @Nullable String text(String name) {
        List<String> values = all(name);
        if (values.size() > 1) {
            throw ApiException.badInput(name + " is given more than once");
        }
        return values.isEmpty() ? null : values.get(0);
    }

    public @Nullable String upper(String name) {
        String value = text(name);
        return value == null ? null : value.toUpperCase(Locale.ROOT);
    }

    public long number(String name, long absent, long least, long most) {
        return Objects.requireNonNullElse(number(name, least, most), absent);
    }

    @Nullable
    Integer integer(String name, int least, int most) {
        Long value = number(name, least, most);
        return value == null ? null : value.intValue();
    }

    @Nullable
    Long number(String name, long least, long most) {
        String value = text(name);
        if (value == null) {
            return null;
        }
        if (!value.matches("[0-9]{1,18}|[0-8][0-9]{18}")
                || Long.parseLong(value) < least
                || Long.parseLong(value) > most) {
            throw ApiException.badInput(name + " must be a number from " + least + " to " + most + ", not " + value);
        }
        return Long.parseLong(value);
    }

    public boolean flag(String name) {
        String value = text(name);
        if (value != null && !value.equals("true") && !value.equals("false")) {
            throw ApiException.badInput(name + " must be true or false, not " + value);
        }
        return "true".equals(value);
    }

    /** A time such as 2024-03-01T12:00:00Z or 2024-03-01T13:00:00+01:00. */
    public Optional<Instant> time(String name) {
        String value = text(name);
        try {
            Optional<Instant> time = Optional.ofNullable(value).map(Instant::parse);
            if (time.map(SystemLog::covers).orElse(true)) {
                return time;
            }
        } catch (DateTimeParseException e) {
            throw ApiException.badInput(name + " must be a time such as 2024-03-01T12:00:00Z, not " + value);
        }
        throw ApiException.badInput(name + " must be in " + SystemLog.YEARS + ", not " + value);
    }

    /** The values of a parameter that may be repeated, or list several with commas between. */
    List<String> listed(String name) {
        return all(name).stream()
                .flatMap(values -> Arrays.stream(values.split(",", -1)))
                .toList();
    }

    <E extends Enum<E>> Set<E> choices(String name, Class<E> type) {
        return listed(name).stream()
                .map(value -> constant(name, value.toUpperCase(Locale.ROOT), type))
                .collect(Collectors.toSet());
    }

    public <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        String value = upper(name);
        return value == null ? null : constant(name, value, type);
    }

    private static <E extends Enum<E>> E constant(String name, String value, Class<E> type) {
        try {
            return Enum.valueOf(type, value);
        } catch (IllegalArgumentException e) {
            throw ApiException.badInput(
                    name + " must be one of " + Arrays.toString(type.getEnumConstants()) + ", not " + value);
        }
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw ApiException.badInput("the URL has a malformed % escape in " + text);
        }
    }
}
