package dev.jobplex.spool;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How an incarnation ended. Stored as JSON.
 *
 * @param lossCause null if the member stopped in good order
 */
public record Departure(
        String incarnation, Instant at, @Nullable String lossCause) {}
