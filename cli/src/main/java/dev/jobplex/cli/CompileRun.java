package dev.jobplex.cli;

import dev.jobplex.cli.CompileJob.Note;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.DatasetInfo;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.SpoolFile;
import dev.jobplex.records.RecordFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The jobs of one compile command, on a member. */
final class CompileRun {
    private static final String NO_GNUCOBOL = "JPX100E";

    /**
     * What became of one source.
     *
     * @param jobid the job that has its listing; that of a stored program is purged
     */
    record Outcome(
            String file,
            @Nullable String member,
            boolean stored,
            @Nullable String jobid,
            List<Note> diagnostics) {}

    private final Session session;
    private final Terminal terminal;
    private final @Nullable String owner;
    private final List<String> submitted = new CopyOnWriteArrayList<>();

    CompileRun(Session session, Terminal terminal, @Nullable String owner) {
        this.owner = owner;
        this.session = session;
        this.terminal = terminal;
    }

    void requireLibrary(String library) throws IOException, InterruptedException {
        try {
            DatasetInfo info = session.call(Request.of("GET", "datasets", library), DatasetInfo.class);
            if (info.dsorg() != DatasetInfo.Organization.PO
                    || (info.recfm() != null && info.recfm() != RecordFormat.U)) {
                throw ApiException.badInput(library + " is not a load library: it must be a library with RECFM=U");
            }
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.NOT_FOUND) {
                throw e;
            }
            JobInfo job = await(submit(CompileJob.creating(library)));
            if (!"CC 0000".equals(job.retcode())) {
                throw ApiException.conflict("cannot create " + library + ": see 'jobplex output " + job.jobid() + "'");
            }
            purge(job);
        }
    }

    String submit(byte[] jcl) throws IOException, InterruptedException {
        Request request = Submitter.request("compile", owner, UUID.randomUUID());
        String jobId = session.repeatable(member -> member.call(request, jcl, JobInfo[].class))[0].jobid();
        submitted.add(jobId);
        return jobId;
    }

    Outcome outcome(CompileJob compile, String jobId) throws IOException, InterruptedException {
        JobInfo job = await(jobId);
        String file = compile.program().file().toString();
        boolean stored = List.of("CC 0000", "CC 0004").contains(Objects.toString(job.retcode()));
        List<Note> notes = new ArrayList<>(compile.jclNotes(job.diagnostics()));
        notes.addAll(compile.notes(lines(job, "SYSTERM")));
        if (!stored && notes.stream().noneMatch(note -> note.severity().equals("error"))) {
            for (String line : lines(job, "JESYSMSG")) {
                if (line.contains(NO_GNUCOBOL)) {
                    throw new IOException("compile "
                            + line.substring(line.indexOf("needs GnuCOBOL")).strip());
                }
            }
            notes.add(new Note(file, 0, "error", "", "job " + jobId + " ended with " + job.retcode()));
        }
        if (stored) {
            purge(job);
        }
        submitted.remove(jobId);
        return new Outcome(file, compile.member(), stored, stored ? null : jobId, notes);
    }

    /** Cancels the jobs whose outcome nobody has taken. */
    void abandon(Context context) {
        Cancellation.of(List.copyOf(submitted), context, jobId -> {});
    }

    private JobInfo await(String jobId) throws IOException, InterruptedException {
        return new Waiter().await(List.of(jobId), session, terminal).jobs().get(0);
    }

    private void purge(JobInfo job) throws IOException, InterruptedException {
        submitted.remove(job.jobid());
        session.call(Request.of("DELETE", "jobs", job.jobid()), JobInfo.class);
    }

    private List<String> lines(JobInfo job, String ddName) throws IOException, InterruptedException {
        return session.repeatable(member -> {
            var text = new ByteArrayOutputStream();
            for (SpoolFile file : member.call(Request.of("GET", "jobs", job.jobid(), "files"), SpoolFile[].class)) {
                if (file.ddname().equals(ddName)) {
                    member.download(Request.of("GET", "jobs", job.jobid(), "files", file.id()), text);
                }
            }
            return text.toString(StandardCharsets.UTF_8).lines().toList();
        });
    }
}
