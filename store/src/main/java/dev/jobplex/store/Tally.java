package dev.jobplex.store;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.security.MessageDigest;

/**
 * What a table holds, whatever the order of its rows, since the two databases sort names differently. Stored as JSON.
 *
 * @param checksum the sum, in hex, of the SHA-256 of each row as {@link RowFile} writes it
 */
record Tally(long rows, String checksum) {
    /** Reads the rows to their end and closes them. */
    static Tally of(Rows rows) throws IOException {
        try (rows) {
            return RowFile.write(rows, OutputStream.nullOutputStream());
        }
    }

    static final class Sum {
        private final MessageDigest digest = Checksums.start();
        private BigInteger sum = BigInteger.ZERO;
        private long rows;

        void add(byte[] row) {
            sum = sum.add(new BigInteger(1, digest.digest(row)));
            rows++;
        }

        Tally tally() {
            return new Tally(rows, sum.toString(16));
        }
    }
}
