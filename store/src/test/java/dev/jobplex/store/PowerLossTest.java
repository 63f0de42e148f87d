package dev.jobplex.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A disk may keep any of the blocks that were written since the last sync. */
public class PowerLossTest {
    private static final int BLOCK = 4096;
    private static final List<byte[]> AT_EACH_SYNC = new CopyOnWriteArrayList<>();

    @Test
    void checkpointThatLosesABlockIsMadeUpForByTheJournal(@TempDir Path folder, @TempDir Path copy) throws Exception {
        H2Schema.prepare(folder).close();
        FilePath.register(new Watched());
        JdbcDataSource source = H2Schema.source(folder.resolve(H2Schema.NAME));
        source.setURL(source.getURL().replace("retry:", "watched:"));
        H2Writer writer = H2Writer.open(source.getConnection(), folder);
        List<byte[]> entries =
                IntStream.range(0, 100).mapToObj(PowerLossTest::noise).toList();
        assertThat(writer.attempt(sql -> insert(sql, entries), new ArrayList<>()))
                .isNull();
        writer.commit();

        int first = AT_EACH_SYNC.size();
        writer.checkpoint();
        List<byte[]> synced = List.copyOf(AT_EACH_SYNC);
        byte[] journal = Files.readAllBytes(folder.resolve(Journal.NAME));
        writer.abandon();

        assertThat(synced).hasSizeGreaterThan(first);
        for (int i = first; i < synced.size(); i++) {
            for (byte[] torn : torn(synced.get(i - 1), synced.get(i))) {
                Files.write(H2Schema.file(copy.resolve(H2Schema.NAME)), torn);
                Files.write(copy.resolve(Journal.NAME), journal);
                assertThat(entriesIn(copy)).containsExactlyElementsOf(entries);
            }
        }
    }

    private static List<byte[]> entriesIn(Path folder) throws IOException {
        try (Store store = Store.embedded(folder)) {
            return store.read(
                    sql -> sql.list("SELECT entry FROM catalog_entry ORDER BY version", row -> row.getBytes(1)));
        }
    }

    private static byte[] noise(int seed) {
        byte[] bytes = new byte[1000];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static void insert(Sql sql, List<byte[]> entries) {
        for (int i = 0; i < entries.size(); i++) {
            sql.update("INSERT INTO catalog_entry VALUES (?, ?, ?, NULL)", "N" + i, i, entries.get(i));
        }
    }

    /** The later file, with the first, the middle or the last of its changed blocks as it was before. */
    private static List<byte[]> torn(byte[] earlier, byte[] later) {
        byte[] before = Arrays.copyOf(earlier, later.length);
        int[] changed = IntStream.iterate(0, at -> at < later.length, at -> at + BLOCK)
                .filter(at -> !Arrays.equals(before, at, at + BLOCK, later, at, at + BLOCK))
                .toArray();
        return IntStream.of(0, changed.length / 2, changed.length - 1)
                .distinct()
                .mapToObj(lost -> {
                    byte[] torn = later.clone();
                    System.arraycopy(before, changed[lost], torn, changed[lost], BLOCK);
                    return torn;
                })
                .toList();
    }

    /** Copies the file at each sync. */
    public static final class Watched extends FilePathWrapper {
        @Override
        public String getScheme() {
            return "watched";
        }

        @Override
        public FileChannel open(String mode) throws IOException {
            return new ForwardingChannel(getBase().open(mode)) {
                @Override
                public void force(boolean metadata) throws IOException {
                    ByteBuffer all = ByteBuffer.allocate((int) size());
                    read(all, 0);
                    AT_EACH_SYNC.add(all.array());
                }
            };
        }
    }
}
