package dev.jobplex.clustertests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.spool.JobId;
import dev.jobplex.spool.SystemLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Copies jobs and data sets in the H2 file of a member that is down. A job's copy has its own number and times, and all
 * the rows of its model: input, output, messages, place in the queue, and for a day the key of its submit.
 */
final class RowCopier implements AutoCloseable {

    /** The model of all data sets. */
    static final String DATASET = "APP0.G000.D000000";

    static final List<String> TABLES = List.of("job", "job_queue", "spool_part", "job_message", "submission");

    private static final List<String> TIMES = List.of("submitted_at", "selected_at", "started_at", "ended_at");
    private static final int COPIES_A_COMMIT = 2000;

    private record Row(String table, Map<String, @Nullable Object> columns) {

        Object get(String column) {
            return Objects.requireNonNull(columns.get(column), column);
        }
    }

    private final String table;
    private final Path data;
    private final Connection connection;
    private final Map<String, PreparedStatement> inserts = new HashMap<>();
    private final Map<String, List<Row>> models = new HashMap<>();
    private final Instant yesterday = Instant.now().minus(Duration.ofDays(1));
    private final Row dataset;
    private final Row file;
    private long lastNumber;
    private long copies;

    /** It copies a job's rows in one of the {@link #TABLES}, so that several can work side by side. */
    RowCopier(Path home, String table) throws SQLException {
        this.table = table;
        data = home.resolve("data");
        connection = DriverManager.getConnection(
                "jdbc:h2:" + home.toAbsolutePath().resolve("spool/jobplex")
                        + ";IFEXISTS=TRUE;ANALYZE_AUTO=0;MAX_COMPACT_TIME=0;LOCK_TIMEOUT=60000;TRACE_LEVEL_FILE=0",
                "",
                "");
        connection.setAutoCommit(false);
        lastNumber = (Long) rows("counter", "name = 'job'").get(0).get("last_value");
        dataset = rows("catalog_entry", "name = '" + DATASET + "'").get(0);
        String entry = new String((byte[]) dataset.get("entry"), UTF_8);
        file = rows("stored_file", "TRUE").stream()
                .filter(row -> entry.contains((String) row.get("id")))
                .findFirst()
                .orElseThrow();
    }

    long lastNumber() {
        return lastNumber;
    }

    void copy(Job model, Instant submitted) throws SQLException {
        List<Row> rows = rowsOf(model);
        long entry = SystemLog.firstIdAt(submitted);
        lastNumber++;
        for (Row row : rows) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>(row.columns());
            copy.put("job_number", lastNumber);
            TIMES.forEach(time -> copy.computeIfPresent(
                    time,
                    (column, millis) -> (Long) millis + submitted.toEpochMilli() - (Long) row.get("submitted_at")));
            if (row.table().equals("job_message")) {
                copy.put("id", entry++);
            }
            insert(row.table(), copy);
        }
        if (table.equals("submission") && submitted.isAfter(yesterday)) {
            Map<String, @Nullable Object> key = new LinkedHashMap<>();
            key.put("request_key", UUID.randomUUID().toString());
            key.put("first_job", lastNumber);
            key.put("job_count", 1);
            key.put("submitted_at", submitted.toEpochMilli());
            insert("submission", key);
        }
        copied();
    }

    /** The copy has a file of its own. */
    void copyDataset(String name) throws IOException, SQLException {
        String model = (String) file.get("id");
        String id = String.format(Locale.ROOT, "%02x/%s%08x", (copies >> 8) & 0xFF, model.substring(3), copies);
        Files.createDirectories(data.resolve(id.substring(0, 2)));
        Files.copy(data.resolve(model), data.resolve(id));
        Map<String, @Nullable Object> stored = new LinkedHashMap<>(file.columns());
        stored.put("id", id);
        insert(file.table(), stored);
        Map<String, @Nullable Object> entry = new LinkedHashMap<>(dataset.columns());
        entry.put("name", name);
        String json = new String((byte[]) dataset.get("entry"), UTF_8);
        entry.put("entry", json.replace(DATASET, name).replace(model, id).getBytes(UTF_8));
        insert(dataset.table(), entry);
        copied();
    }

    private List<Row> rowsOf(Job model) throws SQLException {
        if (!models.containsKey(model.id())) {
            long number = JobId.parse(model.id()).orElseThrow().number();
            models.put(model.id(), table.equals("submission") ? List.of() : rows(table, "job_number = " + number));
        }
        return models.get(model.id());
    }

    private List<Row> rows(String table, String condition) throws SQLException {
        List<Row> rows = new ArrayList<>();
        try (PreparedStatement query = connection.prepareStatement("SELECT * FROM " + table + " WHERE " + condition);
                ResultSet found = query.executeQuery()) {
            while (found.next()) {
                Map<String, @Nullable Object> columns = new LinkedHashMap<>();
                for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                    columns.put(found.getMetaData().getColumnName(i).toLowerCase(Locale.ROOT), found.getObject(i));
                }
                rows.add(new Row(table, columns));
            }
        }
        return rows;
    }

    private void insert(String table, Map<String, @Nullable Object> columns) throws SQLException {
        PreparedStatement insert = inserts.get(table);
        if (insert == null) {
            insert = connection.prepareStatement("INSERT INTO " + table + " (" + String.join(", ", columns.keySet())
                    + ") VALUES (" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")");
            inserts.put(table, insert);
        }
        int place = 1;
        for (Object value : columns.values()) {
            insert.setObject(place++, value);
        }
        insert.executeUpdate();
    }

    private void copied() throws SQLException {
        if (++copies % COPIES_A_COMMIT == 0) {
            connection.commit();
        }
    }

    @Override
    public void close() throws SQLException {
        try (connection;
                PreparedStatement count =
                        connection.prepareStatement("UPDATE counter SET last_value = ? WHERE name = 'job'")) {
            count.setLong(1, lastNumber);
            count.executeUpdate();
            connection.commit();
        }
    }
}
