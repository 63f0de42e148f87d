package dev.jobplex.spool;

import dev.jobplex.store.FileSession;
import dev.jobplex.store.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Where the bytes of a part are. */
public sealed interface Payload {
    long bytes();

    InputStream open(FileSession files) throws IOException;

    /** Small enough to live in the database, which spares a file and its sync. */
    final class Inline implements Payload {
        public static final int LARGEST = 32 * 1024;

        private final byte[] data;

        public Inline(byte[] data) {
            this.data = data;
        }

        byte[] data() {
            return data;
        }

        @Override
        public long bytes() {
            return data.length;
        }

        @Override
        public InputStream open(FileSession files) {
            return new ByteArrayInputStream(data);
        }
    }

    record Stored(StoredFile file) implements Payload {
        @Override
        public long bytes() {
            return file.bytes();
        }

        @Override
        public InputStream open(FileSession files) throws IOException {
            return files.open(file);
        }
    }

    /** A file that a running step is still writing, up to {@code bytes}. Never committed. */
    record Growing(Path path, long bytes) implements Payload {
        @Override
        public InputStream open(FileSession files) throws IOException {
            return new GrowingInput(path, bytes);
        }
    }
}
