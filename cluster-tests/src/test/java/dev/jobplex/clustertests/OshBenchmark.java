package dev.jobplex.clustertests;

import static dev.jobplex.clustertests.Figures.median;
import static dev.jobplex.clustertests.Figures.print;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** OSH jobs that group and join CSV files, from submit to end, beside DuckDB. */
final class OshBenchmark {
    enum Operator {
        GROUP,
        INNERJOIN,
        LOOKUP
    }

    private static final int ROW_BYTES = 50;
    private static final int SHOPS = 65_536;
    private static final int SALES_A_CUSTOMER = 10;
    private static final int DAYS = 3650;

    /** The fields of a CSV file, as OSH and as DuckDB declare them. */
    private record Columns(String osh, String sql) {
        String schema() {
            return "\n  -schema record {delim=',', quote=double}\n  (" + osh + ")\n";
        }

        String read(Path file) {
            return "read_csv(" + literal(file) + ", header=false, auto_detect=false, columns={" + sql + "})";
        }
    }

    private static final Columns SALES = new Columns(
            "id:int64; shop:int32; customer:int32; day:date;\n  amount:decimal[9,2]; note:string",
            "id:'BIGINT', shop:'INTEGER', customer:'INTEGER', day:'DATE', amount:'DECIMAL(9,2)', note:'VARCHAR'");
    private static final Columns CUSTOMERS =
            new Columns("customer:int32; name:string", "customer:'INTEGER', name:'VARCHAR'");
    private static final Columns TOTALS = new Columns(
            "shop:int32; sales:int64; total:decimal[15,2]", "shop:'INTEGER', sales:'BIGINT', total:'DECIMAL(15,2)'");
    private static final Columns NAMED = new Columns(
            "id:int64; day:date; amount:decimal[9,2]; name:string",
            "id:'BIGINT', day:'DATE', amount:'DECIMAL(9,2)', name:'VARCHAR'");

    private static final String READ_SALES = "import -file DD:SALES -multinode -rejects fail" + SALES.schema();
    private static final String READ_CUSTOMERS =
            "import -file DD:NAMES -rejects fail" + CUSTOMERS.schema() + "  > names.v;\n";
    private static final String TOTALLING = " -key shop -records sales\n  -reduce amount -sum total -decimal 15,2\n";
    private static final String GROUP_SQL = "SELECT shop, count(*), sum(amount) FROM sales GROUP BY shop";
    private static final String JOIN_SQL = "SELECT id, day, amount, name FROM sales JOIN customers USING (customer)";

    private record Case(Operator operator, String name, String script, String sql, Columns result) {}

    private static final List<Case> CASES = List.of(
            new Case(Operator.GROUP, "group -hash", READ_SALES + "| group -hash" + TOTALLING, GROUP_SQL, TOTALS),
            new Case(Operator.GROUP, "group -sort", READ_SALES + "| group -sort" + TOTALLING, GROUP_SQL, TOTALS),
            new Case(
                    Operator.INNERJOIN,
                    "innerjoin",
                    READ_CUSTOMERS + READ_SALES + "| innerjoin -key customer 1< names.v\n",
                    JOIN_SQL,
                    NAMED),
            new Case(
                    Operator.LOOKUP,
                    "lookup",
                    READ_CUSTOMERS + READ_SALES + "| lookup -table -key customer 1< names.v\n",
                    JOIN_SQL,
                    NAMED));

    private final Site site;
    private final TimedJobs jobs;
    private final Statement duck;
    private int outputs;

    private OshBenchmark(Site site, Statement duck) throws IOException, InterruptedException {
        this.site = site;
        this.jobs = new TimedJobs(site);
        this.duck = duck;
    }

    static void run(List<Operator> operators, long megabytes, int rounds) throws IOException, InterruptedException {
        long rows = megabytes * 1_000_000 / ROW_BYTES;
        try (Site site = new Site();
                Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duck = connection.createStatement()) {
            var benchmark = new OshBenchmark(site, duck);
            benchmark.load(rows);
            print(
                    "%n%,d sales, medians of %d rounds, DuckDB %s",
                    rows, rounds, connection.getMetaData().getDatabaseProductVersion());
            print("| Operator | Job, seconds | Range | Its processor seconds | First job | DuckDB | Job to DuckDB |");
            print("|---|---|---|---|---|---|---|");
            for (Case each : CASES) {
                if (operators.contains(each.operator())) {
                    benchmark.run(each, rounds);
                }
            }
        } catch (SQLException e) {
            throw new IOException("DuckDB: " + e.getMessage(), e);
        }
    }

