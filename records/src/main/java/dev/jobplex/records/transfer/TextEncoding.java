package dev.jobplex.records.transfer;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.records.ByteOrderMark;
import dev.jobplex.records.RecordException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a text file is encoded, as far as its first bytes and the options tell.
 *
 * @param charset null if only the first character beyond ASCII can tell UTF-8 from Windows-1252
 * @param markLength the length of its byte-order mark
 * @param declared whether the user named the encoding, and so vouches that control characters are data
 */
record TextEncoding(@Nullable Charset charset, int markLength, boolean declared, boolean ebcdic) {
    static final String BINARY_ADVICE = "give --binary to keep the bytes, with --recfm and --lrecl if it has records";

    static TextEncoding of(byte[] sample, ImportOptions options) throws RecordException {
        Charset declared = options.encoding();
        ByteOrderMark mark = ByteOrderMark.leading(sample).orElse(null);
        if (mark != null) {
            Charset marked = mark.charset();
            if (declared != null && !marked.name().startsWith(declared.name())) {
                throw new RecordException("the file starts with the byte-order mark of " + marked.name()
                        + ", but --encoding says " + declared.name());
            }
            return new TextEncoding(marked, mark.length(), declared != null, false);
        }
        Charset wide = unmarkedUtf16(sample);
        if (declared != null) {
            boolean orderOpen = wide != null && declared.name().equals("UTF-16");
            return new TextEncoding(orderOpen ? wide : declared, 0, true, options.isEbcdic());
        }
        if (wide == null) {
            requireText(sample);
        }
        return new TextEncoding(wide, 0, false, false);
    }

    /** In Western text every other byte is zero. Small binary numbers look like that too, but are not printable. */
    private static @Nullable Charset unmarkedUtf16(byte[] sample) {
        if (sample.length < 4 || sample.length % 2 != 0) {
            return null;
        }
        for (Charset order : List.of(UTF_16LE, UTF_16BE)) {
            String text = new String(sample, order);
            long ascii = text.chars().filter(c -> c < 0x7F).count();
            if (ascii * 10 >= text.length() * 6L && text.chars().noneMatch(TextEncoding::isUnprintable)) {
                return order;
            }
        }
        return null;
    }

    private static void requireText(byte[] sample) throws RecordException {
        long filled = count(sample, b -> b != 0);
        boolean ebcdic = count(sample, TextEncoding::isCommonInEbcdic) * 10 >= filled * 7
                && count(sample, b -> b == ' ' || b == '\n') * 50 <= filled
                && !isUtf8(sample);
        if (ebcdic) {
            throw new RecordException("the file looks like EBCDIC: give --encoding IBM037 (or its code page) with"
                    + " --recfm and --lrecl, and add --binary if it has packed or binary fields");
        }
        if (count(sample, TextEncoding::isUnprintable) * 10 > Math.max(sample.length, 20)) {
            throw new RecordException("the file does not look like text: " + BINARY_ADVICE);
        }
    }

    private static boolean isUnprintable(int c) {
        return c < ' ' && "\t\n\r\f\032\033".indexOf(c) < 0;
    }

    /** The blank, letters, digits, and the punctuation that is not a letter in ASCII. */
    private static boolean isCommonInEbcdic(int b) {
        return b == 0x40 || b >= 0x80 || (b >= 0x5B && b <= 0x60) || (b >= 0x7B && b <= 0x7F);
    }

    /** The sample may end in the middle of a character. */
    private static boolean isUtf8(byte[] sample) {
        return !UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(sample), CharBuffer.allocate(sample.length), false)
                .isError();
    }

    private static long count(byte[] sample, IntPredicate test) {
        return IntStream.range(0, sample.length)
                .filter(i -> test.test(sample[i] & 0xFF))
                .count();
    }
}
