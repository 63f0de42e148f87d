package dev.jobplex.member;

import dev.jobplex.member.api.ApiException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/**
 * The version of a home folder as a whole. It covers the files that have none of their own, and is read before any
 * other, so that nothing of a newer home is logged to, cleaned up or migrated before some part of it is refused.
 */
final class HomeFormat {
    /** A release that changes the form of anything in the folder, the spool's schema included, raises this. */
    private static final int CURRENT = 1;

    private static final String FILE = "format";
    private static final String TITLE = "Jobplex home, format ";

    private HomeFormat() {}

    /**
     * Returns the folder's format, which is 0 if it names none.
     *
     * @throws ApiException if it is newer than this release's
     */
    static int require(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.isRegularFile(file)) {
            return 0;
        }
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        int end = text.indexOf('\n');
        int found = number((end < 0 ? text : text.substring(0, end)).strip());
        if (found < 0) {
            throw ApiException.conflict(
                    file + " is damaged, or not Jobplex's; it should read '" + TITLE + CURRENT + "'");
        }
        if (found > CURRENT) {
            throw ApiException.conflict("the home folder " + folder + " has format " + found
                    + ", from a newer Jobplex; this one reads up to format " + CURRENT + " and has changed nothing");
        }
        return found;
    }

    private static int number(String line) {
        try {
            return line.startsWith(TITLE) ? Integer.parseInt(line.substring(TITLE.length())) : -1;
        } catch (NumberFormatException damaged) {
            return -1;
        }
    }

    /** A member must start on a full disk too, and the spool still has a version of its own. */
    static void stamp(Home home) throws IOException {
        if (require(home.path()) < CURRENT) {
            try {
                home.replace(FILE, TITLE + CURRENT + "\n");
            } catch (IOException e) {
                LoggerFactory.getLogger(HomeFormat.class)
                        .warn("Cannot note the format of {}: {}", home.path(), e.toString());
            }
        }
    }
}
