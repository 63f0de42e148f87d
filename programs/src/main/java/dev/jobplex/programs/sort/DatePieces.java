package dev.jobplex.programs.sort;

import dev.jobplex.records.Decimal;
import dev.jobplex.records.NumberCodec;
import java.io.Writer;
import java.time.LocalDate;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes dates and what is derived from them. As in DFSORT, a date that the calendar lacks gives asterisks and a
 * message, and a special indicator fills the result.
 */
final class DatePieces {
    private static final int DIFFERENCE_LENGTH = 8;

    private record Bound(int length, List<Span> sources, Function<Encoding, Piece.Writer> binder) implements Piece {
        @Override
        public Writer bind(Encoding encoding) {
            return binder.apply(encoding);
        }
    }

    /** Writes what a valid day yields, or returns false if that is out of range. */
    @FunctionalInterface
    private interface DayWriter {
        boolean write(int day, Row from, byte[] into, int offset);
    }

    private DatePieces() {}

    static Piece constant(RunTime.Value value, Place place) {
        String text = value.text();
        int length = value.packed() ? text.length() / 2 + 1 : text.length();
        return new Bound(length, List.of(), encoding -> {
            byte[] bytes = encoding.encode(text, place);
            if (value.packed()) {
                NumberCodec.packed(NumberCodec.Plus.C).write(Decimal.of(Long.parseLong(text)), bytes, 0, length);
            }
            return (from, into, offset) -> System.arraycopy(bytes, 0, into, offset, length);
        });
    }

    /** The field's digits in their order, with a year of four. They need not be a day of the calendar. */
    static Piece withCentury(Field field, String separator, boolean packed) {
        Format format = field.format();
        Span span = field.span();
        if (packed && format.family() == Format.Family.YEAR) {
            return packedYear(field);
        }
        int restDigits = format.digits(span.length()) - DateDigits.yearDigits(format);
        DateShape shape =
                DateShape.of(format, 4, restDigits == 4 ? "MM/DD" : "N".repeat(restDigits), separator, packed);
        return new Bound(shape.length(), List.of(span), encoding -> {
            var date = new DateDigits(format, span.length(), encoding.rules());
            var printer = new DateShape.Printer(shape, encoding, span.place());
            return (from, into, offset) -> {
                date.read(from.bytes(), span.offset());
                if (date.content() != DateDigits.Content.DATE) {
                    byte last = from.bytes()[span.end() - 1];
                    printer.indicator(date.content(), from, into, offset);
                    if (format == Format.Y2S) {
                        into[offset + shape.length() - 1] = last;
                    }
                } else if (date.number() < 0) {
                    printer.invalid(from, into, offset);
                } else {
                    printer.parts(date.year(), date.rest() / 100, date.rest() % 100, date.rest(), into, offset);
                }
            };
        });
    }

    /** Y2DP and Y2PP. The half bytes around a Y2P year stay. */
    private static Piece packedYear(Field field) {
        Span span = field.span();
        return new Bound(span.length() + 1, List.of(span), encoding -> {
            var date = new DateDigits(field.format(), span.length(), encoding.rules());
            return (from, into, offset) -> {
                date.read(from.bytes(), span.offset());
                long stored = Bytes.unsigned(from.bytes(), span.offset(), span.length());
                long year = date.yearHalfBytes();
                long result =
                        field.format() == Format.Y2D ? year : ((stored >> 12) << 20) | (year << 4) | (stored & 0xF);
                Bytes.put(result, into, offset, span.length() + 1);
            };
        });
    }

    /** @param amountField null if the amount is the constant */
    static Piece moved(Field field, DateMove move, @Nullable Field amountField, long constant, DateShape shape) {
        List<Span> more = amountField == null ? List.of() : List.of(amountField.span());
        return ofDay(field, more, shape, (encoding, printer) -> {
            NumberReader amounts = amountField == null ? null : encoding.numbers(amountField);
            Numeral fixed = new Numeral().set(constant);
            return (day, from, into, offset) -> {
                Numeral amount = amounts == null ? fixed : amounts.read(from);
                int result =
                        amount.isWide() || amount.magnitude() > Days.LAST ? 0 : move.apply(day, (int) amount.value());
                boolean valid = result >= 1 && result <= Days.LAST;
                if (valid) {
                    printer.day(result, into, offset);
                }
                return valid;
            };
        });
    }

