package dev.jobplex.records;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Text as people save it: UTF-8, what a byte-order mark says, or else in a code page. */
public final class SavedText {
    private SavedText() {}

    /** Without the mark, and with LF for CRLF. */
    public static String decode(byte[] bytes, CodePage otherwise) {
        ByteOrderMark mark = ByteOrderMark.leading(bytes).orElse(new ByteOrderMark(StandardCharsets.UTF_8, 0));
        String text;
        try {
            text = mark.charset()
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes).position(mark.length()))
                    .toString();
        } catch (CharacterCodingException e) {
            text = new String(bytes, mark.length(), bytes.length - mark.length(), otherwise.charset());
        }
        return text.replace("\r\n", "\n");
    }
}
