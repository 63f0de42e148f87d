package dev.jobplex.store;

import java.time.Instant;
import java.util.Map;

/**
 * What a backup holds, or a migration has moved.
 *
 * @param files the data files, which have {@code bytes} together
 * @param copied how many of them the command had to copy
 */
public record TransferSummary(Instant taken, int schema, long jobs, long entries, long files, long bytes, long copied) {

    static TransferSummary of(Snapshot.Moment moment, Map<String, Tally> tables, long bytes, long copied) {
        var none = new Tally(0, "");
        return new TransferSummary(
                moment.taken(),
                moment.schema(),
                tables.getOrDefault("job", none).rows(),
                tables.getOrDefault("catalog_entry", none).rows(),
                tables.getOrDefault("stored_file", none).rows(),
                bytes,
                copied);
    }
}