    private void load(long rows) throws IOException, InterruptedException, SQLException {
        var random = new SplittableRandom(1);
        long customers = Math.max(1, rows / SALES_A_CUSTOMER);
        try (Writer out = Files.newBufferedWriter(file("sales.csv"))) {
            for (long id = 0; id < rows; id++) {
                out.write(id + "," + random.nextInt(SHOPS) + "," + random.nextLong(customers) + ","
                        + LocalDate.of(2015, 1, 1).plusDays(random.nextInt(DAYS)) + ","
                        + BigDecimal.valueOf(random.nextInt(1_000_000), 2) + ",note " + random.nextInt(10_000) + "\n");
            }
        }
        try (Writer out = Files.newBufferedWriter(file("customers.csv"))) {
            for (long customer = 0; customer < customers; customer++) {
                out.write(customer + ",\"Customer, " + Long.toString(random.nextLong(1L << 40), 36) + "\"\n");
            }
        }
        TimedJobs.load(site, "sales.csv", "BENCH.SALES", List.of());
        TimedJobs.load(site, "customers.csv", "BENCH.NAMES", List.of());
        duck.execute("SET temp_directory = " + literal(file("duck")));
        duck.execute("CREATE VIEW sales AS FROM " + SALES.read(file("sales.csv")));
        duck.execute("CREATE VIEW customers AS FROM " + CUSTOMERS.read(file("customers.csv")));
    }

    private void run(Case flow, int rounds) throws IOException, InterruptedException, SQLException {
        TimedJobs.Time first = jobs.run(job(flow));
        List<TimedJobs.Time> times = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            site.shell("rm -f theirs.csv && sync");
            long start = System.nanoTime();
            duck.execute("COPY (" + flow.sql() + ") TO " + literal(file("theirs.csv")) + " (HEADER false)");
            site.shell("sync theirs.csv");
            theirs.add((System.nanoTime() - start) / 1e9);
            times.add(jobs.run(job(flow)));
        }
        try (InputStream ours = jobs.export("BENCH.OUT" + outputs)) {
            Files.copy(ours, file("ours.csv"), StandardCopyOption.REPLACE_EXISTING);
        }
        if (!fingerprint(flow, "ours.csv").equals(fingerprint(flow, "theirs.csv"))) {
            throw new AssertionError(flow.name() + ": the results differ");
        }
        double seconds = median(times, TimedJobs.Time::seconds);
        print(
                "| `%s` | %.2f | %s | %.2f | %.2f | %.2f | %.1f |",
                flow.name(),
                seconds,
                Figures.range(times, TimedJobs.Time::seconds),
                median(times, TimedJobs.Time::processorSeconds),
                first.seconds(),
                median(theirs),
                seconds / median(theirs));
    }

    /** The same for the same rows in any order, however their values are spelled. */
    private String fingerprint(Case flow, String name) throws SQLException {
        try (ResultSet sums = duck.executeQuery(
                "SELECT count(*), sum(hash(t)) FROM " + flow.result().read(file(name)) + " t")) {
            sums.next();
            return sums.getString(1) + " " + sums.getString(2);
        }
    }

    private String job(Case flow) {
        return Jcl.job(
                "BENCH",
                Jcl.step(
                        "FLOW",
                        "OSH",
                        "SYSPRINT DD SYSOUT=*",
                        "SALES DD DSN=BENCH.SALES,DISP=SHR",
                        "NAMES DD DSN=BENCH.NAMES,DISP=SHR",
                        "OUT DD DSN=BENCH.OUT" + ++outputs + ",DISP=(NEW,CATLG)",
                        Jcl.inStream(
                                "SYSIN",
                                flow.script() + "| export -file DD:OUT"
                                        + flow.result().schema())));
    }

    private Path file(String name) {
        return site.folder().resolve(name);
    }

    private static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
