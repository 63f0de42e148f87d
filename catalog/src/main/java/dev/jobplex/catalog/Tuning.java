package dev.jobplex.catalog;

/**
 * How z/OS would store a component. LISTCAT shows it, and the size of a control interval gives records their
 * addresses; nothing else depends on it.
 *
 * @param freeInInterval a percentage, as is {@code freeInArea}
 */
public record Tuning(
        int intervalSize,
        int crossRegion,
        int crossSystem,
        int freeInInterval,
        int freeInArea,
        boolean erase,
        boolean spanned,
        boolean speed) {
    public static final int LARGEST_INTERVAL = 32_768;
    static final int USUAL_INTERVAL = 4096;

    /** What a control interval needs beside one record. */
    public static final int CONTROL_BYTES = 7;

    private static final int LARGEST_SMALL_INTERVAL = 8192;

    public static Tuning usual(int longestRecord) {
        return new Tuning(
                validInterval(Math.max(USUAL_INTERVAL, longestRecord + CONTROL_BYTES)),
                1,
                3,
                0,
                0,
                false,
                false,
                false);
    }

    /** Rounds up to a size that VSAM allows. */
    public static int validInterval(int bytes) {
        int unit = bytes <= LARGEST_SMALL_INTERVAL ? 512 : 2048;
        return Math.min(LARGEST_INTERVAL, (bytes + unit - 1) / unit * unit);
    }
}
