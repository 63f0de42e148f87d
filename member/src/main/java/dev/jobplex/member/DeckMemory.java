package dev.jobplex.member;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.JobSource;
import dev.jobplex.member.api.ApiException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Shares a part of the heap among the files of JCL that are being converted, since each is held whole until its commit.
 * Small files always pass, and one that is larger than the whole share passes if it is alone.
 */
final class DeckMemory {

    // What a file takes up until its commit, by its bytes, cards, statements and jobs.
    private static final int A_BYTE = 6;
    private static final int A_CARD = 100;
    private static final int A_STATEMENT = 600;
    private static final int A_JOB = 8000;

    private static final long SMALL = 256 * 1024;
    private static final int PARTS_OF_THE_HEAP = 3;

    private final long heap;
    private long taken;

    DeckMemory(long heap) {
        this.heap = heap;
    }

    Share share() {
        return new Share();
    }

    /** What one file has taken. */
    final class Share implements AutoCloseable {

        private long needed;
        private long held;

        /** @throws ApiException UNAVAILABLE if others have the memory, and BAD_INPUT if it can never fit */
        Deck read(InputStream cards, String fileName) throws IOException {
            Deck deck = Deck.read(new Metered(cards, fileName), fileName);
            long statements = deck.jobs().stream()
                    .map(JobSource::cards)
                    .mapToLong(job ->
                            job.stream().filter(card -> card.startsWith("//")).count())
                    .sum();
            take(statements * A_STATEMENT + (long) deck.jobs().size() * A_JOB, fileName);
            return deck;
        }

        private void take(long bytes, String fileName) {
            needed += bytes;
            if (needed > heap) {
                close();
                throw ApiException.badInput(fileName + " is too large for the member's heap of " + (heap >> 20)
                        + " MB; divide it, or give the member more with -Xmx in JOBPLEX_JAVA_OPTS");
            }
            if (needed > SMALL && !grow()) {
                throw new ApiException(
                        ApiException.Kind.UNAVAILABLE,
                        "the member is busy with other large files of jobs; nothing was submitted, so try later");
            }
        }

        /** Gives all back if it fails, so that of several files one always gets through. */
        private boolean grow() {
            synchronized (DeckMemory.this) {
                taken -= held;
                boolean fits = taken == 0 || taken + needed <= heap / PARTS_OF_THE_HEAP;
                held = fits ? needed : 0;
                taken += held;
                return fits;
            }
        }

        @Override
        public void close() {
            synchronized (DeckMemory.this) {
                taken -= held;
                held = 0;
            }
        }

        private final class Metered extends FilterInputStream {

            private final String fileName;

            Metered(InputStream in, String fileName) {
                super(in);
                this.fileName = fileName;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = in.read(buffer, offset, length);
                long bytes = 0;
                for (int i = 0; i < count; i++) {
                    bytes += buffer[offset + i] == '\n' ? A_BYTE + A_CARD : A_BYTE;
                }
                take(bytes, fileName);
                return count;
            }
        }
    }
}
