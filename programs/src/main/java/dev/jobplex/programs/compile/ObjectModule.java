package dev.jobplex.programs.compile;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A compiled program. Its form as cards is part of the stored format.
 *
 * @param entries the C name for each external name; the program's own comes first
 * @param calls the names that it calls statically
 * @param outputs the DDs that it may write
 * @param code the ELF object, in Base64
 */
record ObjectModule(Map<String, String> entries, List<String> calls, List<String> outputs, String code) {
    static final String TITLE = "$OBJ JOBPLEX ";
    static final String FIRST_CARD = TITLE + 1;
    static final String LAST_CARD = "$END";
    private static final String TEXT_CARD = "$TXT";
    /** Columns 73 to 80 stay free for sequence numbers. */
    private static final int TEXT_WIDTH = 68;

    private static final int MOST_BYTES = 256 << 20;

    String name() {
        return entries.keySet().iterator().next();
    }

    byte[] elf() {
        return Base64.getDecoder().decode(code);
    }

    List<String> cards() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(bytes))) {
            for (Collection<String> names : List.of(entries.keySet(), entries.values(), calls, outputs)) {
                out.writeInt(names.size());
                for (String name : names) {
                    out.writeUTF(name);
                }
            }
            out.write(elf());
        }
        String text = Base64.getEncoder().encodeToString(bytes.toByteArray());
        List<String> cards = new ArrayList<>(List.of(FIRST_CARD));
        for (int at = 0; at < text.length(); at += TEXT_WIDTH) {
            cards.add(TEXT_CARD + text.substring(at, Math.min(text.length(), at + TEXT_WIDTH)));
        }
        cards.add(LAST_CARD);
        return cards;
    }

    /** @param cards those between the first and the last, without sequence numbers */
    static ObjectModule of(List<String> cards, String source) {
        StringBuilder text = new StringBuilder();
        cards.forEach(card -> text.append(card.startsWith(TEXT_CARD) ? card.substring(TEXT_CARD.length()) : "?"));
        try (DataInputStream in = new DataInputStream(
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(text.toString()))))) {
            Map<String, String> entries = new LinkedHashMap<>();
            List<String> names = names(in);
            List<String> functions = names(in);
            if (names.isEmpty() || names.size() != functions.size()) {
                throw new IOException("no entry");
            }
            for (int i = 0; i < names.size(); i++) {
                entries.put(names.get(i), functions.get(i));
            }
            return new ObjectModule(
                    entries, names(in), names(in), Base64.getEncoder().encodeToString(in.readNBytes(MOST_BYTES)));
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal("an object module in " + source + " is damaged; compile it again");
        }
    }

    private static List<String> names(DataInputStream in) throws IOException {
        List<String> names = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            names.add(in.readUTF());
        }
        return names;
    }
}
