package dev.jobplex.member.http;

import dev.jobplex.access.Ability;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.PlanRequest;
import dev.jobplex.member.api.Submission;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** /plan. */
final class PlanRoutes {
    /** Base64 takes a third more, and the names of the files some. */
    private static final long LARGEST_BODY = PlanRequest.MOST_BYTES * 3L / 2;

    private static final int MOST_INITIATORS = 100_000;
    private static final int HIGHEST_CODE = 4095;

    List<Route> routes() {
        return List.of(
                Route.query("plan", Ability.SUBMIT, this::plan, "owner", "set", "only-dds", "initiators"),
                Route.query("plan/group", Ability.SUBMIT, this::group, "owner", "set", "only-dds", "name", "max-rc"));
    }

    private void plan(Call call) throws IOException {
        Integer initiators = call.target().integer("initiators", 1, MOST_INITIATORS);
        call.reply(call.desk().plans().plan(request(call), initiators));
    }

    private void group(Call call) throws IOException {
        String name = Submission.requireName(
                Objects.requireNonNullElse(call.target().upper("name"), "PLAN"), "a job group's name");
        Integer maxRc = call.target().integer("max-rc", 0, HIGHEST_CODE);
        call.reply(call.desk().plans().group(request(call), name, maxRc));
    }

    private static PlanRequest request(Call call) throws IOException {
        Target target = call.target();
        String owner = Objects.requireNonNullElse(target.upper("owner"), Submission.ownerFor(call.caller()));
        Set<String> onlyDds = target.all("only-dds").stream()
                .map(program -> program.equals("*")
                        ? program
                        : Submission.requireName(program.toUpperCase(Locale.ROOT), "a program's name"))
                .collect(Collectors.toSet());
        return new PlanRequest(
                files(call),
                Submission.requireName(owner, "a user id"),
                Submission.symbolsOf(target.all("set")),
                onlyDds);
    }

    private static List<PlanRequest.File> files(Call call) throws IOException {
        String expected = "a JSON array of files, each with a name and a content in base64";
        List<PlanRequest.File> files = Arrays.asList(call.json(PlanRequest.File[].class, LARGEST_BODY, expected));
        if (files.isEmpty()
                || files.stream().anyMatch(file -> file == null || file.name() == null || file.content() == null)) {
            throw ApiException.badInput("the body must be " + expected);
        }
        if (files.stream().mapToLong(file -> file.content().remaining()).sum() > PlanRequest.MOST_BYTES) {
            throw PlanRequest.tooLarge();
        }
        return files;
    }
}
