package dev.jobplex.cli;

import dev.jobplex.initiator.Library;
import dev.jobplex.initiator.MemberFiles;
import dev.jobplex.jcl.Deck;
import dev.jobplex.member.SitePrograms;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.DatasetInfo;
import dev.jobplex.programs.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for programs where a run would, and then for their source. */
final class ProgramSearch {
    /** What the COBOL run time supplies to a CALL. */
    private static final Pattern SERVICE = Pattern.compile("CEE.*|ILBO.*|CBL_.*|C\\$.*");

    private final Set<String> builtIn = Programs.builtInNames();
    private final SitePrograms site;
    private final @Nullable Connection catalog;
    private final SourceTree tree;
    private final Map<String, String> linkingJobs;
    private final Map<String, Set<String>> membersByLibrary = new HashMap<>();
    private final Map<Path, CobolOutline> outlines = new HashMap<>();
    private final CopybookFolders copybooks = new CopybookFolders(List.of());
    private @Nullable Map<String, Path> byProgramId;

    /**
     * Where one step looks.
     *
     * @param libraries of STEPLIB, or else JOBLIB
     * @param built the members that earlier steps of the job write
     */
    record Scope(Path job, List<String> libraries, Set<String> built) {}

    /** @param linkingJobs by the name of a member, a job that writes it to SYSLMOD */
    ProgramSearch(SitePrograms site, @Nullable Connection catalog, SourceTree tree, Map<String, String> linkingJobs)
            throws IOException {
        this.site = site;
        this.catalog = catalog;
        this.tree = tree;
        this.linkingJobs = linkingJobs;
    }

    /** Whether the built-in program of this name is the one that would run. */
    boolean runsBuiltIn(String name, Scope scope) {
        return builtIn.contains(name) && !site.standIns().contains(name) && !isInLibraries(name, scope);
    }

    boolean hasStandIn(String name) {
        return site.standIns().contains(name);
    }

    /** What a program lacks, and those that it calls. */
    Set<Need> needsOf(String program, Scope scope) throws IOException {
        Set<Need> needs = new LinkedHashSet<>();
        Set<String> seen = new HashSet<>(Set.of(program));
        Deque<String> waiting = new ArrayDeque<>(seen);
        for (String name = waiting.poll(); name != null; name = waiting.poll()) {
            if (builtIn.contains(name) || site.standIns().contains(name)) {
                continue;
            }
            boolean present = scope.built().contains(name) || isInLibraries(name, scope) || isInLinkList(name);
            Optional<Path> source = cobolSource(name, scope.job(), !present);
            if (!present) {
                needs.add(source.isPresent() ? compiling(name, source.get()) : missing(name, scope.job()));
            }
            CobolOutline outline = source.map(this::outline).orElse(null);
            if (outline != null && outline.translators().isEmpty()) {
                outline.called().stream()
                        .filter(called -> !SERVICE.matcher(called).matches() && seen.add(called))
                        .forEach(waiting::add);
            }
        }
        return needs;
    }

    private Need compiling(String name, Path source) {
        Set<String> translators = outline(source).translators();
        return translators.isEmpty()
                ? new Need(Need.Kind.NEEDS_COMPILING, name, source.toString())
                : new Need(
                        Need.Kind.MISSING_PROGRAM,
                        name,
                        source + " has EXEC " + String.join(" and EXEC ", translators) + ", which cannot be compiled");
    }

    private Need missing(String name, Path job) {
        Optional<Path> foreign = tree.find(name, job, SourceKind.ASSEMBLER, SourceKind.PLI);
        if (foreign.isPresent()) {
            String language = tree.kindOf(foreign.get()) == SourceKind.PLI ? "PL/I" : "assembler";
            return new Need(Need.Kind.MISSING_PROGRAM, name, foreign.get() + " is " + language);
        }
        String linker = linkingJobs.get(name);
        return linker == null
                ? new Need(Need.Kind.MISSING_PROGRAM, name, "")
                : new Need(Need.Kind.NEEDS_JOB, name, "job " + linker + " builds it");
    }

    /** Searching by PROGRAM-ID reads every source, so it is done only for a program that is found nowhere else. */
    private Optional<Path> cobolSource(String name, Path job, boolean thorough) {
        Optional<Path> named = tree.find(name, job, SourceKind.COBOL)
                .filter(file -> !outline(file).defined().isEmpty());
        if (named.isPresent() || !thorough) {
            return named;
        }
        if (byProgramId == null) {
            Map<String, Path> index = new HashMap<>();
            tree.all(SourceKind.COBOL)
                    .forEach(file -> outline(file).defined().forEach(id -> index.putIfAbsent(id, file)));
            byProgramId = index;
        }
        return Optional.ofNullable(byProgramId.get(name));
    }

    private CobolOutline outline(Path source) {
        return outlines.computeIfAbsent(source, file -> CobolOutline.of(withCopybooks(file)));
    }

    /** What cannot be read is left for the compiler to report. */
    private List<String> withCopybooks(Path file) {
        var source = new CobolSource(file, SourceKind.read(file, Deck.MAX_BYTES));
        List<String> lines = new ArrayList<>(source.lines());
        try {
            copybooks.neededBy(source).values().forEach(copybook -> lines.addAll(copybook.lines()));
            return lines;
        } catch (IOException e) {
            return source.lines();
        }
    }

    private boolean isInLibraries(String name, Scope scope) {
        return scope.libraries().stream().anyMatch(library -> holds(library, name));
    }

    private boolean isInLinkList(String name) throws IOException {
        for (Library library : site.linkList()) {
            boolean found = library instanceof Library.Folder folder
                    ? name.matches("[\\w@#$-]+")
                            && MemberFiles.find(folder.path(), name).isPresent()
                    : holds(((Library.Cataloged) library).name(), name);
            if (found) {
                return true;
            }
        }
        return false;
    }

    /** False also if there is no member to ask. */
    boolean holds(String library, String member) {
        return membersByLibrary.computeIfAbsent(library, this::members).contains(member);
    }

    private Set<String> members(String library) {
        if (catalog == null) {
            return Set.of();
        }
        try {
            return Arrays.stream(
                            catalog.call(Request.of("GET", "datasets", library, "members"), DatasetInfo.Member[].class))
                    .map(DatasetInfo.Member::name)
                    .collect(Collectors.toSet());
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.NOT_FOUND && e.kind() != ApiException.Kind.BAD_INPUT) {
                throw e;
            }
            return Set.of();
        }
    }
}
