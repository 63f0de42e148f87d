package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.faults.History.Change;
import dev.jobplex.clustertests.faults.History.State;
import dev.jobplex.store.PostgresAccess;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The test's own view of the database. A trigger copies each change of a job's row in the transaction that makes it, so
 * the copies are exactly what was committed. One that was made after another had committed has the higher number.
 */
final class Witness {
    private static final String TRIGGER = """
            CREATE SCHEMA witness;
            CREATE TABLE witness.change (
                place BIGSERIAL, millis BIGINT, job BIGINT, state TEXT, attempt INT, member TEXT, steps INT, retcode TEXT);
            CREATE FUNCTION witness.note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                INSERT INTO witness.change VALUES (
                    DEFAULT, floor(extract(epoch FROM clock_timestamp()) * 1000),
                    NEW.job_number, NEW.state, NEW.attempt, NEW.member,
                    cardinality(string_to_array(convert_from(NEW.progress, 'UTF8'), '"completion":"')) - 1, NEW.retcode);
                RETURN NULL;
            END $$;
            CREATE TRIGGER witness AFTER INSERT OR UPDATE ON job FOR EACH ROW EXECUTE FUNCTION witness.note();
            """;

    private interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final PostgresAccess access;
    private @Nullable Connection connection;

    Witness(PostgresAccess access) {
        this.access = access;
    }

    synchronized void install() throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute(TRIGGER);
        }
    }

    List<Change> changes() throws SQLException {
        return list(
                "SELECT * FROM witness.change ORDER BY place",
                row -> new Change(
                        row.getLong("place"),
                        row.getLong("millis"),
                        row.getLong("job"),
                        State.valueOf(row.getString("state")),
                        row.getInt("attempt"),
                        row.getString("member"),
                        row.getInt("steps"),
                        row.getString("retcode")));
    }

    Set<String> filesInUse() throws SQLException {
        return new TreeSet<>(list(
                "SELECT file_id FROM spool_part WHERE file_id IS NOT NULL UNION SELECT (regexp_matches("
                        + "convert_from(entry, 'UTF8'), '[0-9a-f]{2}/[0-9a-f]{16}-[0-9a-f]+', 'g'))[1] FROM catalog_entry",
                row -> row.getString(1)));
    }

    // The rest are empty while the database is away.

    Optional<Integer> unfinishedJobs() {
        return ask(
                "SELECT count(*) FROM job WHERE state IN ('QUEUED', 'HELD', 'SELECTED', 'RUNNING', 'INTERRUPTED')",
                row -> row.getInt(1));
    }

    Optional<Integer> runningJobs(Member member) {
        return ask(
                "SELECT count(*) FROM job WHERE state = 'RUNNING' AND member = '" + member.name() + "'",
                row -> row.getInt(1));
    }

    Optional<State> state(long job) {
        return ask("SELECT state FROM job WHERE job_number = " + job, row -> State.valueOf(row.getString(1)));
    }

    /** The id of the member's incarnation, or "" if it has none. */
    Optional<String> incarnation(Member member) {
        return ask(
                "SELECT coalesce(max(id), '') FROM incarnation WHERE member = '" + member.name() + "'",
                row -> row.getString(1));
    }

    private <T> Optional<T> ask(String query, Row<T> reader) {
        try {
            return list(query, reader).stream().findFirst();
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).matches("(08|57).*")) {
                return Optional.empty();
            }
            throw new IllegalStateException(query, e);
        }
    }

    private synchronized <T> List<T> list(String query, Row<T> reader) throws SQLException {
        try (Statement statement = connection().createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        }
    }

    private Connection connection() throws SQLException {
        if (connection == null || connection.isClosed()) {
            connection = DriverManager.getConnection(access.url(), access.user(), access.password());
        }
        return connection;
    }
}
