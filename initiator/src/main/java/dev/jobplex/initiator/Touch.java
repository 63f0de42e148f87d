package dev.jobplex.initiator;

import dev.jobplex.catalog.Generations;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.plan.Footprint.Kind;
import dev.jobplex.plan.Footprint.Use;
import org.jspecify.annotations.Nullable;

/** A use whose whole is not settled yet. */
record Touch(Subject subject, Access access, boolean needed, String step, String via) {
    /** @param name a data set's name, a pattern of such names, or a path */
    record Subject(
            Kind kind,
            String name,
            @Nullable String member,
            @Nullable Integer generation) {
        static Subject dataset(String name, @Nullable String member) {
            return new Subject(Kind.DATASET, name, member, null);
        }

        static Subject of(DdTarget.Permanent target) {
            return new Subject(Kind.DATASET, target.name(), target.member(), target.generation());
        }

        /** What a search of the library for a member reads. */
        static Subject sought(Library library, String member) {
            return library instanceof Library.Folder folder
                    ? file(folder.path().toString())
                    : dataset(((Library.Cataloged) library).name(), member);
        }

        static Subject file(String path) {
            return new Subject(Kind.FILE, path, null, null);
        }

        boolean isPattern() {
            return kind == Kind.DATASET && (name.contains("*") || name.contains("%"));
        }

        boolean isGeneration() {
            return generation != null || Generations.baseOf(name).isPresent();
        }
    }

    String name() {
        return subject.name();
    }

    Touch as(Access other, boolean isNeeded) {
        return new Touch(subject, other, isNeeded, step, via);
    }

    Touch on(Subject other) {
        return new Touch(other, access, needed, step, via);
    }

    Use use(String whole) {
        String name = subject.kind() == Kind.FILE ? HostPaths.normalized(name()) : name();
        return new Use(subject.kind(), name, whole, subject.member(), subject.generation(), access, needed, step, via);
    }
}
