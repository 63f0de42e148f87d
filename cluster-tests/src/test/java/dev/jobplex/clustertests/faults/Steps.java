package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.Jcl;
import java.util.ArrayList;
import java.util.List;

/** The steps that the workload's jobs are made of. */
final class Steps {
    /** The code of a script that could not write. */
    static final int WRITE_FAILED = 12;

    static final String CARDS = ",RECFM=FB,LRECL=80";

    private Steps() {}

    static Plan.Step append(String name, String dataset, String text) {
        return new Plan.Step(Jcl.write(name, text, mod(dataset)), 0, new Effect.Append(dataset, text));
    }

    /** Writes first and lingers afterwards, so that an interruption has something to roll back. */
    static Plan.Step appendSlowly(String name, String dataset, String text, String lingering) {
        String script = "echo '" + text + "' >\"$DD_OUT\" || exit " + WRITE_FAILED + "\n" + lingering;
        return new Plan.Step(Jcl.shell(name, script, "OUT DD " + mod(dataset)), 0, new Effect.Append(dataset, text));
    }

    static Plan.Step script(String name, String script, int code) {
        return new Plan.Step(Jcl.shell(name, script + "\nexit " + code), code, new Effect.None());
    }

    static Plan.Step idle(String name) {
        return new Plan.Step(Jcl.step(name, "IEFBR14"), 0, new Effect.None());
    }

    static Plan.Step post(String name, String account, Balance change) {
        String old = "DSN=" + account + ",DISP=OLD";
        String cards = sum(name, old, List.of("SORTIN DD " + old, Jcl.inStream("", change.text())));
        return new Plan.Step(cards, 0, new Effect.Post(account, change));
    }

    /** Sums some of the accounts into a temporary data set, which {@link #finishAudit} needs. */
    static Plan.Step startAudit(List<String> accounts) {
        return new Plan.Step(
                sum("START", "DSN=&&PART,DISP=(NEW,PASS)", concatenation(List.of(), accounts)), 0, new Effect.None());
    }

    static Plan.Step finishAudit(List<String> accounts, String report) {
        List<String> inputs = concatenation(List.of("SORTIN DD DSN=&&PART,DISP=(OLD,DELETE)"), accounts);
        return new Plan.Step(sum("FINISH", "DSN=" + report + ",DISP=(NEW,CATLG)", inputs), 0, new Effect.Audit(report));
    }

    static Plan.Step newGeneration(String base, String text) {
        String cards = Jcl.write("CREATE", text, "DSN=" + base + "(+1),DISP=(NEW,CATLG)" + CARDS);
        return new Plan.Step(cards, 0, new Effect.Generation(base, text));
    }

    /** Copies (+1), which must still mean the job's own generation after a takeover. */
    static Plan.Step logGeneration(String base, String log, String text) {
        String cards = Jcl.step(
                "LOG",
                "IEBGENER",
                "SYSPRINT DD DUMMY",
                "SYSIN DD DUMMY",
                "SYSUT1 DD DSN=" + base + "(+1),DISP=SHR",
                "SYSUT2 DD " + mod(log));
        return new Plan.Step(cards, 0, new Effect.Append(log, text));
    }

    private static String mod(String dataset) {
        return "DSN=" + dataset + ",DISP=(MOD,CATLG)" + CARDS;
    }

    private static List<String> concatenation(List<String> first, List<String> accounts) {
        List<String> dds = new ArrayList<>(first);
        accounts.forEach(account -> dds.add((dds.isEmpty() ? "SORTIN" : "") + " DD DSN=" + account + ",DISP=SHR"));
        return dds;
    }

    private static String sum(String name, String output, List<String> inputs) {
        List<String> dds = new ArrayList<>(inputs);
        dds.addAll(List.of("SORTOUT DD " + output, "SYSOUT DD SYSOUT=*", Jcl.inStream("SYSIN", Balance.SUM)));
        return Jcl.step(name, "SORT", dds.toArray(String[]::new));
    }
}
