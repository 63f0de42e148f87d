package dev.jobplex.programs.cobol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jobplex.programs.LoadModule;
import dev.jobplex.records.RecordReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the binder notes at the end of a load module, after the shared object. It is part of the stored format.
 *
 * @param entry the C name of the program that gets control
 * @param outputs the DDs that its programs may write
 * @param reach empty if any of them was compiled by a release that did not note it
 */
public record ModuleLabel(String entry, Set<String> outputs, Optional<Reach> reach) {
    private static final int LONGEST = 64 << 10;
    private static final Pattern TEXT = Pattern.compile("\nJOBPLEX MODULE 1\nentry=(\\w+)\noutputs=([^\n]*)\n\\z");
    private static final Pattern NEWER = Pattern.compile("\nJOBPLEX MODULE (?!1\n)(\\d{1,9})\n");

    /** What to say, after its name, of a module whose label this release cannot read. */
    public static Optional<String> refusal(String module) {
        Matcher label = NEWER.matcher(module);
        return label.find(Math.max(0, module.length() - LONGEST))
                ? Optional.of("is a load module of format " + label.group(1)
                        + ", from a newer Jobplex; this one reads format 1")
                : Optional.empty();
    }

    static Optional<String> refusal(Path module) throws IOException {
        return refusal(new String(tail(module), ISO_8859_1));
    }

    public byte[] bytes() {
        return (reach.map(Reach::text).orElse("") + "\nJOBPLEX MODULE 1\nentry=" + entry + "\noutputs="
                        + String.join(",", new TreeSet<>(outputs)) + "\n")
                .getBytes(ISO_8859_1);
    }

    /** Empty for a module that cobc made by itself, and for one that has a {@link #refusal}. */
    public static Optional<ModuleLabel> of(Path module) throws IOException {
        return of(tail(module));
    }

    private static byte[] tail(Path module) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(module.toFile(), "r")) {
            byte[] tail = new byte[(int) Math.min(LONGEST, file.length())];
            file.seek(file.length() - tail.length);
            file.readFully(tail);
            return tail;
        }
    }

    static Optional<ModuleLabel> of(LoadModule module) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (RecordReader in = module.open()) {
            for (byte[] block = in.next(); block != null; block = in.next()) {
                if (bytes.size() > 4 * LONGEST) {
                    byte[] all = bytes.toByteArray();
                    bytes.reset();
                    bytes.write(all, all.length - LONGEST, LONGEST);
                }
                bytes.write(block);
            }
        }
        return of(bytes.toByteArray());
    }

    private static Optional<ModuleLabel> of(byte[] tail) {
        String text = new String(tail, ISO_8859_1);
        Matcher label = TEXT.matcher(text);
        if (!label.find()) {
            return Optional.empty();
        }
        Set<String> outputs = Stream.of(label.group(2).split(",", -1))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        // The code of each object has a reach too. The module's own follows the last card of the last object.
        int cards = text.lastIndexOf("\n$END", label.start());
        return Optional.of(new ModuleLabel(
                label.group(1), outputs, cards < 0 ? Optional.empty() : Reach.in(text.substring(cards))));
    }
}
