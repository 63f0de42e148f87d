package dev.jobplex.cli;

import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.jcl.Libraries;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.jcl.model.Executable;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.Step;
import dev.jobplex.programs.ControlStatements;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what one job lacks. Every step counts, whether or not its conditions would let it run. */
final class JobNeeds {
    private static final String UNSUPPORTED_JCL = "JPXC004I";
    private static final Map<String, Need.Kind> NOT_FOUND = Map.of(
            "IEFC612I", Need.Kind.MISSING_PROCEDURE,
            "IEFC017I", Need.Kind.MISSING_INCLUDE,
            "IEFC003I", Need.Kind.MISSING_LIBRARY);
    private static final Pattern WHAT_WAS_NOT_FOUND = Pattern.compile("(\\S+) was not found");
    private static final Pattern REFUSED_COMMAND = Pattern.compile("THE (\\S+) COMMAND");
    private static final Set<String> READ_ONLY = Set.of("STEPLIB", "SYSLIB", "SYSIN", "SYSLIN", "SYSUT1");

    private final CheckedJob checked;
    private final ProgramSearch programs;
    private final SourceTree tree;
    private final Libraries cataloged;
    private final Set<Need> needs = new LinkedHashSet<>();

    /** What the steps so far may have written. */
    private final Set<Place> written = new HashSet<>();

    /** A data set, whose name starts with ampersands if it is temporary, or a member of one. */
    private record Place(String dataset, @Nullable String member) {
        static Stream<Place> of(DdTarget target) {
            if (target instanceof DdTarget.Permanent named) {
                return Stream.of(new Place(named.name(), named.member()));
            }
            return target instanceof DdTarget.Temporary temporary
                    ? Stream.of(new Place("&&" + temporary.name(), temporary.member()))
                    : Stream.empty();
        }

        static Stream<Place> of(Optional<DdStatement> dd) {
            return dd.stream().flatMap(all -> all.entries().stream()).flatMap(entry -> of(entry.target()));
        }
    }

    private JobNeeds(CheckedJob checked, ProgramSearch programs, SourceTree tree, Libraries cataloged) {
        this.checked = checked;
        this.programs = programs;
        this.tree = tree;
        this.cataloged = cataloged;
    }

    static Set<Need> of(CheckedJob checked, ProgramSearch programs, SourceTree tree, Libraries cataloged)
            throws IOException {
        var finder = new JobNeeds(checked, programs, tree, cataloged);
        checked.errors().forEach(error -> finder.needs.add(needOf(error)));
        checked.members().forEach(finder::toImport);
        Job job = checked.job();
        for (String program : checked.listedPrograms()) {
            finder.needs.addAll(
                    programs.needsOf(program, new ProgramSearch.Scope(checked.file(), List.of(), Set.of())));
        }
        for (Step step : job == null ? List.<Step>of() : job.steps()) {
            finder.examine(step, job == null ? null : job.joblib());
        }
        return finder.needs;
    }

    /** By the name of a member, a job that links it into a cataloged library. */
    static Map<String, String> linkingJobs(List<CheckedJob> jobs) {
        Map<String, String> linkers = new HashMap<>();
        for (CheckedJob checked : jobs) {
            Stream.ofNullable(checked.job())
                    .flatMap(job -> job.steps().stream())
                    .flatMap(step -> Place.of(step.dd("SYSLMOD")))
                    .filter(place -> !place.dataset().startsWith("&&"))
                    .flatMap(place -> Stream.ofNullable(place.member()))
                    .forEach(
                            member -> linkers.putIfAbsent(member, checked.name().jobname()));
        }
        return linkers;
    }

    private static Need needOf(Diagnostic error) {
        Need.Kind kind = NOT_FOUND.get(error.id());
        Matcher name = WHAT_WAS_NOT_FOUND.matcher(error.message());
        if (kind != null && name.find()) {
            return new Need(kind, name.group(1), "");
        }
        return error.id().equals(UNSUPPORTED_JCL)
                ? new Need(Need.Kind.UNSUPPORTED, "JCL", error.message())
                : new Need(Need.Kind.JCL_ERROR, error.id(), error.message());
    }

