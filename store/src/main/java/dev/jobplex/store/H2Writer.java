package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.jspecify.annotations.Nullable;

/**
 * The one connection that writes to H2, for one thread. A transaction is synced to the {@link Journal} and then
 * committed in memory; a checkpoint writes H2's file. After any failure, {@link #abandon} it and open another.
 */
final class H2Writer {
    private record Position(long database, long commits) {}

    static final long CHECKPOINT_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final int CHECKPOINT_BYTES = 4 << 20;
    private static final int TIDY_BELOW_PERCENT_LIVE = 50;
    private static final int TIDY_BYTES = 2 << 20;

    /** To H2, 0 means that each commit writes the file, and a positive delay that a thread writes it at any moment. */
    private static final int WRITE_ONLY_WHEN_TOLD = -1;

    private final Connection connection;
    private final MVStore file;
    private final Journal journal;
    private final Changes changes = new Changes();
    private final Sql recorded;
    private final Sql unrecorded;
    private long commits;
    private long checkpointed = System.nanoTime();
    private long checkpointedVersion;

    /** On a full disk each checkpoint closes H2 again, so the first one waits, and readers get their turn. */
    private boolean recovering;

    private H2Writer(Connection connection, Journal journal, long commits) throws SQLException {
        this.connection = connection;
        this.file = fileOf(connection);
        this.journal = journal;
        this.commits = commits;
        this.recorded = Sql.recording(connection, changes);
        this.unrecorded = new Sql(connection);
        this.checkpointedVersion = file.getCurrentVersion();
    }

    /** Takes the connection over, and repeats the commits that only the journal has. */
    static H2Writer open(Connection connection, Path folder) throws IOException, SQLException {
        Journal journal = null;
        try {
            Position position = position(new Sql(connection));
            journal = Journal.open(folder, position.database());
            H2Writer writer = new H2Writer(connection, journal, position.commits());
            writer.recover();
            return writer;
        } catch (IOException | SQLException | RuntimeException e) {
            Connections.discard(connection);
            if (journal != null) {
                journal.close();
            }
            throw e;
        }
    }

    private static Position position(Sql sql) {
        return sql.one("SELECT id, commits FROM journal_position", row -> new Position(row.getLong(1), row.getLong(2)))
                .orElseGet(() -> {
                    var first = new Position(new SecureRandom().nextLong(), 0);
                    sql.update("INSERT INTO journal_position VALUES (?, 0)", first.database());
                    return first;
                });
    }

    private void recover() throws IOException, SQLException {
        connection.setAutoCommit(false);
        List<Journal.Entry> entries = journal.read();
        for (Journal.Entry entry : entries) {
            if (entry.number() > commits + 1) {
                throw new SQLException("its file ends at commit " + commits + ", but " + journal.file() + " begins at "
                        + entry.number() + "; put back the file that belongs with it, or restore a backup");
            }
            if (entry.number() > commits) {
                Changes.replay(entry.changes(), unrecorded);
                count();
                commitInMemory();
                recovering = true;
            }
        }
        if (journal.hasStrandedEntryAfter(commits)) {
            throw new SQLException(journal.file() + " is damaged after commit " + commits
                    + "; restore a backup, or remove that file to go on without the later commits");
        }
        if (entries.isEmpty() || entries.get(entries.size() - 1).number() < commits) {
            // The next entry would not follow these, so the file must have all that comes before it.
            writeFile();
        }
    }

    static MVStore fileOf(Connection connection) throws SQLException {
        var session = (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
        if (session.isClosed()) {
            throw new SQLException("the database has closed");
        }
        return session.getDatabase().getStore().getMvStore();
    }

    MVStore file() {
        return file;
    }

    /** Adds to the transaction, or if the work throws adds nothing and gives what it threw. */
    @Nullable
    RuntimeException attempt(Consumer<Sql> work, List<Fact> facts) {
        unrecorded.update("SAVEPOINT work");
        Changes.Mark before = changes.mark();
        try {
            work.accept(recorded);
            facts.addAll(recorded.takeFacts());
            return null;
        } catch (RuntimeException e) {
            recorded.takeFacts();
            unrecorded.update("ROLLBACK TO SAVEPOINT work");
            changes.rollBackTo(before);
            return e;
        }
    }

    /** Whether the transaction will go straight to H2's file, so that readers can see it before it is on disk. */
    boolean bypassesJournal() {
        return !changes.isEmpty() && (!changes.isWhole() || journal.isFull());
    }

    void commit() throws IOException, SQLException {
        if (changes.isEmpty()) {
            commitInMemory();
        } else if (bypassesJournal()) {
            count();
            commitInMemory();
            writeFile();
        } else {
            count();
            journal.append(commits, changes.bytes());
            commitInMemory();
        }
        changes.clear();
    }

    private void count() {
        unrecorded.update("UPDATE journal_position SET commits = ?", ++commits);
    }

    private void commitInMemory() throws SQLException {
        // Each new connection sets the delay back.
        file.setAutoCommitDelay(WRITE_ONLY_WHEN_TOLD);
        connection.commit();
    }

    boolean isAheadOfItsFile() {
        return journal.bytes() > 0;
    }

    /** H2 writes by itself, unsynced and amid a transaction, once it has too much in memory. This comes before that. */
    boolean isCheckpointDue() {
        boolean large = journal.bytes() > CHECKPOINT_BYTES
                || file.getUnsavedMemory() > file.getAutoCommitMemory() / 2
                || file.getCurrentVersion() != checkpointedVersion;
        return isAheadOfItsFile() && ((large && !recovering) || System.nanoTime() - checkpointed > CHECKPOINT_NANOS);
    }

    void checkpoint() {
        // With no background writer, nothing else frees the chunks of the file that a few live pages keep in use.
        file.compact(TIDY_BELOW_PERCENT_LIVE, TIDY_BYTES);
        writeFile();
    }

    private void writeFile() {
        unrecorded.update("CHECKPOINT SYNC");
        journal.rewind();
        checkpointed = System.nanoTime();
        checkpointedVersion = file.getCurrentVersion();
        recovering = false;
    }

    /** Leaves everything in H2's file, and no journal. */
    void close() throws IOException {
        try {
            writeFile();
            Files.deleteIfExists(journal.file());
        } finally {
            abandon();
        }
    }

    void abandon() throws IOException {
        Connections.discard(connection);
        journal.close();
    }
}
