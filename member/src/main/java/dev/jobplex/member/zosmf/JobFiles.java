package dev.jobplex.member.zosmf;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.SysoutService;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.spool.SpoolFile;
import dev.jobplex.spool.SpoolRecords;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's spool files and their records. */
final class JobFiles {
    @JsonNaming(PropertyNamingStrategies.KebabCaseStrategy.class)
    private record Document(
            String jobid,
            String jobname,
            String jobCorrelator,
            String subsystem,
            int id,
            @Nullable String stepname,
            @Nullable String procstep,
            String ddname,
            @JsonProperty("class") String sysoutClass,
            String recfm,
            int lrecl,
            long byteCount,
            long recordCount,
            String recordsUrl) {}

    private interface Source {
        void read(long skipped, long most, SpoolRecords.Sink sink) throws IOException;
    }

    void list(Request request, JobInfo job) throws IOException {
        request.reply(request.desk().sysouts().list(job.jobid()).stream()
                .map(sysout -> document(request, job, sysout))
                .toList());
    }

    /**
     * Zowe saves a file as procstep/stepname/ddname, and numbers those with the same stepname and ddname. An empty
     * stepname would defeat that, so a procedure's step then takes its place.
     */
    private static Document document(Request request, JobInfo job, SysoutService.Sysout sysout) {
        SpoolFile file = sysout.file();
        List<String> names = Stream.of(file.step(), file.procStep())
                .filter(name -> name != null && !name.isEmpty())
                .toList();
        Layout layout = Objects.requireNonNullElse(sysout.layout(), Layout.lines(CodePage.LATIN_1));
        return new Document(
                job.jobid(),
                job.jobname(),
                JobReference.correlator(job),
                JobDocument.SUBSYSTEM,
                file.number(),
                names.isEmpty() ? null : names.get(0),
                names.size() < 2 ? null : names.get(1),
                file.ddName(),
                file.outputClass(),
                layout.recfm().name(),
                layout.lrecl(),
                sysout.bytes(),
                sysout.records(),
                JobDocument.url(request, job) + "/files/" + file.number() + "/records");
    }

    void records(Request request, JobInfo job) throws IOException, CatalogException {
        Transfer transfer = Transfer.ofSpool(request);
        Source source = source(request, job, transfer.mode());
        RecordRange range = RecordRange.of(request).resolved(() -> {
            AtomicLong count = new AtomicLong();
            source.read(0, Long.MAX_VALUE, (record, isLine) -> count.incrementAndGet());
            return count.get();
        });
        request.stream(transfer.contentType(), out -> {
            OutputStream wire = transfer.toWire(out, false);
            source.read(
                    range.skipped(),
                    range.most(),
                    (record, isLine) -> transfer.mode().write(record, record.length, isLine, wire));
        });
    }

    private static Source source(Request request, JobInfo job, Transfer.Mode mode) throws IOException {
        List<String> path = request.target().segments();
        String file = path.get(path.size() - 2);
        if (file.equalsIgnoreCase("JCL")) {
            List<String> cards = request.desk().views().jcl(job.jobid());
            return (skipped, most, sink) -> {
                for (String card : cards.stream().skip(skipped).limit(most).toList()) {
                    sink.accept(card.getBytes(StandardCharsets.UTF_8), true);
                }
            };
        }
        if (!file.matches("[0-9]{1,9}")) {
            throw ApiException.badInput("a spool file is named by its id or as JCL, not as " + file);
        }
        int number = Integer.parseInt(file);
        SysoutService sysouts = request.desk().sysouts();
        return mode == Transfer.Mode.TEXT
                ? (skipped, most, sink) -> sysouts.readText(job.jobid(), number, skipped, most, sink)
                : (skipped, most, sink) -> sysouts.readBytes(job.jobid(), number, skipped, most, sink);
    }
}