    /** @param style CHAR3, CHAR9 or DIGIT1 */
    static Piece weekday(Field field, String style) {
        int length = style.charAt(style.length() - 1) - '0';
        return ofDay(field, List.of(), DateShape.of("N".repeat(length)), (encoding, printer) -> {
            byte[][] names = new byte[DateMove.WEEKDAYS.size()][];
            for (int i = 0; i < names.length; i++) {
                String name = length == 1 ? String.valueOf(i + 1) : DateMove.WEEKDAYS.get(i);
                names[i] = Bytes.resize(encoding.codePage().encode(name), length, encoding.blank());
            }
            return (day, from, into, offset) -> {
                System.arraycopy(names[Days.weekday(day)], 0, into, offset, length);
                return true;
            };
        });
    }

    static Piece weekNumber(Field field, boolean iso) {
        return ofDay(field, List.of(), DateShape.of("NN"), (encoding, printer) -> (day, from, into, offset) -> {
            printer.parts(0, 0, 0, iso ? Days.isoWeek(day) : Days.usaWeek(day), into, offset);
            return true;
        });
    }

    /** @param units YMD, YM or YD */
    static Piece age(Field field, String units, LocalDate now) {
        int today = Days.of(now.getYear(), now.getDayOfYear());
        boolean byMonths = units.contains("M");
        String pattern = "YYYY" + (byMonths ? "MM" + "DD".repeat(units.length() - 2) : "NNN");
        return ofDay(field, List.of(), DateShape.of(pattern), (encoding, printer) -> (day, from, into, offset) -> {
            if (day > today) {
                return false;
            }
            int months = Days.monthsBetween(day, today);
            int days = today - Days.plusMonths(day, byMonths ? months : months - months % 12);
            printer.parts(months / 12, months % 12, days, days, into, offset);
            return true;
        });
    }

    /** The days from the second date to the first, as a sign and seven digits. */
    static Piece difference(Field first, Field second) {
        DateShape shape = DateShape.of("N".repeat(DIFFERENCE_LENGTH));
        return new Bound(DIFFERENCE_LENGTH, List.of(first.span(), second.span()), encoding -> {
            var minuend = new DateDigits(first.format(), first.span().length(), encoding.rules());
            var subtrahend = new DateDigits(second.format(), second.span().length(), encoding.rules());
            var printer = new DateShape.Printer(shape, encoding, first.span().place());
            byte[] signs = encoding.codePage().encode("+-");
            return (from, into, offset) -> {
                minuend.read(from.bytes(), first.span().offset());
                subtrahend.read(from.bytes(), second.span().offset());
                int to = minuend.day();
                int since = subtrahend.day();
                if (to == 0 || since == 0) {
                    printer.invalid(from, into, offset);
                } else {
                    printer.parts(0, 0, 0, Math.abs(to - since), into, offset);
                    into[offset] = signs[to < since ? 1 : 0];
                }
            };
        });
    }

    private static Piece ofDay(
            Field field, List<Span> more, DateShape shape, BiFunction<Encoding, DateShape.Printer, DayWriter> binder) {
        Span span = field.span();
        List<Span> sources = Stream.concat(Stream.of(span), more.stream()).toList();
        return new Bound(shape.length(), sources, encoding -> {
            var date = new DateDigits(field.format(), span.length(), encoding.rules());
            var printer = new DateShape.Printer(shape, encoding, span.place());
            DayWriter writer = binder.apply(encoding, printer);
            return (from, into, offset) -> {
                date.read(from.bytes(), span.offset());
                int day = date.day();
                if (date.content() != DateDigits.Content.DATE) {
                    printer.indicator(date.content(), from, into, offset);
                } else if (day == 0 || !writer.write(day, from, into, offset)) {
                    printer.invalid(from, into, offset);
                }
            };
        });
    }
}
