package dev.jobplex.clustertests;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a running JVM or a folder holds on to. */
final class Footprint {
    private static final double MEGABYTE = 1 << 20;
    private static final Pattern TOTAL = Pattern.compile("(?m)^Total +[0-9]+ +([0-9]+)");

    private Footprint() {}

    /** What is left after a full collection. */
    static double heapMegabytes(Site site, ProcessHandle jvm) throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Result histogram = site.spawn(List.of(jcmd, "-J-XX:TieredStopAtLevel=1", "" + jvm.pid(), "GC.class_histogram"))
                .finish();
        Matcher total = TOTAL.matcher(histogram.out());
        if (!total.find()) {
            throw new IOException("jcmd did not count the heap: " + histogram.err() + histogram.out());
        }
        return Long.parseLong(total.group(1)) / MEGABYTE;
    }

    static int threads(ProcessHandle process) {
        return entries(process, "task");
    }

    static int openFiles(ProcessHandle process) {
        return entries(process, "fd");
    }

    private static int entries(ProcessHandle process, String folder) {
        return Objects.requireNonNull(new File("/proc/" + process.pid(), folder).list(), process + " has ended").length;
    }

    /** The space on disk, since ZooKeeper's logs are mostly holes. */
    static double megabytes(Site site, Path fileOrFolder) throws IOException, InterruptedException {
        // It complains of a file that goes meanwhile, and still gives the sum.
        Result sum = site.spawn(List.of("du", "-sB1", fileOrFolder.toString())).finish();
        if (sum.out().isEmpty()) {
            throw new IOException(sum.err());
        }
        return Long.parseLong(sum.out().split("\t")[0]) / MEGABYTE;
    }

    /** Files.walk would fail on a file that goes meanwhile. */
    static long files(File fileOrFolder) {
        File[] children = fileOrFolder.listFiles();
        return children == null
                ? 1
                : Stream.of(children).mapToLong(Footprint::files).sum();
    }
}
