package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.osh.script.JobParameters;
import dev.jobplex.osh.script.Script;
import dev.jobplex.programs.osh.OshCall;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.SavedText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Run an OSH flow as a job, with your APT_* variables, and print its log.",
            "With no member running, one runs in this process meanwhile. Ctrl-C cancels the job."
        })
final class OshCommand implements Verb {
    private static final String CONFIG_FILE = "APT_CONFIG_FILE";

    @Parameters(arity = "0..1", paramLabel = "SCRIPT", description = "The script itself; - is standard input.")
    @Nullable
    String text;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "The file that holds the script.")
    @Nullable
    String file;

    @Option(
            names = {"-p", "--param"},
            paramLabel = "NAME=VALUE",
            description = "Give a job parameter a value.")
    List<String> assignments = new ArrayList<>();

    @Option(names = "--param-file", paramLabel = "FILE", description = "Read job parameters from lines of NAME=VALUE.")
    List<String> parameterFiles = new ArrayList<>();

    @Option(
            names = "--dd",
            paramLabel = "NAME=DSN",
            description = "Make a cataloged data set DD:NAME. DD parameters may follow, as in ,RECFM=FB,LRECL=80.")
    List<String> dds = new ArrayList<>();

    @Option(names = "--name", paramLabel = "JOBNAME", description = "The job's name (default: from the script's).")
    @Nullable
    String name;

    @Mixin
    Waiter waiter;

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        waiter.validate();
        OshCall call = call(context);
        boolean isFile = file != null && !file.equals(InputFile.STANDARD);
        var job = new OshJob(
                Objects.requireNonNullElse(name, OshJob.nameFor(call.script(), isFile)),
                call,
                dds.stream().map(OshJob.Allocation::parse).toList());
        var run = new AttendedRun(context, new Submitter(), waiter, json);
        return run.run(session -> List.of(new Submitter.Loaded("osh", job.jcl(session))), (ended, session) -> {
            if (Objects.toString(ended.retcode()).startsWith("CC ")) {
                var printer = new OutputPrinter(ended.jobid(), session, context.terminal(), false);
                printer.print(printer.files().stream()
                        .filter(output -> output.ddname().equals("SYSPRINT"))
                        .toList());
            } else {
                // Only the job's own log tells why.
                run.printAll(ended, session);
            }
        });
    }

    private OshCall call(Context context) throws IOException {
        if ((text == null) == (file == null)) {
            throw ApiException.badInput("give either a script or -f FILE; see 'jobplex osh --help'");
        }
        Terminal terminal = context.terminal();
        OshCall.Text script = text == null || text.equals(InputFile.STANDARD)
                ? read(Objects.requireNonNullElse(file, InputFile.STANDARD), terminal)
                : new OshCall.Text("<script>", text.replace("\r\n", "\n"));
        Map<String, String> variables = new HashMap<>(context.environment());
        variables.keySet().removeIf(variable -> !variable.startsWith("APT_"));
        String configuration = Objects.requireNonNullElse(variables.remove(CONFIG_FILE), "");
        if (!configuration.isBlank() && !Files.exists(Path.of(configuration))) {
            throw ApiException.badInput(CONFIG_FILE + ": there is no file " + configuration);
        }
        return new OshCall(
                script,
                Path.of("").toAbsolutePath().toString(),
                parameters(terminal),
                variables,
                configuration.isBlank() ? Optional.empty() : Optional.of(read(configuration, terminal)));
    }

    private Map<String, String> parameters(Terminal terminal) throws IOException {
        Map<String, String> values = new HashMap<>();
        for (String each : parameterFiles) {
            OshCall.Text lines = read(each, terminal);
            values.putAll(JobParameters.parse(lines.word()));
        }
        for (String assignment : assignments) {
            var value = JobParameters.assignment(assignment)
                    .orElseThrow(() -> ApiException.badInput("--param takes NAME=VALUE, not '" + assignment + "'"));
            values.put(value.getKey(), value.getValue());
        }
        return values;
    }

    private static OshCall.Text read(String name, Terminal terminal) throws IOException {
        var input = new InputFile(name, terminal);
        try (InputStream in = input.open()) {
            byte[] bytes = in.readNBytes(Script.LONGEST + 1);
            if (bytes.length > Script.LONGEST) {
                throw ApiException.badInput(input.displayName() + " is longer than " + Script.LONGEST + " bytes");
            }
            return new OshCall.Text(input.displayName(), SavedText.decode(bytes, CodePage.LATIN_1));
        }
    }
}
