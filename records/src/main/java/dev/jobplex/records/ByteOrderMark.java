package dev.jobplex.records;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The bytes by which a text says that it is in one of Unicode's encodings. */
public record ByteOrderMark(Charset charset, int length) {
    /** UTF-32LE comes before UTF-16LE, whose mark is the start of its own. */
    private static final List<Charset> MARKED =
            List.of(UTF_8, Charset.forName("UTF-32LE"), Charset.forName("UTF-32BE"), UTF_16LE, UTF_16BE);

    public static Optional<ByteOrderMark> leading(byte[] text) {
        for (Charset charset : MARKED) {
            byte[] mark = "\uFEFF".getBytes(charset);
            if (text.length >= mark.length && Arrays.equals(text, 0, mark.length, mark, 0, mark.length)) {
                return Optional.of(new ByteOrderMark(charset, mark.length));
            }
        }
        return Optional.empty();
    }
}
