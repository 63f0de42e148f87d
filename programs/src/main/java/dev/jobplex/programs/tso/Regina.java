package dev.jobplex.programs.tso;

import dev.jobplex.engine.run.ThreadRunner;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.process.Command;
import dev.jobplex.programs.process.NativeBuilds;
import dev.jobplex.programs.process.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Starts the Regina interpreter, inside a small host program that is compiled when it is first needed. */
public final class Regina {
    interface Work {
        void doWith(RexxWire wire) throws IOException;
    }

    private static final String HOST = "rexx-host";
    private static final String INSTALL = "JPX172E REXX NEEDS REGINA AND A C COMPILER ON THIS MEMBER;"
            + " ON DEBIAN OR UBUNTU: apt install libregina3-dev gcc";
    private static final Map<String, String> VARIABLES =
            Map.of("REGINA_OPTIONS", "NOEXT_COMMANDS_AS_FUNCS STRICT_WHITE_SPACE_COMPARISONS");

    private final Tools tools;

    Regina(Tools tools) {
        this.tools = tools;
    }

    /** The work runs on another thread while this one waits. */
    void run(StepContext step, Work work) throws IOException, CommandFailure {
        Command command = new Command("REXX", List.of(host(step).toString()), VARIABLES, step.scratch());
        int status = tools.converse(step, command, (from, to) -> {
            RexxWire wire = new RexxWire(from, to);
            try {
                ThreadRunner.runSequential("REXX", step.supervision(), () -> {
                    wire.receive();
                    work.doWith(wire);
                    wire.answer(RexxWire.Answer.DONE, null);
                    wire.flush();
                    return 0;
                });
            } catch (RexxWire.Ended e) {
                step.log("JPX173E THE REXX INTERPRETER ENDED BEFORE THE EXEC DID");
            }
        });
        if (status != 0) {
            throw new Abend("S878", 0x10, "JPX173E THE REXX INTERPRETER FAILED WITH STATUS " + status);
        }
    }

    public static Optional<Path> cCompiler() {
        return Tools.locate("cc").or(() -> Tools.locate("gcc"));
    }

    /** The program that comes with Regina's library and headers. */
    public static Optional<Path> config() {
        return Tools.locate("regina-config");
    }

    private Path host(StepContext step) throws IOException, CommandFailure {
        Optional<Path> compiler = cCompiler();
        Optional<Path> config = config();
        if (compiler.isEmpty() || config.isEmpty()) {
            throw CommandFailure.lacking(INSTALL);
        }
        Path prefix = Objects.requireNonNull(config.get().toRealPath().resolveSibling(".."));
        List<String> words = List.of(
                compiler.get().toString(),
                "-std=c11",
                "-O1",
                "-I" + prefix.resolve("include"),
                "-I" + prefix.resolve("include/regina"),
                "-L" + prefix.resolve("lib"),
                "-Wl,-rpath," + prefix.resolve("lib"),
                "-o",
                HOST,
                HOST + ".c",
                "-lregina");
        String edition = Files.getLastModifiedTime(config.get()).toString();
        return tools.builds()
                .get(step, new NativeBuilds.Recipe(HOST, Regina.class, List.of(HOST + ".c"), words, Map.of(), edition));
    }
}
