package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.SpoolFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Prints one job's spool files, each record once, however often it is asked and whichever member answers. */
final class OutputPrinter {
    private final String jobId;
    private final Session session;
    private final Terminal terminal;
    private final boolean headings;
    private final Map<String, Long> printed = new HashMap<>();
    private final Map<String, SpoolFile> unfinished = new LinkedHashMap<>();
    private final Set<String> finished = new HashSet<>();
    private String lastFile = "";

    OutputPrinter(String jobId, Session session, Terminal terminal, boolean headings) {
        this.jobId = jobId;
        this.session = session;
        this.terminal = terminal;
        this.headings = headings;
    }

    List<SpoolFile> files() throws IOException, InterruptedException {
        Request request = Request.of("GET", "jobs", jobId, "files");
        return List.of(session.call(request, SpoolFile[].class));
    }

    /** Prints the records that are new since the last call. */
    void print(List<SpoolFile> files) throws IOException, InterruptedException {
        for (SpoolFile file : files) {
            SpoolFile before = unfinished.get(file.id());
            if (before != null && !Objects.equals(before.attempt(), file.attempt())) {
                withdraw(before, "the step was interrupted and rolled back, and its output starts again");
            }
            if (!finished.contains(file.id())) {
                unfinished.put(file.id(), file);
                session.repeatable(member -> fetch(file, member));
            }
            if (file.complete()) {
                unfinished.remove(file.id());
                finished.add(file.id());
            }
        }
        terminal.flush();
    }

    /** Tells of the files that were printed in part and that the ended job does not have. */
    void noteVanished() throws IOException {
        for (SpoolFile file : List.copyOf(unfinished.values())) {
            withdraw(file, "the job has not kept it, because the step was rolled back or OUTDISP purged it");
        }
    }

    private void withdraw(SpoolFile file, String why) throws IOException {
        unfinished.remove(file.id());
        Long lines = printed.remove(file.id());
        if (lines != null) {
            terminal.flush();
            terminal.warn(jobId + " " + file.label() + ", after " + Words.count(lines, "line") + ": " + why);
            lastFile = "";
        }
    }

    private SpoolFile fetch(SpoolFile file, Connection member) throws IOException {
        Request request = Request.of("GET", "jobs", jobId, "files", file.id())
                .with("attempt", file.attempt())
                .with("skip", printed.get(file.id()));
        try {
            member.download(request, new WholeLines(file));
        } catch (ApiException e) {
            // A running step's file can go at any moment, and the next list says what became of it.
            if (file.complete() || e.kind() != ApiException.Kind.NOT_FOUND) {
                throw e;
            }
        }
        return file;
    }

    /** Holds back a line until its end has arrived, so that a broken download can go on from a record. */
    private final class WholeLines extends OutputStream {
        private final SpoolFile file;
        private final ByteArrayOutputStream partLine = new ByteArrayOutputStream();

        WholeLines(SpoolFile file) {
            this.file = file;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            long lines = 0;
            int end = offset;
            for (int i = offset; i < offset + length; i++) {
                if (bytes[i] == '\n') {
                    lines++;
                    end = i + 1;
                }
            }
            if (lines > 0) {
                if (headings && !lastFile.equals(file.id())) {
                    terminal.println("--- " + jobId + " " + file.label() + " ---");
                    lastFile = file.id();
                }
                partLine.writeTo(terminal.out());
                partLine.reset();
                terminal.out().write(bytes, offset, end - offset);
                printed.merge(file.id(), lines, Long::sum);
            }
            partLine.write(bytes, end, offset + length - end);
        }
    }
}
