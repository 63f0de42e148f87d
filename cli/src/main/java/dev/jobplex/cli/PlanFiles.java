package dev.jobplex.cli;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.PlanRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the files of a plan in the order given, and a folder's in the order of their paths. */
final class PlanFiles {
    private final Terminal terminal;
    private final List<PlanRequest.File> files = new ArrayList<>();
    private int bytes;

    private PlanFiles(Terminal terminal) {
        this.terminal = terminal;
    }

    static List<PlanRequest.File> read(List<String> names, Terminal terminal) throws IOException {
        if (names.indexOf(InputFile.STANDARD) != names.lastIndexOf(InputFile.STANDARD)) {
            throw ApiException.badInput("standard input can be named only once");
        }
        var reader = new PlanFiles(terminal);
        for (String name : names) {
            if (!name.equals(InputFile.STANDARD) && Files.isDirectory(Path.of(name))) {
                reader.addFolder(Path.of(name));
            } else {
                reader.add(name, true);
            }
        }
        return reader.files;
    }

    private void addFolder(Path folder) throws IOException {
        var tree = new SourceTree();
        int before = files.size();
        int procedures = 0;
        List<Path> all = tree.add(folder);
        for (Path file : all) {
            SourceKind kind = tree.kindOf(file);
            boolean called = kind == SourceKind.PROCEDURE || kind == SourceKind.STATEMENTS;
            // What is named as JCL and cannot be told is sent, so that its fault is reported.
            if (kind == SourceKind.JOBS || (FileNames.isJcl(file) && !called) || !Files.isReadable(file)) {
                add(file.toString(), false);
            } else if (kind.resemblesJob(file)) {
                terminal.warn(file + " has JCL but does not start as a job, so it was passed over");
            } else if (called) {
                procedures++;
            }
        }
        int taken = files.size() - before;
        if (taken == 0) {
            throw ApiException.badInput("there is no job in " + folder);
        }
        terminal.note(folder + ": " + taken + " of " + all.size() + " files are taken, in the order of their names."
                + (procedures == 0
                        ? ""
                        : " Procedures and INCLUDE groups (" + procedures
                                + " here) come from JCLLIB and the site's libraries, as at submit."));
    }

    private void add(String name, boolean mustHaveJobs) throws IOException {
        var file = new InputFile(name, terminal);
        byte[] content;
        try (InputStream in = file.open()) {
            content = in.readNBytes(PlanRequest.MOST_BYTES - bytes + 1);
        }
        bytes += content.length;
        if (bytes > PlanRequest.MOST_BYTES) {
            throw PlanRequest.tooLarge();
        }
        if (mustHaveJobs) {
            Deck deck = Deck.read(new ByteArrayInputStream(content), file.displayName());
            if (deck.hasErrors()) {
                throw ApiException.badInput(
                        deck.diagnostics().stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
            }
        }
        files.add(new PlanRequest.File(file.displayName(), ByteBuffer.wrap(content)));
    }
}
