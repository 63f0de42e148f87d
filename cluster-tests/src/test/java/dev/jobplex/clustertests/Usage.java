package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What processes use of the machine, as Linux tells it. */
final class Usage {
    private static final double TICKS_A_SECOND = 100;
    private static final Duration GLANCE = Duration.ofMillis(200);
    private static final int MOST_GLANCES = 10;
    private static final double QUIET_PROCESSORS = 0.2;

    private Usage() {}

    /** @param field VmRSS for the resident memory, or VmHWM for its peak */
    static double megabytes(ProcessHandle process, String field) throws IOException {
        String line = Files.readAllLines(fileOf(process, "status")).stream()
                .filter(text -> text.startsWith(field + ":"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("[^0-9]", "")) / 1024.0;
    }

    /** Makes the present resident memory the peak. */
    static void resetPeak(ProcessHandle process) throws IOException {
        Files.writeString(fileOf(process, "clear_refs"), "5");
    }

    static double processorSeconds(List<ProcessHandle> processes) {
        return seconds(processes, 2);
    }

    /** Counts the children that they have waited for too. */
    static double processorSecondsWithEnded(List<ProcessHandle> processes) {
        return seconds(processes, 4);
    }

    /** Sums the first of utime, stime, cutime and cstime. */
    private static double seconds(List<ProcessHandle> processes, int columns) {
        long ticks = 0;
        for (ProcessHandle process : processes) {
            try {
                String stat = Files.readString(fileOf(process, "stat"));
                ticks += Stream.of(stat.substring(stat.lastIndexOf(')') + 2).split(" "))
                        .skip(11)
                        .limit(columns)
                        .mapToLong(Long::parseLong)
                        .sum();
            } catch (IOException ended) {
                // Its parent has its time now.
            }
        }
        return ticks / TICKS_A_SECOND;
    }

    /** Waits two seconds at most for the processors to idle, so that nobody is timed during another's chores. */
    static void awaitQuiet() throws IOException, InterruptedException {
        for (int glance = 0; glance < MOST_GLANCES; glance++) {
            double before = busySeconds();
            Thread.sleep(GLANCE.toMillis());
            if (busySeconds() - before <= QUIET_PROCESSORS * GLANCE.toMillis() / 1e3) {
                return;
            }
        }
    }

    /** The user, nice and system time of all processors. */
    private static double busySeconds() throws IOException {
        String all = Files.readAllLines(Path.of("/proc/stat")).get(0);
        return Stream.of(all.split(" +"))
                        .skip(1)
                        .limit(3)
                        .mapToLong(Long::parseLong)
                        .sum()
                / TICKS_A_SECOND;
    }

    private static Path fileOf(ProcessHandle process, String name) {
        return Path.of("/proc", Long.toString(process.pid()), name);
    }
}
