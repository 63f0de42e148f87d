package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.median;
import static dev.jobplex.clustertests.Figures.print;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** SORT jobs, from submit to end, beside GNU sort. */
final class SortBenchmark {
    static final List<SortCase> USUAL = List.copyOf(EnumSet.range(SortCase.RANDOM, SortCase.VB));

    private static final int LEAST_RATIO = 5;
    private static final double MOST_SLOWDOWN = 2;
    private static final int MOST_GROWTH = 13;
    private static final int LARGE_FACTOR = 10;
    private static final String LIMIT = "step-memory: 256MB\n";

    private record Medians(double ours, double theirs) {}

    private final long records;
    private final int rounds;

    SortBenchmark(long megabytes, int rounds) {
        this.records = megabytes * 1_000_000 / SortCase.LENGTH;
        this.rounds = rounds;
    }

    void run(List<SortCase> cases, Scorecard card) throws IOException, InterruptedException {
        print("%n%,d records, medians of %d rounds", records, rounds);
        print("| Case | Job, seconds | Range | Its processor seconds | First job | GNU sort | Ratio"
                + " | Resident MB, before and at the peak |");
        print("|---|---|---|---|---|---|---|---|");
        Map<SortCase, Medians> results = new EnumMap<>(SortCase.class);
        for (SortCase each : cases) {
            results.put(each, run(each));
        }
        Medians random = results.get(SortCase.RANDOM);
        if (random != null) {
            card.require(
                    "SORT at least " + LEAST_RATIO + " times as fast as GNU sort",
                    random.theirs() >= LEAST_RATIO * random.ours());
            card.require(
                    "no case of SORT slower than twice the random one",
                    results.values().stream().allMatch(each -> each.ours() <= MOST_SLOWDOWN * random.ours()));
        }
    }

    /** GNU sort has every round of the random case, and one of each other. */
    private Medians run(SortCase input) throws IOException, InterruptedException {
        try (Site site = new Site()) {
            TimedJobs jobs = load(site, input, records);
            double idle = jobs.resetPeak();
            TimedJobs.Time first = jobs.run(job(site, input, 0));
            List<Double> other = new ArrayList<>();
            List<TimedJobs.Time> times = new ArrayList<>();
            for (int round = 1; round <= rounds; round++) {
                if (round == 1 || input == SortCase.RANDOM || input == SortCase.COPY) {
                    site.shell("rm -f theirs");
                    other.add(jobs.shell(rival(input) + " && sync theirs"));
                }
                times.add(jobs.run(job(site, input, round)));
            }
            double peak = jobs.peak();
            try (InputStream theirs = Files.newInputStream(site.folder().resolve("theirs"));
                    InputStream ours = jobs.export("BENCH.OUT" + rounds)) {
                if (!Arrays.equals(hash(theirs, false), hash(ours, input == SortCase.VB))) {
                    throw new AssertionError(input + ": the outputs differ");
                }
            }
            double seconds = median(times, TimedJobs.Time::seconds);
            print(
                    "| %s | %.2f | %s | %.2f | %.2f | %.2f | %.1f | %.0f, %.0f |",
                    input.title(),
                    seconds,
                    Figures.range(times, TimedJobs.Time::seconds),
                    median(times, TimedJobs.Time::processorSeconds),
                    first.seconds(),
                    median(other),
                    median(other) / seconds,
                    idle,
                    peak);
            return new Medians(seconds, median(other));
        }
    }

    private static String rival(SortCase input) {
        return input == SortCase.COPY
                ? "cp --reflink=never lines theirs"
                : "LC_ALL=C sort --parallel=2 -T . -o theirs lines" + (input == SortCase.LIMIT ? " -S 256M" : "");
    }

    void large(Scorecard card) throws IOException, InterruptedException {
        print("| Under 256 MB | Job, seconds | Its processor seconds | `cp` and `sync` | Job to `cp`"
                + " | Resident MB, before and at the peak |");
        print("|---|---|---|---|---|---|");
        double small = limited(records, 1 + rounds);
        double large = limited(LARGE_FACTOR * records, 1);
        print("%d times the data takes %.1f times as long", LARGE_FACTOR, large / small);
        card.require(
                "SORT of the larger input at most " + MOST_GROWTH + " times as long", large / small <= MOST_GROWTH);
    }

