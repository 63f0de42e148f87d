package dev.jobplex.cli;

import dev.jobplex.jcl.Libraries;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** One job's procedures and INCLUDE groups: the site's, and else those that the application brings. */
final class TreeLibraries implements Libraries {
    private final ProcedureLibraries site;
    private final boolean catalogAnswers;
    private final SourceTree tree;
    private final Path job;
    private final Set<Path> used = new LinkedHashSet<>();

    TreeLibraries(ProcedureLibraries site, boolean catalogAnswers, SourceTree tree, Path job) {
        this.site = site;
        this.catalogAnswers = catalogAnswers;
        this.tree = tree;
        this.job = job;
    }

    /** The application's own files that were read. */
    Set<Path> used() {
        return used;
    }

    /** A library that is not cataloged yet may be one of the application's folders. */
    @Override
    public boolean exists(String library) {
        return !catalogAnswers
                || site.exists(library)
                || !tree.all(SourceKind.PROCEDURE).isEmpty()
                || !tree.all(SourceKind.STATEMENTS).isEmpty();
    }

    @Override
    public Optional<Member> member(String library, String name) {
        Optional<Member> cataloged = catalogAnswers ? site.member(library, name) : Optional.empty();
        return cataloged.or(() -> tree.findIn(library, name, SourceKind.PROCEDURE, SourceKind.STATEMENTS)
                .map(this::use));
    }

    /** The application's own copy of a shipped procedure is the one that its jobs were written for. */
    @Override
    public Optional<Member> systemMember(String name) {
        return site.siteMember(name)
                .or(() -> tree.find(name, job, SourceKind.PROCEDURE, SourceKind.STATEMENTS)
                        .map(this::use))
                .or(() -> site.systemMember(name));
    }

    private Member use(Path file) {
        used.add(file);
        return tree.member(file);
    }
}
