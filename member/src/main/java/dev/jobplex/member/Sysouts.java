package dev.jobplex.member;

import dev.jobplex.access.Authority;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.SysoutService;
import dev.jobplex.spool.JobId;
import dev.jobplex.spool.Outputs;
import dev.jobplex.spool.SpoolRecords;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** The output of the jobs that one caller may see. */
record Sysouts(Services services, Authority caller) implements SysoutService {
    /** Ends a read, since the spool's readers go on to the end of the file. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Enough() {
            super(null, null, false, false);
        }
    }

    private static final class Window implements SpoolRecords.Sink {
        private final SpoolRecords.Sink sink;
        private long left;

        Window(long most, SpoolRecords.Sink sink) {
            this.sink = sink;
            left = most;
        }

        @Override
        public void accept(byte[] record, boolean isLine) throws IOException {
            if (left-- > 0) {
                sink.accept(record, isLine);
            } else {
                throw new Enough();
            }
        }
    }

    @Override
    public List<Sysout> list(String jobId) {
        JobId id = visible(jobId);
        List<Outputs.Summary> files = services.outputs().list(id);
        Map<Integer, SpoolRecords.Extent> extents = records().extents(id);
        return files.stream()
                .map(summary -> {
                    SpoolRecords.Extent extent =
                            summary.live() ? null : extents.get(summary.file().number());
                    return extent == null
                            ? new Sysout(summary.file(), null, 0, 0)
                            : new Sysout(summary.file(), extent.layout(), summary.records(), extent.bytes());
                })
                .toList();
    }

    @Override
    public void readText(String jobId, int number, long skipped, long most, SpoolRecords.Sink sink) throws IOException {
        var window = new Window(most, sink);
        try {
            services.outputs()
                    .read(
                            visible(jobId),
                            number,
                            skipped,
                            line -> window.accept(line.getBytes(StandardCharsets.UTF_8), true));
        } catch (Enough expected) {
            // The window is full.
        }
    }

    @Override
    public void readBytes(String jobId, int number, long skipped, long most, SpoolRecords.Sink sink)
            throws IOException {
        try {
            records().read(visible(jobId), number, skipped, new Window(most, sink));
        } catch (Enough expected) {
            // The window is full.
        }
    }

    private SpoolRecords records() {
        return services.outputs().records();
    }

    private JobId visible(String jobId) {
        return caller.requireSight(services.spool().get(JobInfos.id(jobId))).id();
    }
}
