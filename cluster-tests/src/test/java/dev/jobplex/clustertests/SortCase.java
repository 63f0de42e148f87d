package dev.jobplex.clustertests;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The inputs of {@link SortBenchmark}. A record is a line that starts with its key in capitals, which rank alike in ASCII
 * and EBCDIC, and goes on with its serial number. So sorting whole lines gives what a stable sort by the key does.
 */
enum SortCase {
    RANDOM("Random keys"),
    LIMIT("The same under 256 MB"),
    SORTED("Sorted already"),
    DUPLICATES("100 keys, one in half the records"),
    PREFIX("50-byte keys that share 40"),
    PACKED("8-byte packed keys with signs"),
    VB("VB, 54 to 146 bytes"),
    REFORMAT("INCLUDE, INREC and OUTREC"),
    PATH("Input by PATH"),
    COPY("COPY, beside cp");

    static final int LENGTH = 100;

    private static final int KEY = 10;
    private static final int SHARED = 40;
    private static final int SERIAL = 11;
    private static final int SPREAD = 46;
    private static final int PACKED_DIGITS = 15;
    private static final long KEYS = (long) Math.pow(26, KEY);
    private static final long PACKED_LIMIT = (long) Math.pow(10, PACKED_DIGITS);

    private final String title;

    SortCase(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    String statements() {
        return switch (this) {
            case PREFIX -> " SORT FIELDS=(1,50,CH,A)";
            case PACKED -> " SORT FIELDS=(41,8,PD,A)";
            case VB -> " SORT FIELDS=(5,10,CH,A)";
            case COPY -> " OPTION COPY";
            case REFORMAT -> """
                     INCLUDE COND=(11,1,CH,NE,C'X')
                     INREC BUILD=(51,50,1,50)
                     SORT FIELDS=(51,10,CH,A)
                     OUTREC BUILD=(51,50,1,50)
                    """;
            default -> " SORT FIELDS=(1,10,CH,A)";
        };
    }

    List<String> importOptions() {
        return this == VB ? List.of("--binary", "--recfm", "VB", "--lrecl", "150") : TimedJobs.fixed(LENGTH);
    }

    /** Writes the same records whenever it is called. With {@code stored}, variable ones are behind their RDWs. */
    void write(long records, boolean stored, OutputStream out) throws IOException {
        var random = new SplittableRandom(1);
        byte[] filler = new byte[1 << 16];
        for (int i = 0; i < filler.length; i++) {
            filler[i] = (byte) random.nextInt('a', 'z' + 1);
        }
        ByteBuffer block = ByteBuffer.allocate(1 << 20);
        byte[] record = new byte[LENGTH + SPREAD];
        for (long serial = 0; serial < records; serial++) {
            int length = this == VB ? LENGTH + random.nextInt(-SPREAD, SPREAD + 1) : LENGTH;
            System.arraycopy(filler, random.nextInt(filler.length - length), record, 0, length);
            digits(serial, 10, '0', record, key(record, serial, records, random), SERIAL);
            record[length - 1] = '\n';
            if (block.remaining() < Integer.BYTES + length) {
                out.write(block.array(), 0, block.position());
                block.clear();
            }
            if (stored && this == VB) {
                block.putInt((Integer.BYTES + length) << Short.SIZE);
            }
            block.put(record, 0, length);
        }
        out.write(block.array(), 0, block.position());
    }

    /** Returns where the key ends. */
    private int key(byte[] record, long serial, long records, SplittableRandom random) {
        if (this == PACKED) {
            return packedKey(record, random.nextLong(1 - PACKED_LIMIT, PACKED_LIMIT));
        }
        int start = this == PREFIX ? SHARED : 0;
        Arrays.fill(record, 0, start, (byte) 'P');
        long key = switch (this) {
            case SORTED -> KEYS / records * serial;
            case DUPLICATES -> KEYS / 101 * (random.nextBoolean() ? 30 : random.nextInt(100));
            default -> random.nextLong(KEYS);
        };
        digits(key, 26, 'A', record, start, KEY);
        return start + KEY;
    }

    /** The line starts with text that ranks as the packed number does. */
    private static int packedKey(byte[] record, long value) {
        long rest = Math.abs(value);
        int low = value < 0 ? 0xD : 0xC;
        for (int at = SHARED + PACKED_DIGITS / 2; at >= SHARED; at--) {
            record[at] = (byte) (rest % 10 << 4 | low);
            low = (int) (rest / 10 % 10);
            rest /= 100;
        }
        digits(value + PACKED_LIMIT, 10, '0', record, 0, PACKED_DIGITS + 1);
        return PACKED_DIGITS + 1;
    }

    private static void digits(long value, int base, char zero, byte[] into, int at, int count) {
        long rest = value;
        for (int i = at + count - 1; i >= at; i--) {
            into[i] = (byte) (zero + rest % base);
            rest /= base;
        }
    }
}
