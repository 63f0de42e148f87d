package dev.jobplex.cli;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.PlanInfo;
import dev.jobplex.member.api.PlanRequest;
import dev.jobplex.member.api.PlanService.Grouped;
import dev.jobplex.member.api.Submission;
import dev.jobplex.plan.Finding.Severity;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show what jobs would read, write and wait for. Nothing is run.",
            "Exits 1 if a finding is an error."
        })
final class PlanCommand implements Verb {
    private static final String USUAL_GROUP = "PLAN";
    private static final int USUAL_MAX_RC = 4;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A file of jobs, a folder of such files in the order of their names, or - for standard input.")
    List<String> names = new ArrayList<>();

    @Option(names = "--initiators", paramLabel = "N", description = "Forecast for this many (default: the site's).")
    @Nullable
    Integer initiators;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Give a JCL symbol a value.")
    List<String> symbols = new ArrayList<>();

    @Option(
            names = "--only-dds",
            paramLabel = "PGM",
            split = ",",
            description =
                    "Programs that use nothing but their DDs, and so are no barriers; * means all but the built-in ones.")
    List<String> onlyDds = new ArrayList<>();

    @Mixin
    JsonOption json;

    @Option(names = "--html", paramLabel = "FILE", description = "Write the plan as a page; - is standard output.")
    @Nullable
    String html;

    @Option(
            names = "--group",
            paramLabel = "NAME",
            arity = "0..1",
            fallbackValue = USUAL_GROUP,
            preprocessor = NameUnlessFile.class,
            description = "Print the job group, by default named PLAN, that keeps the results of running the jobs one"
                    + " by one, followed by the jobs.")
    @Nullable
    String group;

    @Option(names = "--stop-on-error", description = "With --group: start no more jobs once one has failed.")
    boolean stopsOnError;

    @Option(
            names = "--max-rc",
            paramLabel = "N",
            description = "With --stop-on-error: the highest code that is no failure (default: 4).")
    @Nullable
    Integer maxRc;

    /** In {@code --group jobs}, a file or folder of that name is meant if there is one. */
    static final class NameUnlessFile implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            if (!"=".equals(info.get("separator")) && !args.isEmpty()) {
                String next = args.peek();
                if (next.equals(InputFile.STANDARD) || next.matches(".*[./].*") || Files.exists(Path.of(next))) {
                    args.push(USUAL_GROUP);
                }
            }
            return false;
        }
    }

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        validate();
        List<PlanRequest.File> files = PlanFiles.read(names, context.terminal());
        try (Session session = Session.forDatasets(context)) {
            int code = group == null ? show(plan(files, session, context), context) : group(files, session, context);
            context.terminal().flush();
            return code;
        }
    }

    private void validate() {
        Submission.symbolsOf(symbols);
        if (json.wanted && html != null) {
            throw ApiException.badInput("give --json or --html, not both");
        }
        if (initiators != null && initiators < 1) {
            throw ApiException.badInput("--initiators must be at least 1");
        }
        if (stopsOnError && group == null) {
            throw ApiException.badInput("--stop-on-error needs --group");
        }
        if (maxRc != null && !stopsOnError) {
            throw ApiException.badInput("--max-rc needs --stop-on-error");
        }
        if (group != null && InputFile.STANDARD.equals(html)) {
            throw ApiException.badInput("the group goes to standard output, so --html needs a file");
        }
    }

    private PlanInfo plan(List<PlanRequest.File> files, Session session, Context context)
            throws IOException, InterruptedException {
        return ask(Request.of("POST", "plan").with("initiators", initiators), files, PlanInfo.class, session, context);
    }

    private int show(PlanInfo plan, Context context) throws IOException {
        Terminal terminal = context.terminal();
        if (json.wanted) {
            terminal.printJson(plan);
        } else if (html != null) {
            draw(plan, html, terminal);
        } else {
            terminal.println(new PlanText(plan).toString());
            terminal.flush();
            ScheduleSymbolsCommand.recommend(plan.findings().stream().map(PlanText::finding), terminal);
        }
        return plan.findings().stream().anyMatch(finding -> finding.severity() == Severity.ERROR)
                ? Exit.FAILED
                : Exit.SUCCESS;
    }

    private static void draw(PlanInfo plan, String file, Terminal terminal) throws IOException {
        String page = PlanPicture.html(plan);
        if (file.equals(InputFile.STANDARD)) {
            terminal.println(page);
        } else {
            Files.writeString(Path.of(file), page);
            terminal.note("Wrote " + file + ": " + PlanText.countFindings(plan) + ".");
        }
    }

    private int group(List<PlanRequest.File> files, Session session, Context context)
            throws IOException, InterruptedException {
        Terminal terminal = context.terminal();
        Request request = Request.of("POST", "plan", "group")
                .with("name", group)
                .with("max-rc", stopsOnError ? Objects.requireNonNullElse(maxRc, USUAL_MAX_RC) : null);
        Grouped grouped = ask(request, files, Grouped.class, session, context);
        String jcl = grouped.jcl();
        grouped.findings().forEach(finding -> terminal.note(PlanText.finding(finding)));
        if (jcl == null) {
            terminal.note("jobplex: no group was written");
        } else {
            var file = new PlanRequest.File(grouped.name(), ByteBuffer.wrap(jcl.getBytes(StandardCharsets.UTF_8)));
            PlanInfo plan = plan(List.of(file), session, context);
            if (html != null) {
                draw(plan, html, terminal);
            }
            terminal.note(PlanText.ofGroup(grouped, plan));
            if (!symbols.isEmpty()) {
                terminal.note("Submit it with the same --set options.");
            }
        }
        if (json.wanted) {
            terminal.printJson(grouped);
        } else if (jcl != null) {
            terminal.out().write(jcl.getBytes(StandardCharsets.UTF_8));
        }
        return jcl == null ? Exit.FAILED : Exit.SUCCESS;
    }

    private <T> T ask(Request bare, List<PlanRequest.File> files, Class<T> reply, Session session, Context context)
            throws IOException, InterruptedException {
        Request request = bare.twiceIsHarmless()
                .with("owner", Submitter.owner(context))
                .withEach("set", symbols)
                .withEach("only-dds", onlyDds);
        return session.send(request, files, reply);
    }
}
