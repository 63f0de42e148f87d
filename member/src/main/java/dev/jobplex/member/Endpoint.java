package dev.jobplex.member;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server as the settings name it: HOST or HOST:PORT.
 *
 * @param host an IPv6 address keeps its brackets
 */
record Endpoint(String host, @Nullable Integer port) {
    static final String HOST = "[A-Za-z0-9._-]+|\\[[0-9A-Fa-f:.]+]";
    static final int LAST_PORT = 65_535;

    private static final Pattern FORM = Pattern.compile("(" + HOST + ")(?::([1-9][0-9]{0,4}))?");

    static Optional<Endpoint> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Integer port = parts.group(2) == null ? null : Integer.valueOf(parts.group(2));
        return port == null || port <= LAST_PORT ? Optional.of(new Endpoint(parts.group(1), port)) : Optional.empty();
    }

    /** Whether the text is one or more, with commas between. */
    static boolean isList(String text) {
        for (String each : text.split(",", -1)) {
            if (parse(each).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
