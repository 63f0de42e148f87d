package dev.jobplex.member.command;

import dev.jobplex.access.Ability;
import dev.jobplex.initiator.Services;
import dev.jobplex.spool.JobFigures;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.SpoolFigures;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** $D Q and $D SPOOL. */
final class SpoolDisplays {
    private final Session session;
    private final Services services;
    private final Reply reply;

    SpoolDisplays(Session session) {
        this.session = session;
        services = session.services();
        reply = session.reply();
    }

    void queues(String wanted) throws IOException {
        Map<String, Long> queues = new TreeMap<>();
        for (JobFigures.Count count : session.surveys().unended(session.caller().onlyJobsOf())) {
            String queue = switch (count.state()) {
                case QUEUED -> "XEQ " + count.jobClass();
                case SELECTED, RUNNING -> "EXECUTING " + count.jobClass();
                case HELD, INTERRUPTED -> "HOLD";
                case ENDED -> "PPU";
            };
            queues.merge(queue, count.jobs(), Long::sum);
        }
        queues.put("PPU", session.surveys().ended(session.caller().onlyJobsOf()));
        queues.remove("PPU", 0L);
        queues.keySet()
                .removeIf(queue ->
                        !wanted.isEmpty() && !queue.replace(" ", "").equals(wanted) && !queue.startsWith(wanted + " "));
        queues.forEach((queue, jobs) -> reply.line(String.format(Locale.ROOT, "$HASP647 %7d %s", jobs, queue)));
        if (queues.isEmpty()) {
            reply.line("$HASP668 NO JOBS QUEUED");
        }
        utilization();
    }

    /** On one machine the database may have a disk of its own. A cluster's is its server's affair. */
    private Map<String, Path> volumes() {
        Map<String, Path> volumes =
                new TreeMap<>(Map.of("DATA", session.storage().data()));
        if (!services.clustered()) {
            volumes.put("SPOOL", session.storage().spool());
        }
        return volumes;
    }

    private static double percent(FileStore disk) throws IOException {
        long used = disk.getTotalSpace() - disk.getUnallocatedSpace();
        return 100.0 * used / Math.max(1, used + disk.getUsableSpace());
    }

    private void utilization() throws IOException {
        double fullest = 0;
        for (Path folder : volumes().values()) {
            fullest = Math.max(fullest, percent(Files.getFileStore(folder)));
        }
        reply.line(String.format(Locale.ROOT, "$HASP646 %.4f PERCENT SPOOL UTILIZATION", fullest));
    }

    void spool() throws IOException {
        for (Map.Entry<String, Path> volume : volumes().entrySet()) {
            FileStore disk = Files.getFileStore(volume.getValue());
            boolean full = volume.getKey().equals("DATA") ? !services.data().hasSpace() : disk.getUsableSpace() == 0;
            List<String> parameters = new ArrayList<>(List.of(
                    "STATUS=" + (full ? "FULL" : "ACTIVE"),
                    "PERCENT=" + (int) percent(disk),
                    "FREE=" + size(disk.getUsableSpace())));
            if (session.caller().can(Ability.OPERATE)) {
                parameters.add("DSNAME=" + volume.getValue());
            }
            reply.parameters("", "$HASP893", "VOLUME(" + volume.getKey() + ")", parameters);
        }
        utilization();
        SpoolFigures.Usage usage = session.surveys().usage(session.caller().onlyJobsOf());
        reply.line("JPX708I " + usage.jobs() + " JOBS HOLD " + size(usage.bytes())
                + (usage.jobs() == 0 ? "" : "; THE LARGEST ARE"));
        for (SpoolFigures.Size size : usage.largest()) {
            services.spool()
                    .find(size.job())
                    .ifPresent(job -> reply.parameters(
                            job.id().toString(),
                            "$HASP890",
                            "JOB(" + job.name() + ")",
                            List.of(
                                    "SPOOL=" + size(size.bytes()),
                                    "OWNER=" + job.owner(),
                                    "AGE="
                                            + JobFilter.age(job, session.now().toInstant())
                                                    .toDays(),
                                    "QUEUE=" + (job.state() == JobState.ENDED ? "PPU" : "XEQ"))));
        }
    }

    private static String size(long bytes) {
        double amount = bytes / 1024.0;
        int unit = 0;
        while (amount >= 1024 && unit < "KMGT".length() - 1) {
            amount /= 1024;
            unit++;
        }
        return String.format(Locale.ROOT, "%.1f%cB", amount, "KMGT".charAt(unit));
    }
}
