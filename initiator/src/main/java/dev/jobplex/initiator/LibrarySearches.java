package dev.jobplex.initiator;

import dev.jobplex.initiator.Touch.Subject;
import dev.jobplex.jcl.Libraries;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.spool.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Notes where one conversion looks for procedures and INCLUDE groups, also in vain. */
final class LibrarySearches implements Libraries {
    private final List<Library> proclibs;
    private final List<Touch> touches = new ArrayList<>();
    private Libraries watched = Libraries.NONE;

    LibrarySearches(List<Library> proclibs) {
        this.proclibs = proclibs;
    }

    Identity watch(Identity identity) {
        watched = identity.libraries();
        return new Identity(identity.owner(), identity.runsAs(), identity.operates(), this, identity.refusal());
    }

    List<Touch> touches() {
        return touches;
    }

    @Override
    public boolean exists(String library) {
        boolean exists = watched.exists(library);
        note(Subject.dataset(library, null), Access.REFER, "JCLLIB");
        return exists;
    }

    @Override
    public Optional<String> refusal(String library) {
        return watched.refusal(library);
    }

    @Override
    public Optional<Member> member(String library, String name) {
        note(Subject.dataset(library, name), Access.READ, "JCLLIB");
        return watched.member(library, name);
    }

    @Override
    public Optional<Member> systemMember(String name) {
        Optional<Member> found = watched.systemMember(name);
        for (Library library : proclibs) {
            Subject place = Subject.sought(library, name);
            note(place, Access.READ, "PROCLIB");
            if (found.filter(member -> member.displayName().equals(place.name() + "(" + name + ")")
                            || member.displayName().startsWith(place.name() + "/"))
                    .isPresent()) {
                break;
            }
        }
        return found;
    }

    private void note(Subject subject, Access access, String via) {
        touches.add(new Touch(subject, access, false, "", via));
    }
}
