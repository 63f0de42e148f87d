package dev.jobplex.osh.transform.runtime;

import static dev.jobplex.osh.text.Micros.DAY;
import static dev.jobplex.osh.text.Micros.SECOND;

import dev.jobplex.osh.text.Days;
import java.time.Month;
import java.time.Year;
import java.util.List;

/** The functions on dates, which are days since 1970, and on times and timestamps, which are microseconds. */
public final class Times {

    private static final List<String> WEEKDAYS =
            List.of("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");

    private Times() {}

    public static long date(long days) {
        if (days < Days.FIRST || days > Days.LAST) {
            throw new Fault("the date would be outside the years 1 to 9999");
        }
        return days;
    }

    public static long date(long year, long month, long day) {
        int checkedYear = (int) Numbers.within(year, 1, 9999, "the year");
        int checkedMonth = (int) Numbers.within(month, 1, 12, "the month");
        long last = lengthOf(checkedYear, checkedMonth);
        return Days.of(checkedYear, checkedMonth, (int) Numbers.within(day, 1, last, "the day"));
    }

    /** A day that the month lacks becomes its last. */
    public static long offset(long date, long years, long months, long days) {
        long count = Numbers.add(year(date) * 12 + month(date) - 1, Numbers.add(Numbers.multiply(years, 12), months));
        int year = (int) Numbers.within(count / 12, 1, 9999, "the year");
        int month = (int) (count % 12) + 1;
        return date(Numbers.add(Days.of(year, month, (int) Math.min(day(date), lengthOf(year, month))), days));
    }

    public static long year(long date) {
        return Days.civil(date) / 10_000;
    }

    public static long month(long date) {
        return Days.civil(date) / 100 % 100;
    }

    public static long day(long date) {
        return Days.civil(date) % 100;
    }

    public static long dayOfYear(long date) {
        return date - Days.of((int) year(date), 1, 1) + 1;
    }

    public static long week(long date) {
        return Days.week(date);
    }

    public static long daysInMonth(long date) {
        return lengthOf((int) year(date), (int) month(date));
    }

    private static long lengthOf(int year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }

    /** Monday is 1. Three letters are enough. */
    public static int weekdayNamed(Text name) {
        for (int day = 0; day < WEEKDAYS.size(); day++) {
            if (name.size() >= 3 && name.begins(WEEKDAYS.get(day))) {
                return day + 1;
            }
        }
        throw new Fault("expected a day of the week, not " + name.quoted());
    }

    /** How many days ago that weekday last was. */
    public static long weekday(long date, Text origin) {
        return Math.floorMod(Days.weekday(date) - weekdayNamed(origin), 7);
    }

    public static long previous(long date, Text weekday) {
        return date(date - weekday(date, weekday));
    }

    public static long next(long date, Text weekday) {
        return date(date + (7 - weekday(date, weekday)) % 7);
    }

    public static long dateOf(long timestamp) {
        return Math.floorDiv(timestamp, DAY);
    }

    public static long timeOf(long timestamp) {
        return Math.floorMod(timestamp, DAY);
    }

    public static long wholeSeconds(long micros) {
        return micros - Math.floorMod(micros, SECOND);
    }

    public static long time(double seconds) {
        if (!(seconds >= 0 && Math.round(seconds * SECOND) < DAY)) {
            throw new Fault(seconds + " seconds are no time of day");
        }
        return Math.round(seconds * SECOND);
    }

    public static long later(long timestamp, double seconds) {
        double whole = Math.floor(Numbers.finite(seconds));
        long micros = Numbers.add(Numbers.multiply((long) whole, SECOND), Math.round((seconds - whole) * SECOND));
        long result = Numbers.add(timestamp, micros);
        date(dateOf(result));
        return result;
    }
}
