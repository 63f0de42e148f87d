package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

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

    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
