package dev.jobplex.member;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** A secret that is given as {@code KEY: text}, or as {@code KEY-file: path}. No refusal shows it. */
final class Secrets {
    private static final int LONGEST = 4096;

    private Secrets() {}

    /** Checks the settings alone, without opening a file. */
    static boolean isGiven(Setting block, String key) {
        boolean inPlace = block.get(key).text().isPresent();
        boolean inFile = block.get(key + "-file").text().isPresent();
        if (inPlace && inFile) {
            throw block.get(key + "-file").refusal("and " + key + " are both given");
        }
        if (block.get(key).text().filter(String::isEmpty).isPresent()) {
            throw block.get(key).refusal("is empty");
        }
        return inPlace || inFile;
    }

    static Optional<String> read(Setting block, String key, Path base) {
        Setting file = block.get(key + "-file");
        return isGiven(block, key)
                ? block.get(key)
                        .text()
                        .or(() -> file.as("a path", base::resolve).map(path -> line(file, path)))
                : Optional.empty();
    }

    private static String line(Setting setting, Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LONGEST + 1);
            String text = SettingsFile.text(bytes).strip();
            if (bytes.length > LONGEST || text.lines().count() != 1) {
                throw setting.refusal("names " + file + ", which must hold one line of at most 4 KB");
            }
            return text;
        } catch (NoSuchFileException e) {
            throw setting.refusal("names " + file + ", which does not exist");
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw setting.refusal("names " + file + ", which cannot be read: " + cause);
        }
    }
}
