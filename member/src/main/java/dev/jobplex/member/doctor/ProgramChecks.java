package dev.jobplex.member.doctor;

import dev.jobplex.member.doctor.Verdict.Check;
import dev.jobplex.programs.CobolSettings;
import dev.jobplex.programs.isolation.Isolation;
import dev.jobplex.programs.isolation.IsolationProbe;
import dev.jobplex.programs.process.Tools;
import dev.jobplex.programs.tso.Regina;
import java.io.IOException;
import java.util.List;

/** Checks the machine's programs that only some jobs need, looking for them as a step would. */
final class ProgramChecks {
    private ProgramChecks() {}

    static List<Verdict> compilers(CobolSettings cobol) {
        return List.of(
                Tools.locate(cobol.compiler())
                        .map(cobc -> Check.COBOL.ok(cobc.toString()))
                        .orElseGet(() -> noCobol(cobol)),
                Regina.config()
                        .map(config -> Check.REXX.ok(config.toString()))
                        .orElseGet(() ->
                                Check.REXX.note("without Regina's library no REXX runs", "apt install libregina3-dev")),
                Regina.cCompiler()
                        .map(compiler -> Check.C_COMPILER.ok(compiler.toString()))
                        .orElseGet(() -> Check.C_COMPILER.note(
                                "there is none, and COBOL and REXX need one", "apt install gcc")));
    }

    private static Verdict noCobol(CobolSettings cobol) {
        return cobol.compiler().equals(CobolSettings.DEFAULT.compiler())
                ? Check.COBOL.note("without GnuCOBOL 3.1 or 3.2 no COBOL runs", "apt install gnucobol3")
                : Check.COBOL.error(
                        "there is no program " + cobol.compiler(),
                        "name GnuCOBOL's cobc in the setting cobol.compiler");
    }

    static List<Verdict> isolation(Isolation isolation) throws IOException {
        if (!IsolationProbe.isPossible()) {
            return List.of(Check.ISOLATION.note(
                    "steps run as the member's user, so a user with the permission code or paths controls the site",
                    "grant those only to admins, or run the member as root"));
        }
        List<String> faults = IsolationProbe.faults(isolation);
        if (faults.isEmpty()) {
            return List.of(Check.ISOLATION.ok("users' steps run unprivileged, in " + isolation.folder()));
        }
        // The owner's jobs need no isolation unless the settings ask for it.
        String fix =
                "correct the setting run-as, install util-linux, and let root change its user and drop capabilities";
        return faults.stream()
                .map(fault -> isolation.owner() == null
                        ? Check.ISOLATION.warning(fault, fix)
                        : Check.ISOLATION.error(fault, fix))
                .toList();
    }
}