    private void examine(Step step, @Nullable DdStatement joblib) throws IOException {
        List<String> libraries = Place.of(step.dd("STEPLIB").or(() -> Optional.ofNullable(joblib)))
                .map(Place::dataset)
                .toList();
        String program = step.program().name();
        if (step.program() instanceof Executable.InLibrary reference) {
            require(program, Place.of(reference.library()).map(Place::dataset).toList());
        } else if (programs.runsBuiltIn(program, scope(program, libraries))) {
            examineStatements(step, libraries);
        } else {
            require(program, libraries);
        }
        for (DdStatement dd : step.dds()) {
            for (DdEntry entry : READ_ONLY.contains(dd.name()) ? List.<DdEntry>of() : dd.entries()) {
                boolean writes = entry.disp().status() != Disp.Status.SHR || isNamedAsOutput(dd.name());
                Place.of(entry.target()).filter(place -> writes).forEach(written::add);
            }
        }
    }

    private static boolean isNamedAsOutput(String ddname) {
        return ddname.equals("SYSLMOD") || ddname.equals("SYSUT2") || ddname.contains("OUT");
    }

    private void examineStatements(Step step, List<String> libraries) throws IOException {
        String program = step.program().name();
        var findings = ControlStatements.examine(program, step.parm(), ddname -> cards(step, ddname));
        for (String refusal : findings.refusals()) {
            Matcher command = REFUSED_COMMAND.matcher(refusal);
            if (!(program.startsWith("IKJ") && command.lookingAt() && programs.hasStandIn(command.group(1)))) {
                needs.add(new Need(Need.Kind.UNSUPPORTED, program, refusal));
            }
        }
        for (ControlStatements.Call call : findings.calls()) {
            List<String> searched = call.library() == null ? libraries : List.of(call.library());
            require(call.program(), searched);
        }
        for (String exec : findings.execs()) {
            boolean present = Stream.of("SYSEXEC", "SYSPROC")
                    .flatMap(ddname -> Place.of(step.dd(ddname)))
                    .anyMatch(place -> isWritten(place.dataset(), exec) || isCataloged(place.dataset(), exec));
            if (!present) {
                tree.find(exec, checked.file(), SourceKind.CARDS)
                        .ifPresentOrElse(this::toImport, () -> needs.add(new Need(Need.Kind.MISSING_EXEC, exec, "")));
            }
        }
    }

    private void require(String program, List<String> libraries) throws IOException {
        needs.addAll(programs.needsOf(program, scope(program, libraries)));
    }

    private ProgramSearch.Scope scope(String program, List<String> libraries) {
        Set<String> built = new HashSet<>();
        written.stream()
                .filter(place -> libraries.contains(place.dataset()))
                .forEach(place -> built.add(place.member() == null ? program : place.member()));
        return new ProgramSearch.Scope(
                checked.file(),
                libraries.stream().filter(name -> !name.startsWith("&&")).toList(),
                built);
    }

    private boolean isWritten(String library, String member) {
        return written.contains(new Place(library, member)) || written.contains(new Place(library, null));
    }

    private boolean isCataloged(String library, String member) {
        return !library.startsWith("&&") && programs.holds(library, member);
    }

    /** A DD's records, if all are known before the run. An absent DD has none. */
    private Optional<List<String>> cards(Step step, String ddname) {
        List<String> cards = new ArrayList<>();
        for (DdEntry entry : step.dd(ddname).map(DdStatement::entries).orElse(List.of())) {
            if (entry.target() instanceof DdTarget.Dummy) {
                break;
            }
            Optional<List<String>> part = entry.target() instanceof DdTarget.InStream data
                    ? Optional.of(data.records())
                    : Place.of(entry.target()).findFirst().flatMap(this::member);
            if (part.isEmpty()) {
                return Optional.empty();
            }
            cards.addAll(part.get());
        }
        return Optional.of(cards);
    }

    private Optional<List<String>> member(Place place) {
        String member = place.member();
        if (member == null || isWritten(place.dataset(), member)) {
            return Optional.empty();
        }
        if (isCataloged(place.dataset(), member)) {
            return cataloged.member(place.dataset(), member).map(Libraries.Member::cards);
        }
        Optional<Path> file = tree.findIn(place.dataset(), member, SourceKind.CARDS)
                .or(() -> tree.find(member, checked.file(), SourceKind.CARDS));
        file.ifPresent(this::toImport);
        return file.map(found -> tree.member(found).cards());
    }

    private void toImport(Path file) {
        needs.add(new Need(Need.Kind.NEEDS_IMPORTING, FileNames.stem(file), file.toString()));
    }
}
