package dev.jobplex.member.doctor;

import dev.jobplex.member.ClusterSettings;
import dev.jobplex.member.Home;
import dev.jobplex.member.Preflight;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.doctor.Verdict.Check;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks an installation and a home folder. It writes no file, and contacts only the home's own members and the servers
 * that its settings name. A check that fails does not keep others from running, unless they depend on it.
 */
public final class Doctor {
    private final Home home;
    private final Clock clock;
    private final MemberChecks members;
    private final List<Verdict> verdicts = new ArrayList<>();

    /** Asks a running member about itself. */
    public interface Caller {
        MemberInfo ask(Home member, Home.Address address) throws IOException;
    }

    private interface Examination {
        List<Verdict> run() throws IOException;
    }

    private Doctor(Home home, Clock clock, Caller caller) {
        this.home = home;
        this.clock = clock;
        this.members = new MemberChecks(caller);
    }

    public static List<Verdict> examine(Home home, Clock clock, Caller caller) {
        var doctor = new Doctor(home, clock, caller);
        if (doctor.passes(Check.JAVA, RuntimeChecks::java)) {
            doctor.passes(Check.CLASS_DATA, RuntimeChecks::classData);
            if (doctor.passes(Check.HOME, () -> HomeChecks.of(home))) {
                doctor.passes(Check.DISK, () -> DiskChecks.ofHome(home));
                doctor.examineSite();
            }
        }
        return List.copyOf(doctor.verdicts);
    }

    private void examineSite() {
        Preflight needs = preflight();
        passes(Check.MEMBER, () -> members.of(home));
        if (needs == null) {
            return;
        }
        passes(Check.PORT, () -> MemberChecks.ports(home));
        passes(Check.CERTIFICATES, () -> CertificateChecks.of(needs.tls(), clock.instant()));
        ClusterSettings cluster = needs.cluster();
        if (cluster != null) {
            passes(Check.DISK, () -> DiskChecks.ofSharedData(cluster.data(), home));
            passes(Check.POSTGRESQL, () -> ServerChecks.of(home, cluster, clock));
        }
        passes(Check.OPEN_FILES, () -> RuntimeChecks.openFiles(MemberChecks.running(home)));
        passes(Check.MEMORY, () -> RuntimeChecks.memory(needs.site()));
        passes(Check.COBOL, () -> ProgramChecks.compilers(needs.site().cobol()));
        passes(Check.ISOLATION, () -> ProgramChecks.isolation(needs.site().isolation()));
    }

    private @Nullable Preflight preflight() {
        Path file = home.settingsFile();
        try {
            Preflight needs = Preflight.of(home);
            verdicts.add(
                    Check.SETTINGS.ok(Files.exists(file) ? file.toString() : "the defaults, as there is no " + file));
            return needs;
        } catch (ApiException | IOException e) {
            verdicts.add(Check.SETTINGS.error(
                    describe(e), "correct that, and run this again for the checks that need the settings"));
            return null;
        }
    }

    private boolean passes(Check check, Examination examination) {
        List<Verdict> found;
        try {
            found = examination.run();
        } catch (ApiException | IOException | UncheckedIOException e) {
            found = List.of(check.error(describe(e), "correct that, and run this again"));
        }
        verdicts.addAll(found);
        return found.stream().noneMatch(verdict -> verdict.severity() == Verdict.Severity.ERROR);
    }

    private static String describe(Exception failure) {
        return failure.getMessage() + (failure instanceof AccessDeniedException ? ": permission denied" : "");
    }
}
