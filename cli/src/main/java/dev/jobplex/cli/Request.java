package dev.jobplex.cli;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method and what it applies to.
 *
 * @param target the escaped path below /api/v1, with its query
 * @param repeatable whether another member may get it too, when the first one does not answer
 * @param background whether it is a poll that no user asked for, which keeps no sign-in alive
 */
record Request(String method, String target, boolean repeatable, boolean background) {
    static Request of(String method, String... segments) {
        var path = new StringBuilder();
        for (String segment : segments) {
            path.append('/').append(escape(segment));
        }
        return new Request(method, path.toString(), method.equals("GET"), false);
    }

    Request twiceIsHarmless() {
        return new Request(method, target, true, background);
    }

    Request inBackground() {
        return new Request(method, target, repeatable, true);
    }

    /** Adds a query parameter, unless its value is null. */
    Request with(String name, @Nullable Object value) {
        return value == null
                ? this
                : new Request(
                        method,
                        target + (target.contains("?") ? "&" : "?") + name + "=" + escape(value),
                        repeatable,
                        background);
    }

    Request withEach(String name, List<String> values) {
        Request request = this;
        for (String value : values) {
            request = request.with(name, value);
        }
        return request;
    }

    private static String escape(Object value) {
        return URLEncoder.encode(value.toString(), StandardCharsets.UTF_8).replace("+", "%20");
    }
}
