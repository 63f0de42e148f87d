package dev.jobplex.cli;

import dev.jobplex.member.Home;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.doctor.Doctor;
import dev.jobplex.member.doctor.Verdict;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Check the installation and the home folder, and say how to fix what is wrong.",
        footer = {"", "It changes nothing. The exit code is 1 if it finds an error, and 0 for warnings and notes alone."
        })
final class DoctorCommand implements Verb {
    private static final Duration LONGEST_ANSWER = Duration.ofSeconds(10);

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException {
        List<Verdict> verdicts = new ArrayList<>(Doctor.examine(context.home(), Clock.systemUTC(), DoctorCommand::ask));
        if (context.isRemote()) {
            verdicts.add(Verdict.Check.MEMBER.note(
                    "the member of --url or JOBPLEX_URL was not checked", "run 'jobplex doctor' on its machine"));
        }
        Terminal terminal = context.terminal();
        long errors = count(verdicts, Verdict.Severity.ERROR);
        if (json.wanted) {
            terminal.printJson(verdicts);
        } else {
            for (Verdict verdict : verdicts) {
                terminal.println(row(verdict.severity(), verdict.check(), verdict.message()));
                if (verdict.fix() != null) {
                    terminal.println(row("", "", "Fix: " + verdict.fix()));
                }
            }
            terminal.println(Words.count(errors, "error") + ", "
                    + Words.count(count(verdicts, Verdict.Severity.WARNING), "warning"));
        }
        return errors == 0 ? Exit.SUCCESS : Exit.FAILED;
    }

    private static String row(Object severity, Object check, String text) {
        return String.format(Locale.ROOT, "%-8s %-13s %s", severity, check, text);
    }

    private static long count(List<Verdict> verdicts, Verdict.Severity severity) {
        return verdicts.stream()
                .filter(verdict -> verdict.severity() == severity)
                .count();
    }

    static MemberInfo ask(Home member, Home.Address address) throws IOException {
        String token = member.token().orElseThrow(() -> new IOException("the home folder's token is gone"));
        try {
            return Connection.to(Endpoint.local(member, address, token)).describe(LONGEST_ANSWER);
        } catch (Unreachable e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
