package dev.jobplex.store;

import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which tables are copied by a backup, a restore and a migration. Every table of every schema is in one of the lists. */
final class SiteTables {
    /** A table that a later schema drops stays here, because an older spool may still be copied. */
    static final List<String> COPIED = List.of(
            "counter",
            "plex_member",
            "catalog_entry",
            "stored_file",
            "job",
            "job_queue",
            "job_link",
            "job_timer",
            "run_time",
            "job_group",
            "group_definition",
            "group_slot",
            "group_news",
            "submission",
            "spool_part",
            "system_log",
            "job_message",
            "site_user",
            "access_token",
            "dataset_rule",
            "operator_setting",
            "schedule",
            "schedule_definition",
            "schedule_firing",
            "schedule_arrival",
            "nje_outbound",
            "nje_inbound");

    /** These describe the running members and the database itself. A target gets its own. */
    static final Set<String> LEFT_OUT = Set.of(
            "plex",
            "incarnation",
            "file_pin",
            "folder_proof",
            "live_output",
            "journal_position",
            "flyway_schema_history");

    /** These have rows even where nothing was ever submitted or stored. */
    private static final Set<String> NEVER_EMPTY =
            Set.of("counter", "plex_member", "system_log", "job_message", "operator_setting");

    /** Names a site, and goes with it to every database that it is loaded into. */
    static final String ORIGIN = "origin";

    /** Names what was loaded into a database, so that a repeated command can tell that its commit took effect. */
    static final String RECEIPT = "receipt";

    private final Sql sql;
    private final List<String> present;

    SiteTables(Connection connection) {
        sql = new Sql(connection);
        present = sql.list(
                "SELECT LOWER(table_name) FROM information_schema.tables WHERE table_schema = CURRENT_SCHEMA"
                        + " ORDER BY 1",
                row -> row.getString(1));
    }

    List<String> present() {
        return present;
    }

    List<String> copied() {
        return COPIED.stream().filter(present::contains).toList();
    }

    List<String> unknown() {
        return present.stream()
                .filter(table -> !COPIED.contains(table) && !LEFT_OUT.contains(table))
                .toList();
    }

    /** What follows FROM to give the rows that are copied. A released file belongs to nothing any more. */
    static String copiedRows(String table) {
        return table.equals("stored_file") ? "stored_file WHERE released = FALSE" : table;
    }

    /** 0 for a database without tables. */
    int schema() {
        return present.contains("flyway_schema_history")
                ? sql.one(
                                "SELECT FLOOR(MAX(CAST(\"version\" AS NUMERIC(9, 3)))) FROM \"flyway_schema_history\"",
                                row -> row.getInt(1))
                        .orElse(0)
                : 0;
    }

    Optional<Long> counter(String name) {
        return present.contains("counter")
                ? sql.one("SELECT last_value FROM counter WHERE name = ?", row -> row.getLong(1), name)
                : Optional.empty();
    }

    void setCounter(String name, long value) {
        sql.update("DELETE FROM counter WHERE name = ?", name);
        sql.update("INSERT INTO counter (name, last_value) VALUES (?, ?)", name, value);
    }

    /** Empty for a spool that no member has joined since schema 3. */
    Optional<Long> origin() {
        return counter(ORIGIN)
                .or(() -> present.contains("plex")
                        ? sql.one("SELECT id FROM plex", row -> Checksums.number(row.getString(1)))
                        : Optional.empty());
    }

    /** Refuses a database in which loading would destroy something. */
    void requireEmpty(String place) throws TransferException {
        if (!unknown().isEmpty()) {
            throw TransferException.refused(place + " is not empty: it has the table "
                    + unknown().get(0) + ", which this version of Jobplex does not know");
        }
        for (String table : copied()) {
            if (!NEVER_EMPTY.contains(table)
                    && sql.one("SELECT 1 FROM " + copiedRows(table) + " LIMIT 1", row -> true)
                            .isPresent()) {
                throw TransferException.refused(place + " is not empty: it holds jobs or data sets");
            }
        }
    }
}