    private static double limited(long count, int runs) throws IOException, InterruptedException {
        try (Site site = new Site()) {
            TimedJobs jobs = load(site, SortCase.LIMIT, count);
            double copy = jobs.shell(rival(SortCase.COPY) + " && sync theirs");
            long expected;
            try (InputStream lines = Files.newInputStream(site.folder().resolve("lines"))) {
                expected = sumOfChecksums(lines, false);
            }
            site.shell("rm lines theirs");
            // As in the other cases, the input starts in the page cache as far as that holds it.
            try (InputStream input = jobs.export("BENCH.IN")) {
                input.transferTo(OutputStream.nullOutputStream());
            }
            double idle = jobs.resetPeak();
            List<TimedJobs.Time> times = new ArrayList<>();
            for (int run = 0; run < runs; run++) {
                times.add(jobs.run(job(site, SortCase.LIMIT, run)));
            }
            double peak = jobs.peak();
            try (InputStream ours = jobs.export("BENCH.OUT0")) {
                if (sumOfChecksums(ours, true) != expected) {
                    throw new AssertionError("the output has other records than the input");
                }
            }
            List<TimedJobs.Time> warm = times.subList(Math.min(1, runs - 1), runs);
            double seconds = median(warm, TimedJobs.Time::seconds);
            print(
                    "| %,d MB | %.2f | %.2f | %.2f | %.1f | %.0f, %.0f |",
                    count * SortCase.LENGTH / 1_000_000,
                    seconds,
                    median(warm, TimedJobs.Time::processorSeconds),
                    copy,
                    seconds / copy,
                    idle,
                    peak);
            return seconds;
        }
    }

    /** Starts a member that has the data set BENCH.IN, and leaves the same records in the file {@code lines}. */
    private static TimedJobs load(Site site, SortCase input, long count) throws IOException, InterruptedException {
        site.configure(input == SortCase.LIMIT ? LIMIT : "");
        var jobs = new TimedJobs(site);
        try (OutputStream out = Files.newOutputStream(site.folder().resolve("lines"))) {
            input.write(count, false, out);
        }
        String stored = input == SortCase.VB ? "stored" : "lines";
        if (input == SortCase.VB) {
            try (OutputStream out = Files.newOutputStream(site.folder().resolve(stored))) {
                input.write(count, true, out);
            }
        }
        TimedJobs.load(site, stored, "BENCH.IN", input.importOptions());
        return jobs;
    }

    private static String job(Site site, SortCase input, int number) {
        String sortin = input == SortCase.PATH
                ? "FILEDATA=BINARY,RECFM=FB,LRECL=100,\n// PATH='"
                        + site.folder().resolve("lines") + "'"
                : "DSN=BENCH.IN,DISP=SHR";
        return Jcl.job(
                "BENCH",
                Jcl.step(
                        "SORT",
                        "SORT",
                        "SYSOUT DD SYSOUT=*",
                        "SORTIN DD " + sortin,
                        "SORTOUT DD DSN=BENCH.OUT" + number + ",DISP=(NEW,CATLG)",
                        Jcl.inStream("SYSIN", input.statements())));
    }

    private static byte[] hash(InputStream stream, boolean dropsRdws) throws IOException {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
        var in = new BufferedInputStream(stream, 1 << 20);
        byte[] bytes = new byte[1 << 16];
        while (true) {
            int wanted = bytes.length;
            if (dropsRdws && in.readNBytes(bytes, 0, Integer.BYTES) > 0) {
                wanted = ByteBuffer.wrap(bytes).getShort() - Integer.BYTES;
            }
            int count = in.readNBytes(bytes, 0, wanted);
            if (count == 0) {
                return digest.digest();
            }
            digest.update(bytes, 0, count);
        }
    }

    /** The same for the same records in any order. */
    private static long sumOfChecksums(InputStream stream, boolean mustBeSorted) throws IOException {
        var in = new BufferedInputStream(stream, 1 << 20);
        var checksum = new CRC32C();
        byte[] record = new byte[SortCase.LENGTH];
        byte[] previous = new byte[SortCase.LENGTH];
        long sum = 0;
        while (in.readNBytes(record, 0, record.length) > 0) {
            if (mustBeSorted && Arrays.compareUnsigned(previous, record) >= 0) {
                throw new AssertionError("the output is out of order");
            }
            checksum.reset();
            checksum.update(record);
            sum += checksum.getValue();
            System.arraycopy(record, 0, previous, 0, record.length);
        }
        return sum;
    }
}
