package dev.jobplex.spool;

import dev.jobplex.store.DataFolder;
import dev.jobplex.store.JsonCache;
import dev.jobplex.store.Sql;
import dev.jobplex.store.StoredFile;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The table of spool parts. */
final class PartRows {
    private static final JsonCache<Part.Description> DESCRIPTIONS = new JsonCache<>(Part.Description.class);

    private PartRows() {}

    static void append(Sql sql, JobId id, Part part) {
        int file = part.file().number();
        Payload payload = part.payload();
        if (payload instanceof Payload.Growing) {
            throw new IllegalArgumentException("committing output that is still being written: " + part.file());
        }
        // A job group's log gains a part with each of its jobs, and for MAX, H2 would read them all.
        sql.send(
                "INSERT INTO spool_part VALUES (?, ?, 1 + COALESCE((SELECT part_number FROM spool_part"
                        + " WHERE job_number = ? AND file_number = ?"
                        + " ORDER BY job_number DESC, file_number DESC, part_number DESC LIMIT 1), 0), ?, ?, ?, ?, ?)",
                id.number(),
                file,
                id.number(),
                file,
                DESCRIPTIONS.write(part.description()),
                part.records(),
                payload.bytes(),
                payload instanceof Payload.Inline inline ? inline.data() : null,
                payload instanceof Payload.Stored stored ? stored.file().id() : null);
    }

    static List<Part> read(Sql sql, JobId id, int file) {
        return sql.list(
                "SELECT description, records, bytes, inline_data, file_id FROM spool_part"
                        + " WHERE job_number = ? AND file_number = ? ORDER BY part_number",
                PartRows::part,
                id.number(),
                file);
    }

    /** The file and record count of each part from file {@code from} on. */
    static List<Outputs.Summary> outline(Sql sql, JobId id, int from) {
        return sql.list(
                "SELECT description, records FROM spool_part WHERE job_number = ? AND file_number >= ?",
                row -> new Outputs.Summary(DESCRIPTIONS.read(row.getBytes(1)), row.getLong(2), false),
                id.number(),
                from);
    }

    static void delete(Sql sql, JobId id, int from, int to) {
        String range = " FROM spool_part WHERE job_number = ? AND file_number BETWEEN ? AND ?";
        DataFolder.release(
                sql,
                sql.list(
                        "SELECT file_id, bytes" + range + " AND file_id IS NOT NULL",
                        row -> new StoredFile(row.getString(1), row.getLong(2)),
                        id.number(),
                        from,
                        to));
        sql.update("DELETE" + range, id.number(), from, to);
    }

    private static Part part(ResultSet row) throws SQLException {
        String fileId = row.getString(5);
        Payload payload = fileId == null
                ? new Payload.Inline(row.getBytes(4))
                : new Payload.Stored(new StoredFile(fileId, row.getLong(3)));
        return new Part(DESCRIPTIONS.read(row.getBytes(1)), row.getLong(2), payload);
    }
}
