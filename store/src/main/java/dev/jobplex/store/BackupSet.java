package dev.jobplex.store;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that a manifest stands for. Its list of them is one that {@code sha256sum -c} reads. */
record BackupSet(Path folder, Manifest manifest) {
    static final String SUMS = "SHA256SUMS";
    static final String FILES = "data";
    static final String TABLE_SUFFIX = ".rows";

    /** No other path is read or written, whatever a member or a list says. */
    static final Pattern PATH =
            Pattern.compile(FILES + "/[0-9a-f]{2}/[0-9a-f]{16}-[0-9a-f]+|" + Manifest.SET + "/[a-z0-9_]+\\.rows");

    private static final Pattern LINE = Pattern.compile("([0-9a-f]{64})  (" + PATH + ")");

    /** @param path from the backup's folder */
    record Item(String path, String checksum) {
        boolean isDataFile() {
            return path.startsWith(FILES + "/");
        }

        String fileId() {
            return path.substring(FILES.length() + 1);
        }

        String line() {
            return checksum + "  " + path + "\n";
        }
    }

    interface ItemAction {
        void apply(Item item) throws IOException;
    }

    /** Checks the manifest and the list, but not what is listed. */
    static BackupSet read(Path folder) throws IOException {
        Manifest manifest = Manifest.read(folder);
        var set = new BackupSet(folder, manifest);
        set.verify(new Item(manifest.set() + "/" + SUMS, manifest.checksum()));
        return set;
    }

    void forEach(ItemAction action) throws IOException {
        Path sums = folder.resolve(manifest.set()).resolve(SUMS);
        try (BufferedReader lines = Files.newBufferedReader(sums, StandardCharsets.ISO_8859_1)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Matcher parts = LINE.matcher(line);
                if (!parts.matches()) {
                    throw TransferException.damaged(folder, SUMS + " lists a file that no backup has");
                }
                action.apply(new Item(parts.group(2), parts.group(1)));
            }
        }
    }

    Path table(String name) {
        return folder.resolve(manifest.set()).resolve(name + TABLE_SUFFIX);
    }

    Path existing(Item item) throws TransferException {
        Path file = folder.resolve(item.path());
        if (!Files.isRegularFile(file)) {
            throw TransferException.damaged(folder, item.path() + " is missing");
        }
        return file;
    }

    void verify(Item item) throws IOException {
        verify(item, existing(item));
    }

    void verify(Item item, Path copy) throws IOException {
        if (!Checksums.of(copy).equals(item.checksum())) {
            throw TransferException.damaged(folder, item.path() + " does not match its checksum");
        }
    }
}
