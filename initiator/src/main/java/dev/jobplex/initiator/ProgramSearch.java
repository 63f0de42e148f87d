package dev.jobplex.initiator;

import dev.jobplex.initiator.Touch.Subject;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.plan.Footprint.Kind;
import dev.jobplex.programs.Preview;
import dev.jobplex.programs.Program;
import dev.jobplex.programs.Programs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds what {@link ProgramFinder} will, if the list does not change that first. A list is taken not to put the name
 * of a built-in program or stand-in into a library unless a DD names that member.
 */
final class ProgramSearch {
    private final SurveyScope list;
    private final List<DdTarget> libraries;
    private final Consumer<Subject> linkListReads;

    /** @param libraries STEPLIB, or else JOBLIB */
    ProgramSearch(SurveyScope list, @Nullable DdStatement libraries, Consumer<Subject> linkListReads) {
        this.list = list;
        this.libraries = libraries == null
                ? List.of()
                : libraries.entries().stream().map(DdEntry::target).toList();
        this.linkListReads = linkListReads;
    }

    Optional<Program> find(String name, @Nullable String first) throws IOException {
        Programs programs = list.services().programs();
        Optional<Program> supplied = Optional.ofNullable(
                        list.services().rules().site().standIns().get(name))
                .map(standIn -> programs.standIn(standIn, line -> {}))
                .or(() -> programs.builtIn(name));
        List<DdTarget> order = new ArrayList<>(libraries);
        if (first != null) {
            order.add(0, new DdTarget.Permanent(first, null, null));
        }
        for (DdTarget library : order) {
            Optional<Program> found = supplied.isEmpty() ? in(library, name) : shadowing(library, name);
            if (found.isPresent()) {
                return found;
            }
        }
        return supplied.isPresent() ? supplied : inLinkList(name);
    }

    Optional<Program> in(DdTarget library, String name) throws Preview.Unknown {
        if (library instanceof DdTarget.Temporary) {
            throw new Preview.Unknown(name + " may come from a temporary library");
        }
        return library instanceof DdTarget.Permanent target
                ? list.catalog().program(unchanged(member(target, name), name), false)
                : Optional.empty();
    }

    private Optional<Program> shadowing(DdTarget library, String name) throws Preview.Unknown {
        if (!(library instanceof DdTarget.Permanent target)) {
            return Optional.empty();
        }
        Subject member = member(target, name);
        if (list.changes().isNamed(member)) {
            unchanged(member, name);
        }
        return list.catalog().mayRead(target.name()) ? list.catalog().program(member, false) : Optional.empty();
    }

    private static Subject member(DdTarget.Permanent library, String name) {
        return new Subject(Kind.DATASET, library.name(), name, library.generation());
    }

    private Optional<Program> inLinkList(String name) throws IOException {
        for (Library library : list.services().rules().linkList()) {
            Subject place = Subject.sought(library, name);
            linkListReads.accept(place);
            unchanged(place, name);
            Optional<Program> found = library instanceof Library.Folder folder
                    ? MemberFiles.find(folder.path(), name).map(list.services().programs()::executable)
                    : list.catalog().program(place, true);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private Subject unchanged(Subject place, String name) throws Preview.Unknown {
        Optional<EarlierChanges.Cause> cause = list.changes().to(place);
        if (cause.isPresent()) {
            throw new Preview.Unknown(name + " may be put into " + place.name() + " by "
                    + cause.get().jobName());
        }
        return place;
    }
}
