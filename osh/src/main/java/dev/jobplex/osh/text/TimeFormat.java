package dev.jobplex.osh.text;

import static dev.jobplex.osh.text.Micros.DAY;
import static dev.jobplex.osh.text.Micros.SECOND;

import dev.jobplex.osh.Place;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.text.TimeTag.Part;
import java.io.Serializable;
import java.time.Month;
import java.time.Year;
import java.util.List;
import java.util.stream.Stream;

/**
 * Dates, times and timestamps, as a row holds them, to and from text in one of DataStage's formats. Any thread may use
 * it.
 */
public final class TimeFormat implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final String ISO_DATE = "%yyyy-%mm-%dd";
    private static final int ISO_DATE_LENGTH = 10;

    private final Type.Kind kind;
    private final String text;
    private final TimeTag[] tags;

    /**
     * The length of every value if the format is the standard one of a date or of a timestamp in seconds, or else 0.
     */
    private final int isoLength;

    private TimeFormat(Type.Kind kind, Word format) {
        this.kind = kind;
        this.text = format.text();
        this.tags = TimeTag.parse(format).toArray(TimeTag[]::new);
        this.isoLength = text.equals(kind == Type.Kind.DATE ? ISO_DATE : ISO_DATE + " %hh:%nn:%ss") ? width() : 0;
        for (TimeTag tag : tags) {
            if (tag.part() != Part.LITERAL && kind == (tag.part().isOfDate() ? Type.Kind.TIME : Type.Kind.DATE)) {
                throw format.error("the format '" + text + "' has a tag that is no part of a " + Type.of(kind));
            }
        }
    }

    /** Refuses a wrong format with its place. */
    public static TimeFormat of(Type.Kind kind, Word format) {
        return new TimeFormat(kind, format);
    }

    /** {@code %yyyy-%mm-%dd}, {@code %hh:%nn:%ss} or both, with microseconds if the type has them. */
    public static TimeFormat standard(Type type) {
        String time = "%hh:%nn:%ss" + (type.scale() > 0 ? ".6" : "");
        String format = switch (type.kind()) {
            case DATE -> ISO_DATE;
            case TIME -> time;
            default -> ISO_DATE + " " + time;
        };
        return new TimeFormat(type.kind(), new Word(format, new Place("default format", 1, 1), true));
    }

    /** Whether it names a whole date where there is one, as reading needs. */
    public boolean isReadable() {
        return kind == Type.Kind.TIME
                || ((has(Part.YEAR) || has(Part.SHORT_YEAR))
                        && (has(Part.DAY_OF_YEAR) || (has(Part.MONTH) && has(Part.DAY))));
    }

    /** Whether its years have two digits, so that some do not read back. */
    public boolean dropsCentury() {
        return has(Part.SHORT_YEAR) && !has(Part.YEAR);
    }

    /** The bytes of every value, or 0 if they differ. */
    public int width() {
        return Stream.of(tags).anyMatch(tag -> tag.width() < 0)
                ? 0
                : Stream.of(tags).mapToInt(TimeTag::width).sum();
    }

    private boolean has(Part part) {
        return Stream.of(tags).anyMatch(tag -> tag.part() == part);
    }

    /**
     * Reads the bytes from {@code from} up to {@code to}, which may have blanks around them, or throws {@link
     * BadValue}.
     */
    public long read(byte[] data, int from, int to) {
        if (isoLength == 0 || to - from != isoLength || data[from + 4] != '-' || data[from + 7] != '-') {
            return readByTags(data, from, to);
        }
        long days = days(pair(data, from) * 100 + pair(data, from + 2), pair(data, from + 5), pair(data, from + 8), -1);
        if (kind == Type.Kind.DATE) {
            return days;
        }
        if (data[from + 10] != ' ' || data[from + 13] != ':' || data[from + 16] != ':') {
            throw mismatch();
        }
        long minutes = within(pair(data, from + 11), 0, 23) * 60 + within(pair(data, from + 14), 0, 59);
        return days * DAY + (minutes * 60 + within(pair(data, from + 17), 0, 59)) * SECOND;
    }

    private int pair(byte[] data, int at) {
        int tens = data[at] - '0';
        int ones = data[at + 1] - '0';
        if ((tens | ones | (9 - tens) | (9 - ones)) < 0) {
            throw mismatch();
        }
        return tens * 10 + ones;
    }

    private long readByTags(byte[] data, int from, int to) {
        int year = 0;
        int month = 0;
        int day = 0;
        int dayOfYear = -1;
        long micros = 0;
        int halfDay = 0;
        int at = tags.length > 0 && tags[0].most() > 0 && !tags[0].blanks() ? pastBlanks(data, from, to) : from;
        for (TimeTag tag : tags) {
            long found = tag.most() == 0 ? name(tag, data, at, to) : number(tag, data, at, to);
            at = (int) (found >>> Integer.SIZE);
            int value = (int) found;
            switch (tag.part()) {
                case YEAR -> year = value;
                case SHORT_YEAR -> year = tag.base() + Math.floorMod(value - tag.base(), 100);
                case MONTH -> month = value;
                case DAY -> day = value;
                case DAY_OF_YEAR -> dayOfYear = value;
                case HOUR -> micros += within(value, 0, 23) * 3600 * SECOND;
                case CLOCK_HOUR -> micros += within(value, 1, 12) * 3600 * SECOND;
                case MINUTE -> micros += within(value, 0, 59) * 60 * SECOND;
                case SECOND -> micros += within(value, 0, 59) * SECOND;
                case FRACTION -> micros += value;
                case HALF_DAY -> halfDay = value;
                default -> {}
            }
        }
        if (pastBlanks(data, at, to) < to) {
            throw mismatch();
        }
        micros = halfDay == 0 ? micros : inHalfDay(micros, halfDay == 2);
        if (kind == Type.Kind.TIME) {
            return micros;
        }
        long days = days(year, month, day, dayOfYear);
        return kind == Type.Kind.DATE ? days : days * DAY + micros;
    }

    private long inHalfDay(long micros, boolean afternoon) {
        within((int) (micros / (3600 * SECOND)), 0, afternoon ? 23 : 12);
        return micros % (DAY / 2) + (afternoon ? DAY / 2 : 0);
    }

    private long days(int year, int month, int day, int dayOfYear) {
        within(year, 1, 9999);
        if (dayOfYear >= 0) {
            return Days.of(year, 1, 1) + within(dayOfYear, 1, Year.isLeap(year) ? 366 : 365) - 1;
        }
        within(month, 1, 12);
        within(day, 1, day <= 28 ? 28 : Month.of(month).length(Year.isLeap(year)));
        return Days.of(year, month, day);
    }

    /** The place after the tag in the high half, and its value. */
    private long number(TimeTag tag, byte[] data, int from, int to) {
        boolean fraction = tag.part() == Part.FRACTION;
        int start = tag.blanks() ? pastBlanks(data, from, to) : from;
        if (fraction && !tag.names().isEmpty()) {
            if (start == to || (data[start] != '.' && data[start] != ',')) {
                return (long) start << Integer.SIZE;
            }
            start++;
        }
        int at = start;
        int value = 0;
        while (at < to && at - start < tag.most() && data[at] >= '0' && data[at] <= '9') {
            value = value * 10 + data[at++] - '0';
        }
        if (at - start < (tag.blanks() || fraction ? 1 : tag.least())) {
            throw mismatch();
        }
        return (long) at << Integer.SIZE | (fraction ? rescaled(value, at - start, Micros.DIGITS) : value);
    }

    private long name(TimeTag tag, byte[] data, int from, int to) {
        List<String> names = tag.names();
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            int same = 0;
            while (same < name.length()
                    && from + same < to
                    && Character.toLowerCase(data[from + same] & 0xFF) == Character.toLowerCase(name.charAt(same))) {
                same++;
            }
            if (same == name.length()) {
                return (long) (from + same) << Integer.SIZE | (index + 1);
            }
        }
        throw mismatch();
    }

    /** Throws {@link BadValue} for a year outside 1 to 9999. */
    public void write(long value, TextBuffer to) {
        long days = kind == Type.Kind.DATE ? value : Math.floorDiv(value, DAY);
        long micros = kind == Type.Kind.DATE ? 0 : Math.floorMod(value, DAY);
        if (days < Days.FIRST || days > Days.LAST) {
            throw new BadValue("is outside the years 1 to 9999");
        }
        int civil = Days.civil(days);
        if (isoLength == ISO_DATE_LENGTH) {
            to.addDigits(civil / 10_000 * 1_000_000L + civil / 100 % 100 * 1000L + civil % 100, ISO_DATE_LENGTH);
            to.data()[to.length() - 6] = '-';
            to.data()[to.length() - 3] = '-';
            return;
        }
        for (TimeTag tag : tags) {
            int number = valueOf(tag, days, civil, micros);
            if (!tag.names().isEmpty()) {
                String name = tag.names().get(tag.most() == 0 ? number - 1 : 0);
                for (int index = 0; index < name.length(); index++) {
                    to.add(name.charAt(index));
                }
            }
            if (tag.most() > 0) {
                to.addDigits(number, tag.part() == Part.FRACTION ? tag.most() : tag.least());
            }
        }
    }

    private static int valueOf(TimeTag tag, long days, int civil, long micros) {
        int seconds = (int) (micros / SECOND);
        return switch (tag.part()) {
            case YEAR -> civil / 10_000;
            case SHORT_YEAR -> civil / 10_000 % 100;
            case MONTH -> civil / 100 % 100;
            case DAY -> civil % 100;
            case DAY_OF_YEAR -> (int) (days - Days.of(civil / 10_000, 1, 1)) + 1;
            case WEEKDAY_FROM_SUNDAY -> Days.weekday(days) % 7 + 1;
            case WEEKDAY -> Days.weekday(days);
            case WEEK -> Days.week(days);
            case HOUR -> seconds / 3600;
            case CLOCK_HOUR -> (seconds / 3600 + 11) % 12 + 1;
            case MINUTE -> seconds / 60 % 60;
            case SECOND -> seconds % 60;
            case FRACTION -> rescaled((int) (micros % SECOND), Micros.DIGITS, tag.most());
            case HALF_DAY -> seconds / (12 * 3600) + 1;
            case LITERAL -> 1;
        };
    }

    private static int rescaled(int fraction, int digits, int wanted) {
        int value = fraction;
        for (int have = digits; have < wanted; have++) {
            value *= 10;
        }
        for (int have = digits; have > wanted; have--) {
            value /= 10;
        }
        return value;
    }

    private static int pastBlanks(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] == ' ') {
            at++;
        }
        return at;
    }

    private long within(int value, int least, int most) {
        if (value < least || value > most) {
            throw new BadValue("is not a valid " + Type.of(kind));
        }
        return value;
    }

    private BadValue mismatch() {
        return new BadValue("is not a " + Type.of(kind) + " of the form " + text);
    }
}
