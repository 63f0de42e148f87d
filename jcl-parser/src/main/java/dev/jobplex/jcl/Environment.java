package dev.jobplex.jcl;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;

/**
 * Everything besides its cards that a job's conversion depends on.
 *
 * @param userId the submitter: &amp;SYSUID, unless the JOB statement has USER
 * @param submitted the source of the date and time symbols, in the site's time zone
 * @param systemName &amp;SYSNAME, and what {@code *} means in SYSAFF
 * @param siteSymbols the site's system symbols, named without an ampersand
 * @param setSymbols symbols that are SET and exported straight after the JOB statement, and usable on it
 * @param charset the site's code page, which in-stream data and PARM must fit
 * @param syntaxOnly look up no procedure, member or site symbol, and leave alone what only they could settle
 */
public record Environment(
        String userId,
        ZonedDateTime submitted,
        String systemName,
        Map<String, String> siteSymbols,
        Map<String, String> setSymbols,
        Charset charset,
        boolean syntaxOnly,
        Libraries libraries) {
    public Environment {
        siteSymbols = Map.copyOf(siteSymbols);
        setSymbols = Map.copyOf(setSymbols);
    }

    /** The present time, the system SYSA, ISO-8859-1, and no symbols or libraries. */
    public static Environment of(String userId) {
        return new Environment(
                userId,
                ZonedDateTime.now(ZoneId.systemDefault()),
                "SYSA",
                Map.of(),
                Map.of(),
                StandardCharsets.ISO_8859_1,
                false,
                Libraries.NONE);
    }

    /** With these as its {@code setSymbols}. */
    public Environment withSymbols(Map<String, String> symbols) {
        return new Environment(userId, submitted, systemName, siteSymbols, symbols, charset, syntaxOnly, libraries);
    }

    public Environment withLibraries(Libraries others) {
        return new Environment(userId, submitted, systemName, siteSymbols, setSymbols, charset, syntaxOnly, others);
    }
}
