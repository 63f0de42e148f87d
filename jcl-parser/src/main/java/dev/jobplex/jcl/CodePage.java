package dev.jobplex.jcl;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks that text bound for a program fits the site's code page. */
final class CodePage {
    private final Charset charset;
    private @Nullable CharsetEncoder encoder;

    CodePage(Charset charset) {
        this.charset = charset;
    }

    /** The index of the first character that the code page lacks, or -1. */
    int firstMisfit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7F) {
                int end = text.offsetByCodePoints(i, 1);
                encoder = encoder == null ? charset.newEncoder() : encoder;
                if (!encoder.canEncode(text.substring(i, end))) {
                    return i;
                }
                i = end - 1;
            }
        }
        return -1;
    }

    Flaw misfit(Place place, String text, int index) {
        String message = String.format(
                Locale.ROOT,
                "character U+%04X is not in the site's code page, %s",
                text.codePointAt(index),
                charset.name());
        return Flaw.error(MessageId.CODE_PAGE, place, message);
    }
}
