package dev.jobplex.glm;

import java.util.Map;
import java.util.Objects;

/**
 * The names of one request, each once.
 *
 * @param asked with the scopes that the caller gave
 * @param scoped with the scopes that the resource name lists gave
 */
record Wanted(Map<Resource, Claim> asked, Map<Resource, Claim> scoped, Scoping scoping) {
    Claim asked(Resource resource) {
        return Objects.requireNonNull(asked.get(resource));
    }
}
