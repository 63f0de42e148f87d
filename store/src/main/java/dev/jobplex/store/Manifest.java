package dev.jobplex.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What makes a folder a complete backup. Its file has the format on the first line, the checksum of the third on the
 * second, and this record on the third. Stored as JSON.
 *
 * @param set the subfolder with the tables and the list of checksums
 * @param checksum of that list
 * @param bytes of the data files
 */
record Manifest(Snapshot.Moment moment, String set, String checksum, Map<String, Tally> tables, long bytes) {
    static final String NAME = "manifest";
    static final int FORMAT = 1;
    static final Pattern SET = Pattern.compile("set-[0-9a-f]{16}");

    private static final String TITLE = "Jobplex backup, format ";
    private static final Pattern FIRST_LINE = Pattern.compile(TITLE + "(\\d{1,9})\r?\n");
    private static final Pattern REST = Pattern.compile("([0-9a-f]{64})\n(.*)\n");
    private static final int LONGEST = 1 << 20;

    static Manifest read(Path folder) throws IOException {
        String text;
        try (InputStream in = Files.newInputStream(folder.resolve(NAME))) {
            text = new String(in.readNBytes(LONGEST), StandardCharsets.UTF_8);
        }
        Matcher title = FIRST_LINE.matcher(text);
        if (!title.lookingAt()) {
            throw TransferException.unusable(folder.resolve(NAME) + " is not the manifest of a Jobplex backup");
        }
        int format = Integer.parseInt(title.group(1));
        if (format > FORMAT) {
            throw newer(folder, "format", format, FORMAT);
        }
        Matcher rest = REST.matcher(text.substring(title.end()));
        byte[] json = rest.matches() ? rest.group(2).getBytes(StandardCharsets.UTF_8) : new byte[0];
        if (format != FORMAT || json.length == 0 || !Checksums.of(json).equals(rest.group(1))) {
            throw TransferException.damaged(folder, NAME + " does not match its checksum");
        }
        Manifest manifest = Json.read(json, Manifest.class);
        if (!SET.matcher(manifest.set()).matches()) {
            throw TransferException.damaged(folder, NAME + " names no set");
        }
        return manifest;
    }

    static TransferException newer(Path folder, String what, int found, int known) {
        return TransferException.unusable("the backup in " + folder + " has " + what + " " + found
                + ", from a newer Jobplex; this one reads up to " + what + " " + known);
    }

    /** Puts this in the place of any earlier manifest, in one step. */
    void publish(Path folder) throws IOException {
        byte[] json = Json.write(this);
        Path draft = folder.resolve(set).resolve(NAME);
        Files.writeString(
                draft,
                TITLE + FORMAT + "\n" + Checksums.of(json) + "\n" + new String(json, StandardCharsets.UTF_8) + "\n");
        Durable.sync(draft);
        Files.move(draft, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        Durable.sync(folder);
    }
}
