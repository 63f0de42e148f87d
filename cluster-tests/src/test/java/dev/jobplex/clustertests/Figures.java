package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the benchmarks take, sum up and print their figures. */
final class Figures {
    interface Work {
        void run() throws IOException, InterruptedException;
    }

    private Figures() {}

    static double secondsOf(Work work) throws IOException, InterruptedException {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    static double median(List<Double> rounds) {
        return median(rounds, Double::doubleValue);
    }

    static <T> double median(List<T> rounds, ToDoubleFunction<T> figure) {
        double[] sorted = rounds.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static String range(List<Double> rounds) {
        return range(rounds, Double::doubleValue);
    }

    static <T> String range(List<T> rounds, ToDoubleFunction<T> figure) {
        DoubleSummaryStatistics all = rounds.stream().mapToDouble(figure).summaryStatistics();
        return shown(all.getMin()) + " to " + shown(all.getMax());
    }

    /** With three digits that count, or with all of a larger whole number. */
    static String shown(double figure) {
        return String.format(Locale.ROOT, figure >= 100 ? "%,.0f" : figure >= 10 ? "%.1f" : "%.2f", figure);
    }

    /** Prints the median with its range, and gives it. */
    static double report(String title, List<Double> rounds) {
        print("%-30s median of %d: %s, from %s", title, rounds.size(), shown(median(rounds)), range(rounds));
        return median(rounds);
    }

    /** The lines of a Markdown table, with its columns aligned. */
    static List<String> table(List<String> headings, List<List<String>> body) {
        List<List<String>> rows = new ArrayList<>(body);
        rows.add(0, headings);
        int[] widths = IntStream.range(0, headings.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        rows.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> String.format("%-" + widths[column] + "s", row.get(column)))
                        .collect(Collectors.joining(" | ", "| ", " |")))
                .toList();
    }

    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
