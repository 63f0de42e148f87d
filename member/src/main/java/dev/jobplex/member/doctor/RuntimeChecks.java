package dev.jobplex.member.doctor;

import com.sun.management.OperatingSystemMXBean;
import dev.jobplex.member.Home;
import dev.jobplex.member.doctor.Verdict.Check;
import dev.jobplex.programs.Site;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the JVM and its limits. The launcher starts the doctor with the Java and the heap that a member would get. */
final class RuntimeChecks {
    private static final List<String> MODULES = List.of(
            "java.management",
            "java.naming",
            "java.net.http",
            "java.sql",
            "java.xml",
            "jdk.management",
            "jdk.unsupported");

    /** The HTTP port alone accepts 2,048 connections by default. */
    private static final long ENOUGH_FILES = 4096;

    private static final long ENOUGH_HEAP = 200L << 20;
    private static final Pattern FILE_LIMIT = Pattern.compile("(?m)^Max open files +([0-9]+)");

    private RuntimeChecks() {}

    static List<Verdict> java() {
        String java = "Java " + Runtime.version() + " in " + System.getProperty("java.home");
        List<String> missing = MODULES.stream()
                .filter(name -> ModuleLayer.boot().findModule(name).isEmpty())
                .toList();
        if (!missing.isEmpty()) {
            return List.of(Check.JAVA.error(
                    java + " lacks " + String.join(", ", missing), "set JAVA_HOME to a whole JRE or JDK, 17 or later"));
        }
        if (!"UTF-8".equals(System.getProperty("sun.jnu.encoding"))) {
            return List.of(Check.JAVA.warning(
                    java + " garbles file names and arguments that are not ASCII", "install the locale C.UTF-8"));
        }
        return List.of(Check.JAVA.ok(java));
    }

    static List<Verdict> classData() {
        String option = "-XX:SharedArchiveFile=";
        Optional<String> archive = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> argument.startsWith(option))
                .map(argument -> argument.substring(option.length()))
                .reduce((earlier, later) -> later);
        if (archive.isEmpty()) {
            return List.of(Check.CLASS_DATA.note(
                    "there is no class data archive yet, so commands start slowly",
                    "a release's first command makes one within a minute, if JOBPLEX_CACHE or ~/.cache is a folder of"
                            + " your own; in a checkout, remove .build"));
        }
        return List.of(
                System.getProperty("java.vm.info", "").contains("sharing")
                        ? Check.CLASS_DATA.ok(archive.get())
                        : Check.CLASS_DATA.warning(
                                "this Java cannot use " + archive.get() + ", so commands start slowly",
                                "remove that file's folder to have it made again, once no member runs from it"));
    }

    /** Those of the running members count, since a service's limits are not the shell's. */
    static List<Verdict> openFiles(List<Home.Address> running) throws IOException {
        List<String> processes = running.isEmpty()
                ? List.of("self")
                : running.stream()
                        .map(member -> Long.toString(member.process().pid()))
                        .toList();
        long least = Long.MAX_VALUE;
        for (String process : processes) {
            Matcher limit = FILE_LIMIT.matcher(Files.readString(Path.of("/proc", process, "limits")));
            least = limit.find() ? Math.min(least, Long.parseLong(limit.group(1))) : least;
        }
        String message = "a member may have " + least + " files and connections open";
        return List.of(
                least >= ENOUGH_FILES
                        ? Check.OPEN_FILES.ok(message)
                        : Check.OPEN_FILES.warning(
                                message,
                                "raise the hard limit to 65536, with LimitNOFILE in a service's unit or nofile in"
                                        + " /etc/security/limits.conf, and start the member again"));
    }

    static List<Verdict> memory(Site site) {
        long heap = Runtime.getRuntime().maxMemory();
        long machine =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        String message = "a member's heap may grow to " + Verdict.megabytes(heap) + ", of " + Verdict.megabytes(machine)
                + " in this machine or container";
        if (heap > machine) {
            return List.of(Check.MEMORY.warning(message, "add memory, or put a lower -Xmx in JOBPLEX_JAVA_OPTS"));
        }
        if (heap < ENOUGH_HEAP) {
            return List.of(Check.MEMORY.warning(message, "put -Xmx512m or more in JOBPLEX_JAVA_OPTS"));
        }
        if (site.stepMemory() >= heap) {
            return List.of(Check.MEMORY.warning(
                    message + ", but one step may take " + Verdict.megabytes(site.stepMemory()),
                    "lower the settings step-memory and engine-memory, or put a higher -Xmx in JOBPLEX_JAVA_OPTS"));
        }
        return List.of(Check.MEMORY.ok(message));
    }
}
