package dev.jobplex.member.api;

import dev.jobplex.access.Authority;
import dev.jobplex.records.ZosName;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What accompanies a file of jobs.
 *
 * @param fileName for diagnostics only
 * @param owner a valid user id: 1 to 8 upper-case letters, digits, $, # or @
 * @param symbols JCL symbols, by valid upper-case name
 * @param requestKey at most 64 characters, and the same when a submit is repeated; null if it will not be
 * @param messageClass for jobs with no MSGCLASS; null for the site's
 */
public record Submission(
        String fileName,
        String owner,
        Map<String, String> symbols,
        @Nullable String requestKey,
        @Nullable String messageClass) {
    public static final String DEFAULT_OWNER = "JOBPLEX";

    private static final String NAME_RULE = "use 1 to 8 letters, digits, $, # or @, and no digit first";
    private static final int LONGEST_NAME = 8;
    private static final int LONGEST_KEY = 64;
    private static final int LONGEST_VALUE = 255;

    public Submission {
        requireName(owner, "a user id");
        if (requestKey != null) {
            requireKey(requestKey);
        }
        symbols = Map.copyOf(symbols);
    }

    /** Gives the name if it is valid. {@code what} is for the refusal, such as "a user id". */
    public static String requireName(String name, String what) {
        if (!ZosName.isValid(name)) {
            throw ApiException.badInput("'" + name + "' is not " + what + ": " + NAME_RULE);
        }
        return name;
    }

    public static void requireKey(String requestKey) {
        if (requestKey.isEmpty() || requestKey.length() > LONGEST_KEY) {
            throw ApiException.badInput("a request key has 1 to " + LONGEST_KEY + " characters");
        }
    }

    /** The owner of the jobs of a caller who names none. */
    public static String ownerFor(Authority caller) {
        return caller.isSiteOwner() ? DEFAULT_OWNER : caller.user();
    }

    /** The user id for a login name: its first eight valid characters. */
    public static String ownerFor(String login) {
        String valid =
                login.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9$#@]", "").replaceFirst("^[0-9]+", "");
        return valid.isEmpty() ? DEFAULT_OWNER : valid.substring(0, Math.min(LONGEST_NAME, valid.length()));
    }

    /** Reads NAME=VALUE pairs; the last value of a name counts. */
    public static Map<String, String> symbolsOf(List<String> assignments) {
        Map<String, String> symbols = new HashMap<>();
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            String name = parts[0].toUpperCase(Locale.ROOT);
            if (parts.length < 2) {
                throw ApiException.badInput("a symbol is set as NAME=VALUE, not as " + assignment);
            }
            if (!ZosName.isValid(name)) {
                throw ApiException.badInput("'" + parts[0] + "' is not a symbol name: " + NAME_RULE);
            }
            if (parts[1].length() > LONGEST_VALUE || parts[1].chars().anyMatch(Character::isISOControl)) {
                throw ApiException.badInput(
                        "the value of " + name + " must be one line of at most " + LONGEST_VALUE + " characters");
            }
            symbols.put(name, parts[1]);
        }
        return symbols;
    }
}
