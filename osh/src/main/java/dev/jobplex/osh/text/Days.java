package dev.jobplex.osh.text;

/** Days since 1970 to and from the Gregorian calendar, without allocation. Years are counted from March inside. */
public final class Days {
    public static final long FIRST = of(1, 1, 1);
    public static final long LAST = of(9999, 12, 31);

    /** The Julian day of day 0. */
    public static final long JULIAN_1970 = 2_440_588;

    private static final int ERA = 146_097;
    private static final int TO_1970 = 719_468;

    private Days() {}

    public static long of(int year, int month, int day) {
        int fromMarch = month > 2 ? month - 3 : month + 9;
        int years = month > 2 ? year : year - 1;
        return 365L * years + years / 4 - years / 100 + years / 400 + (153 * fromMarch + 2) / 5 + day - 1 - TO_1970;
    }

    /** As the number YYYYMMDD. */
    public static int civil(long days) {
        int all = (int) days + TO_1970;
        int inEra = all % ERA;
        int yearInEra = (inEra - inEra / 1460 + inEra / 36_524 - inEra / (ERA - 1)) / 365;
        int inYear = inEra - (365 * yearInEra + yearInEra / 4 - yearInEra / 100);
        int fromMarch = (5 * inYear + 2) / 153;
        int month = fromMarch < 10 ? fromMarch + 3 : fromMarch - 9;
        int year = yearInEra + all / ERA * 400 + (month > 2 ? 0 : 1);
        return year * 10_000 + month * 100 + inYear - (153 * fromMarch + 2) / 5 + 1;
    }

    /** Monday is 1. */
    public static int weekday(long days) {
        return Math.floorMod(days + 3, 7) + 1;
    }

    /** As ISO 8601 counts it: by the week's Thursday. */
    public static int week(long days) {
        long thursday = days + 4 - weekday(days);
        return (int) (thursday - of(civil(thursday) / 10_000, 1, 1)) / 7 + 1;
    }
}
