package dev.jobplex.rnl;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One RNLDEF statement. With no RNAME it covers every minor name. */
record RnlEntry(
        Rnl list, Match type, String qname, @Nullable String rname) {
    private static final Pattern BARE_NAME = Pattern.compile("[A-Z0-9@#$.-]+");
    private static final Pattern BARE_PATTERN = Pattern.compile("[A-Z0-9@#$.*?-]+");

    enum Rnl {
        INCL,
        EXCL,
        CON
    }

    enum Match {
        SPECIFIC,
        GENERIC,
        PATTERN
    }

    boolean matches(String requestQname, String requestRname) {
        return switch (type) {
            case SPECIFIC -> qname.equals(requestQname) && requestRname.equals(rname);
            case GENERIC -> qname.equals(requestQname) && (rname == null || requestRname.startsWith(rname));
            case PATTERN ->
                matchesQnamePattern(requestQname) && (rname == null || Wildcards.match(rname, requestRname));
        };
    }

    /** One line that parses back to this entry. */
    String statement() {
        return "RNLDEF RNL(" + list + ") TYPE(" + type + ") QNAME(" + spelled(qname) + ")"
                + (rname == null ? "" : " RNAME(" + spelled(rname) + ")");
    }

    private String spelled(String name) {
        if ((type == Match.PATTERN ? BARE_PATTERN : BARE_NAME).matcher(name).matches()) {
            return name;
        }
        if (name.chars().anyMatch(Character::isISOControl)
                && MemberText.ebcdic().newEncoder().canEncode(name)) {
            return "X'" + HexFormat.of().withUpperCase().formatHex(name.getBytes(MemberText.ebcdic())) + "'";
        }
        // A name of blanks alone has lost them all.
        return "'" + (name.isEmpty() ? " " : name.replace("'", "''")) + "'";
    }

    /** On z/OS a QNAME is always 8 bytes, so a trailing {@code ?} also matches the blank that pads a shorter one. */
    private boolean matchesQnamePattern(String requestQname) {
        for (String padded = requestQname; padded.length() <= Qnames.MAX_QNAME_LENGTH; padded += " ") {
            if (Wildcards.match(qname, padded)) {
                return true;
            }
        }
        return false;
    }
}
