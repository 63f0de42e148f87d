package dev.jobplex.clustertests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that must level off under a steady load. The first third of its readings is the warm-up. The median of the
 * last third may exceed that of the second by a twentieth and by its slack; a growth from nothing gives two thirds.
 */
final class Gauge {
    interface Reading {
        double take() throws IOException, InterruptedException;
    }

    private static final double TOLERANCE = 1.05;

    private final String name;
    private final double slack;
    private final Reading reading;
    private final List<Double> readings = new ArrayList<>();

    /** @param slack the step by which it moves without growing, such as the size of a thread pool */
    Gauge(String name, double slack, Reading reading) {
        this.name = name;
        this.slack = slack;
        this.reading = reading;
    }

    void read() throws IOException, InterruptedException {
        readings.add(reading.take());
    }

    /** One that reads nothing at all is looking in the wrong place. */
    boolean isLevel() {
        return median(2) > 0 && median(2) <= median(1) * TOLERANCE + slack;
    }

    /** A row of a Markdown table: the medians of the three thirds, and the highest reading. */
    String row() {
        return "| "
                + String.join(
                        " | ",
                        name,
                        Figures.shown(median(0)),
                        Figures.shown(median(1)),
                        Figures.shown(median(2)),
                        Figures.shown(readings.stream().max(Double::compare).orElseThrow()),
                        isLevel() ? "level" : "NOT LEVEL")
                + " |";
    }

    private double median(int third) {
        return Figures.median(readings.subList(readings.size() * third / 3, readings.size() * (third + 1) / 3));
    }
}
