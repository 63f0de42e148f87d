package dev.jobplex.osh.text;

/** The microseconds in which a row holds a time or a timestamp. */
public final class Micros {
    public static final long SECOND = 1_000_000;
    public static final long DAY = 86_400 * SECOND;

    /** Of a fraction of a second. */
    public static final int DIGITS = 6;

    private Micros() {}
}
