package dev.jobplex.member;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.spool.Roster;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.Durable;
import dev.jobplex.store.Fence;
import dev.jobplex.store.News;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a member's data folder is the cluster's, by empty files in its subfolder plex.
 *
 * <ul>
 *   <li>{@code spool-ID} says which spool the folder belongs to.
 *   <li>{@code proof-NONCE} is written by a member that joins, and a live member must see it. A copy fails this.
 *   <li>{@code token-ID} is renewed while members run, so that the first to start can tell an outdated copy.
 * </ul>
 */
final class FolderIdentity {
    private static final String SPOOL = "spool-";
    private static final String PROOF = "proof-";
    private static final String TOKEN = "token-";
    private static final Duration PROOFS_LAST = Duration.ofHours(1);

    private final Store store;
    private final Path data;
    private final Path marks;
    private final String member;
    private final String database;

    FolderIdentity(Store store, ClusterSettings cluster, String member) {
        this.store = store;
        this.data = cluster.data();
        this.marks = data.resolve("plex");
        this.member = member;
        this.database = cluster.database().toString();
    }

    /** Ties the folder and the spool to each other if both are new, and otherwise checks that they belong together. */
    void claim(PlexState first) throws IOException {
        boolean foreign =
                !marked(SPOOL).isEmpty() && store.read(PlexState::find).isEmpty();
        if (foreign) {
            throw anotherSpool();
        }
        // The id is committed first, so that a crash cannot leave the folder with the mark of no spool.
        PlexState state = store.write(first::establish);
        List<String> owners = marked(SPOOL);
        if (!owners.isEmpty() && !owners.equals(List.of(state.id()))) {
            throw anotherSpool();
        }
        if (state.folderToken() != null && owners.isEmpty()) {
            throw notTheFolder("it has no mark of the spool in " + database);
        }
        if (state.folderToken() == null) {
            boolean fits = DataFolder.fits(store, data);
            change(sql -> {
                if (PlexState.read(sql).folderToken() == null) {
                    if (!fits) {
                        throw notTheFolder("its files are not those that the spool in " + database + " keeps");
                    }
                    mark(SPOOL + state.id());
                    renewToken(sql);
                }
            });
        }
    }

    /** For a member that no other can vouch for. The caller has locked the state. */
    void requireCurrent(PlexState state) {
        if (!Files.exists(marks.resolve(TOKEN + state.folderToken()))) {
            throw notTheFolder("it is a copy, and it or the spool in " + database + " is out of date");
        }
    }

    /** Outdates every copy of the folder, and removes what joiners that died have left. */
    void renew() throws IOException {
        change(sql -> {
            renewToken(sql);
            long cutoff = Instant.now().minus(PROOFS_LAST).toEpochMilli();
            for (String nonce : marked(PROOF)) {
                if (marks.resolve(PROOF + nonce).toFile().lastModified() < cutoff) {
                    withdraw(sql, nonce);
                }
            }
        });
    }

    private void renewToken(Sql sql) throws IOException {
        // The current one stays, in case this transaction is not committed.
        String current = PlexState.read(sql).folderToken();
        for (String token : marked(TOKEN)) {
            if (!token.equals(current)) {
                Files.deleteIfExists(marks.resolve(TOKEN + token));
            }
        }
        String next = Fence.newId();
        mark(TOKEN + next);
        PlexState.change(sql, state -> state.withFolderToken(next));
    }

    static List<String> unanswered(Sql sql) {
        return sql.list("SELECT nonce FROM folder_proof WHERE witness IS NULL", row -> row.getString(1));
    }

    void answer(Sql sql, String nonce, String witness) {
        sql.update(
                "UPDATE folder_proof SET witness = ?, seen = ? WHERE nonce = ? AND witness IS NULL",
                witness,
                Files.exists(marks.resolve(PROOF + nonce)),
                nonce);
    }

    Challenge challenge() {
        return new Challenge();
    }

    /** One joiner's question to the live members. */
    final class Challenge implements Closeable {
        private record Answer(String witness, boolean seen) {}

        private @Nullable String nonce;

        /** The incarnation of a live member that has seen the file; empty until one has looked. */
        Optional<String> witness(List<Roster.Live> live) throws IOException {
            String asked = nonce == null ? ask() : nonce;
            Answer answer = store.read(sql -> sql.one(
                            "SELECT witness, seen FROM folder_proof WHERE nonce = ? AND witness IS NOT NULL",
                            row -> new Answer(row.getString(1), row.getBoolean(2)),
                            asked))
                    .orElse(null);
            if (answer != null && !answer.seen()) {
                String other = live.stream()
                        .filter(each -> each.id().equals(answer.witness()))
                        .map(Roster.Live::name)
                        .findFirst()
                        .orElse("another member");
                throw notTheFolder(other + " does not see a file that was just written there");
            }
            return Optional.ofNullable(answer).map(Answer::witness);
        }

        private String ask() throws IOException {
            String fresh = Fence.newId();
            nonce = fresh;
            mark(PROOF + fresh);
            store.execute(sql -> sql.update("INSERT INTO folder_proof (nonce) VALUES (?)", fresh));
            store.announce(News.ORDERS);
            return fresh;
        }

        @Override
        public void close() throws IOException {
            String asked = nonce;
            if (asked != null) {
                change(sql -> withdraw(sql, asked));
            }
        }
    }

    private void withdraw(Sql sql, String nonce) throws IOException {
        sql.update("DELETE FROM folder_proof WHERE nonce = ?", nonce);
        Files.deleteIfExists(marks.resolve(PROOF + nonce));
    }

    private interface Change {
        void apply(Sql sql) throws IOException;
    }

    /** Changes marks and rows while no other member does. */
    private void change(Change change) throws IOException {
        try {
            store.execute(sql -> {
                PlexState.lock(sql);
                try {
                    change.apply(sql);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw new IOException("the data folder " + data + " cannot be written: " + e.getCause(), e);
        }
    }

    private void mark(String name) throws IOException {
        Durable.createDirectories(marks);
        Durable.sync(Files.write(marks.resolve(name), new byte[0]));
        Durable.sync(marks);
    }

    private List<String> marked(String kind) throws IOException {
        List<String> ids = new ArrayList<>();
        if (Files.isDirectory(marks)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(marks, kind + "*")) {
                files.forEach(file -> ids.add(file.getFileName().toString().substring(kind.length())));
            }
        }
        return ids;
    }

    private ApiException anotherSpool() {
        return ClusterAdmission.refusal(
                member, "the data folder " + data + " belongs to another spool than the one in " + database);
    }

    private ApiException notTheFolder(String why) {
        return ClusterAdmission.refusal(member, data + " is not the cluster's data folder: " + why);
    }
}
