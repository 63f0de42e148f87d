package dev.jobplex.clustertests.faults;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** What bin/soak runs. */
final class Soak {
    private static final String SEED = "[0-9]{1,18}";

    private Soak() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String words = String.join(" ", arguments);
        long seed = arguments.length > 0 && arguments[arguments.length - 1].matches(SEED)
                ? Long.parseLong(arguments[arguments.length - 1])
                : ThreadLocalRandom.current().nextInt(1_000_000);
        boolean passed;
        if (words.equals("sabotage")) {
            passed = play(Scenario.WITHOUT_ATTEMPT_CHECK, seed) & play(Scenario.WITHOUT_RELOAD, seed);
        } else if (words.matches("short( " + SEED + ")?")) {
            passed = play(Scenario.SHORT, seed);
        } else if (words.matches("(" + SEED + ")?")) {
            passed = play(Scenario.LONG, seed);
        } else {
            System.err.println("Usage: bin/soak [short] [SEED], bin/soak sabotage, bin/soak scale [PART[=SIZE]...]"
                    + " or bin/soak steady [MINUTES]");
            System.exit(2);
            return;
        }
        System.exit(passed ? 0 : 1);
    }

    private static boolean play(Scenario scenario, long seed) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("jobplex-faults").toRealPath();
        System.out.printf(Locale.ROOT, "%s, seed %d, in %s%n", scenario, seed, folder);
        Process driver = Sandbox.command(folder, scenario, seed)
                .redirectOutput(Redirect.INHERIT)
                .start();
        if (driver.waitFor() != 0) {
            System.out.println("FAILED. The logs, history.json and state.json are in " + folder);
            return false;
        }
        Tools.run("rm", "-r", folder.toString());
        System.out.println("PASSED");
        return true;
    }
}
