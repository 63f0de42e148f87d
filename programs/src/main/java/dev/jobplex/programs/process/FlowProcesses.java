package dev.jobplex.programs.process;

import dev.jobplex.osh.Processes;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.Origin;
import dev.jobplex.programs.isolation.Sandbox;
import dev.jobplex.programs.javastep.JavaStep;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The commands and exits of one step's flow. */
record FlowProcesses(Supervisor supervisor, StepContext step, Path workingFolder) implements Processes {
    private interface Words {
        List<String> in(Sandbox sandbox) throws IOException;
    }

    @Override
    public int capture(String command, @Nullable Path input, Path output) throws IOException {
        try (Sandbox sandbox = supervisor.sandbox(step, Origin.USER)) {
            Files.createFile(output);
            var streams = new OutputStreams(
                    () -> new FileOutputStream(output.toFile()), () -> new JobLogStream(step::log), false, Map.of());
            Path from = input == null ? TextRecords.NO_INPUT : sandbox.show(input);
            Map<String, String> variables = Command.jobVariables(step);
            return supervisor.run(
                    step,
                    new Launch(sandbox, command, shell(command), variables, from, streams, folder(sandbox), null));
        }
    }

    @Override
    public Companion startCommand(String command, Consumer<String> printed) throws IOException {
        return start(sandbox -> shell(command), printed);
    }

    @Override
    public Companion startExit(Path jar, String className, Consumer<String> printed) throws IOException {
        return start(sandbox -> JavaStep.exitCommand(sandbox, jar, className), printed);
    }

    private Companion start(Words words, Consumer<String> printed) throws IOException {
        Sandbox sandbox = supervisor.sandbox(step, Origin.USER);
        try {
            var command = new Command("the exit", words.in(sandbox), Command.jobVariables(step), folder(sandbox));
            return SideProcess.start(supervisor, step, sandbox, command, printed);
        } catch (IOException | RuntimeException e) {
            sandbox.close();
            throw e;
        }
    }

    private static List<String> shell(String command) {
        return List.of(Wrapper.SHELL, "-c", command);
    }

    /** A step with no working folder runs its commands in an empty one. */
    private Path folder(Sandbox sandbox) throws IOException {
        return workingFolder.isAbsolute()
                ? sandbox.namedFolder(workingFolder)
                : sandbox.workingFolder(step.workingFolder());
    }
}
