package dev.jobplex.member.doctor;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the doctor has found, as {@code doctor --json} prints it.
 *
 * @param fix null if there is nothing to do
 */
public record Verdict(
        Check check,
        Severity severity,
        String message,
        @Nullable String fix) {
    public enum Check {
        JAVA,
        CLASS_DATA,
        HOME,
        DISK,
        SETTINGS,
        MEMBER,
        PORT,
        CERTIFICATES,
        POSTGRESQL,
        CLOCK,
        ZOOKEEPER,
        OPEN_FILES,
        MEMORY,
        COBOL,
        REXX,
        C_COMPILER,
        ISOLATION;

        @JsonValue
        @Override
        public String toString() {
            return word(this);
        }

        public Verdict ok(String message) {
            return new Verdict(this, Severity.OK, message, null);
        }

        public Verdict note(String message, String fix) {
            return new Verdict(this, Severity.NOTE, message, fix);
        }

        Verdict warning(String message, String fix) {
            return new Verdict(this, Severity.WARNING, message, fix);
        }

        Verdict error(String message, String fix) {
            return new Verdict(this, Severity.ERROR, message, fix);
        }
    }

    public enum Severity {
        OK,
        /** Something is absent that many sites do without. */
        NOTE,
        /** Jobs run, but are at risk. */
        WARNING,
        /** A member cannot start or answer, or the settings ask for what cannot be had. */
        ERROR;

        @JsonValue
        @Override
        public String toString() {
            return word(this);
        }
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%,d MB", bytes >> 20);
    }
}
