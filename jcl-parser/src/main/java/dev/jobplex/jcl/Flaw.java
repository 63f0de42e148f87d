package dev.jobplex.jcl;

import dev.jobplex.jcl.Diagnostic.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A diagnostic that does not yet know its statement number or the calls that led to it. */
record Flaw(
        Severity severity,
        MessageId id,
        Place place,
        String message,
        @Nullable String suggestion) {
    private static final int LONGEST_MESSAGE = 400;
    private static final int MOST_OF_A_FILE = 100;

    static Flaw error(MessageId id, Place place, String message) {
        return new Flaw(Severity.ERROR, id, place, message, null);
    }

    static Flaw warning(MessageId id, Place place, String message) {
        return new Flaw(Severity.WARNING, id, place, message, null);
    }

    /** An error becomes a warning. */
    Flaw excused() {
        return severity == Severity.ERROR
                ? new Flaw(
                        Severity.WARNING, id, place, message + ", so the statement may not work as meant", suggestion)
                : this;
    }

    /** Whether diagnostics that belong to no conversion may have one more. There is always room for a first error. */
    static boolean hasRoom(List<Diagnostic> found, Severity severity) {
        return found.size() < MOST_OF_A_FILE || (severity == Severity.ERROR && !Diagnostic.anyError(found));
    }

    void addTo(List<Diagnostic> found) {
        if (hasRoom(found, severity)) {
            found.add(toDiagnostic());
        }
    }

    Diagnostic toDiagnostic() {
        return toDiagnostic(0, List.of());
    }

    Diagnostic toDiagnostic(int statement, List<Diagnostic.Call> calls) {
        String text = message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "..." : message;
        return new Diagnostic(
                severity,
                id.code(),
                place.file(),
                place.line(),
                place.column(),
                Cards.withoutPassword(place.card()),
                text,
                suggestion,
                statement,
                calls);
    }
}
