package dev.jobplex.osh.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.osh.Word;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One piece of a date or time format.
 *
 * @param least the digits that are written, and needed in reading unless the tag is loose
 * @param most the digits that are read
 * @param base the first year of a two-digit year's century
 * @param names what stands for the values from 1 up; a literal has one
 * @param blanks whether blanks may come before it
 */
record TimeTag(Part part, int least, int most, int base, List<String> names, boolean blanks) implements Serializable {
    /** What a tag stands for. */
    enum Part {
        YEAR,
        SHORT_YEAR,
        MONTH,
        DAY,
        DAY_OF_YEAR,
        WEEKDAY_FROM_SUNDAY,
        WEEKDAY,
        WEEK,
        HOUR,
        CLOCK_HOUR,
        MINUTE,
        SECOND,
        FRACTION,
        HALF_DAY,
        LITERAL;

        boolean isOfDate() {
            return compareTo(WEEK) <= 0;
        }
    }

    private static final String TAG =
            "yyyy|(?:\\d{4})?yy|m{1,4}|d{1,3}|eeee|eee|e|E|WW?|hh?|HH?|nn?|ss?(?:\\.[0-9N](?![0-9]))?|SSSSSS|SSS|aa";
    private static final Pattern PIECE =
            Pattern.compile("%(" + TAG + ")|%\\((" + TAG + ")((?:, ?(?:[svtuwcC]|[-+]\\d\\d?))*)\\)|%(%)|([^%]+)");

    static List<TimeTag> parse(Word format) {
        List<TimeTag> tags = new ArrayList<>();
        String text = format.text();
        Matcher piece = PIECE.matcher(text);
        for (int at = 0; at < text.length(); at = piece.end()) {
            if (!piece.region(at, text.length()).lookingAt()) {
                throw format.placeAt(at).error("the format has no tag like '" + text.substring(at) + "'");
            }
            if (piece.group(1) != null) {
                add(piece.group(1), "", tags);
            } else if (piece.group(2) != null) {
                add(piece.group(2), piece.group(3), tags);
            } else {
                tags.add(literal(piece.group(4) == null ? piece.group(5) : "%"));
            }
        }
        return List.copyOf(tags);
    }

    private static void add(String tag, String options, List<TimeTag> tags) {
        int point = tag.indexOf('.');
        if (point < 0) {
            tags.add(of(tag, options));
            return;
        }
        tags.add(of(tag.substring(0, point), options));
        int digits = tag.endsWith("N") ? Micros.DIGITS : tag.charAt(point + 1) - '0';
        if (digits > 0) {
            String mark = options.contains("c") || options.contains("C") ? "," : ".";
            tags.add(new TimeTag(Part.FRACTION, digits, digits, 0, List.of(mark), false));
        }
    }

    private static TimeTag of(String tag, String options) {
        Part part = partOf(tag);
        if (tag.length() > 2 && (part == Part.MONTH || part == Part.WEEKDAY)) {
            Enum<?>[] all = part == Part.MONTH ? Month.values() : DayOfWeek.values();
            Stream<String> names = Stream.of(all)
                    .map(Enum::name)
                    .map(name -> name.charAt(0)
                            + name.substring(1, tag.length() == 3 ? 3 : name.length())
                                    .toLowerCase(Locale.ROOT));
            return named(part, names, options);
        }
        if (part == Part.HALF_DAY) {
            return named(part, Stream.of("am", "pm"), options);
        }
        boolean blanks = options.contains("s");
        int written = part == Part.SHORT_YEAR ? 2 : tag.length();
        int most = tag.equalsIgnoreCase("e") ? 1 : Math.max(2, written);
        int base = part == Part.SHORT_YEAR && tag.length() > 2 ? Integer.parseInt(tag.substring(0, 4)) : 1900;
        return new TimeTag(part, options.contains("v") ? 1 : written, most, base, List.of(), blanks);
    }

    private static Part partOf(String tag) {
        return switch (tag.charAt(tag.length() - 1)) {
            case 'y' -> tag.equals("yyyy") ? Part.YEAR : Part.SHORT_YEAR;
            case 'm' -> Part.MONTH;
            case 'd' -> tag.length() == 3 ? Part.DAY_OF_YEAR : Part.DAY;
            case 'e' -> tag.length() == 1 ? Part.WEEKDAY_FROM_SUNDAY : Part.WEEKDAY;
            case 'E' -> Part.WEEKDAY;
            case 'W' -> Part.WEEK;
            case 'h' -> Part.HOUR;
            case 'H' -> Part.CLOCK_HOUR;
            case 'n' -> Part.MINUTE;
            case 's' -> Part.SECOND;
            case 'S' -> Part.FRACTION;
            default -> Part.HALF_DAY;
        };
    }

    private static TimeTag named(Part part, Stream<String> names, String options) {
        Matcher width = Pattern.compile("[-+]\\d+").matcher(options);
        int columns = width.find() ? Integer.parseInt(width.group()) : 0;
        List<String> shown = names.map(name -> options.contains("u") ? name.toUpperCase(Locale.ROOT) : name)
                .map(name -> options.contains("w") ? name.toLowerCase(Locale.ROOT) : name)
                .map(name -> columns == 0 ? name : String.format(Locale.ROOT, "%" + columns + "s", name))
                .toList();
        return new TimeTag(part, 0, 0, 0, shown, false);
    }

    /** Its name holds a byte of UTF-8 in each character. */
    private static TimeTag literal(String text) {
        String bytes = new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
        return new TimeTag(Part.LITERAL, 0, 0, 0, List.of(bytes), false);
    }

    /** The bytes that it always writes, or -1. */
    int width() {
        if (names.isEmpty() || part == Part.FRACTION) {
            return least == most ? least + names.size() : -1;
        }
        int first = names.get(0).length();
        return names.stream().allMatch(name -> name.length() == first) ? first : -1;
    }
}
