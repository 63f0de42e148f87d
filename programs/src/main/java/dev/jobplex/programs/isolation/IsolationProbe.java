package dev.jobplex.programs.isolation;

import dev.jobplex.programs.Abend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Tries what a user's step would need, without making a sandbox. */
public final class IsolationProbe {
    private IsolationProbe() {}

    /** Only root can run steps as another Unix user. */
    public static boolean isPossible() {
        return Account.isMemberRoot();
    }

    /** Why such a step would abend; empty if it would not. */
    public static List<String> faults(Isolation isolation) throws IOException {
        List<String> faults = new ArrayList<>();
        try {
            SandboxFolders.requireFit(isolation.folder());
        } catch (Abend unfit) {
            faults.add(String.valueOf(unfit.getMessage()));
        }
        for (String user : Stream.of(isolation.users(), isolation.owner())
                .filter(Objects::nonNull)
                .toList()) {
            try {
                UnixUsers.find(user.equals(Isolation.PER_USER) ? UnixUsers.uidFor("DOCTOR") : user);
            } catch (UnfitAccount unfit) {
                faults.add("no step can run as " + user + ": " + unfit.getMessage());
            }
        }
        return faults;
    }
}
