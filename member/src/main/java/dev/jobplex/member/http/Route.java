package dev.jobplex.member.http;

import dev.jobplex.access.Ability;
import dev.jobplex.catalog.CatalogException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One method on one path.
 *
 * @param path its segments, with * for any one, and a last ** for any further ones
 * @param need null if it needs no credential
 * @param parameters the query parameters that it knows
 * @param onlyReads whether it changes nothing, so that a request which meets an outage may simply be repeated
 */
public record Route(
        String method,
        List<String> path,
        @Nullable Ability need,
        Set<String> parameters,
        boolean onlyReads,
        Action action) {
    static final String API = "/api/v1/";

    /** Answers one request. */
    public interface Action {
        void serve(Call call) throws IOException, CatalogException, InterruptedException;
    }

    /** A path with no slash in front is below /api/v1. */
    public static Route of(String method, String path, Ability need, Action action, String... parameters) {
        return new Route(method, segments(path), need, Set.of(parameters), method.equals("GET"), action);
    }

    /** One that anybody may call who may connect. */
    public static Route open(String method, String path, Action action, String... parameters) {
        return new Route(method, segments(path), null, Set.of(parameters), method.equals("GET"), action);
    }

    /** A POST that changes nothing, and is no GET only because it has a body. */
    static Route query(String path, Ability need, Action action, String... parameters) {
        return new Route("POST", segments(path), need, Set.of(parameters), true, action);
    }

    private static List<String> segments(String path) {
        return List.of((path.startsWith("/") ? path : API + path).substring(1).split("/", -1));
    }

    public boolean matches(List<String> segments) {
        boolean takesRest = path.get(path.size() - 1).equals("**");
        if (takesRest ? segments.size() < path.size() : segments.size() != path.size()) {
            return false;
        }
        for (int i = 0; i < path.size(); i++) {
            if (!path.get(i).startsWith("*") && !path.get(i).equals(segments.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** What stands for each wildcard in a path that matches. */
    List<String> arguments(List<String> segments) {
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < path.size(); i++) {
            if (path.get(i).startsWith("*")) {
                int end = path.get(i).equals("**") ? segments.size() : i + 1;
                arguments.add(String.join("/", segments.subList(i, end)));
            }
        }
        return arguments;
    }

    @Override
    public String toString() {
        return method + " /" + String.join("/", path);
    }
}
