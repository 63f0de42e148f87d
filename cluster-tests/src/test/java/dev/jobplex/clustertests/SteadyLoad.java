package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/**
 * So many jobs each second, of kinds that leave nothing behind once they are purged, and a console that looks on. Every
 * job must end as it should. A second that takes too long is not made up for.
 */
final class SteadyLoad implements Callable<Long> {
    private static final int NAMES = 50;
    private static final List<String> VIEWS =
            List.of("/summary", "/search?limit=50", "/waits", "/log?limit=50", "/locks");

    private final List<Api> members;
    private final int jobsASecond;
    private final Duration length;
    private long submitted;

    SteadyLoad(List<Api> members, int jobsASecond, Duration length) throws IOException {
        this.members = members;
        this.jobsASecond = jobsASecond;
        this.length = length;
        members.get(0).store("STEADY.SHARED", "DATA");
    }

    /** Gives the number of jobs. */
    @Override
    public Long call() throws IOException, InterruptedException {
        long end = System.nanoTime() + length.toNanos();
        for (int second = 0; System.nanoTime() - end < 0; second++) {
            long next = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
            Api api = members.get(second % members.size());
            List<Job> jobs = new ArrayList<>();
            for (int i = 0; i < jobsASecond; i++) {
                Api.Reply reply = api.send("POST", "/jobs?key=steady-" + submitted, job(submitted++));
                assertThat(reply.status()).as(reply.body()).isEqualTo(200);
                jobs.add(Api.JSON.readValue(reply.body(), Job[].class)[0]);
            }
            api.awaitClean(jobs);
            assertThat(api.log(jobs.get(second % jobs.size()))).contains("$HASP395");
            Api.Reply view = api.send("GET", VIEWS.get(second % VIEWS.size()), null);
            assertThat(view.status()).as(view.body()).isEqualTo(200);
            TimeUnit.NANOSECONDS.sleep(next - System.nanoTime());
        }
        return submitted;
    }

    private static String job(long number) {
        String name = "S" + number % NAMES;
        String own = "DSN=STEADY.N" + Long.toString(number, Character.MAX_RADIX).toUpperCase(Locale.ROOT);
        return switch ((int) (number % 10)) {
            // Output this long has a file in the data folder.
            case 0 -> Jcl.job(name, Jcl.shell("PRINT", "seq 10000"));
            case 1, 6 ->
                Jcl.job(
                        name,
                        Jcl.write("MAKE", "RECORD", own + ",DISP=(NEW,CATLG)"),
                        Jcl.step("DROP", "IEFBR14", "OLD DD " + own + ",DISP=(OLD,DELETE)"));
            case 2 -> Jcl.job(name, Jcl.write("TEMP", "RECORD", "DSN=&&WORK,DISP=(NEW,PASS)"));
            case 3, 8 -> Jcl.job(name, Jcl.write("REPLACE", "RECORD", "DSN=STEADY.SHARED,DISP=OLD"));
            case 5 -> Jcl.job(name, Jcl.shell("READ", "true", "IN DD DSN=STEADY.SHARED,DISP=SHR"));
            default -> Jcl.idle(name, "IN DD DSN=STEADY.SHARED,DISP=SHR");
        };
    }
}
