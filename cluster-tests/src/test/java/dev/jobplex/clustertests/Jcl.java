package dev.jobplex.clustertests;

/** Builds jobs. A DD is given as its card without the slashes, such as {@code IN DD DUMMY}. */
public final class Jcl {
    private Jcl() {}

    public static String job(String name, String... parts) {
        return "//" + name + " JOB\n" + String.join("", parts);
    }

    public static String step(String name, String program, String... dds) {
        var step = new StringBuilder("//" + name + " EXEC PGM=" + program + "\n");
        for (String dd : dds) {
            step.append("//").append(dd).append('\n');
        }
        return step.toString();
    }

    public static String inStream(String ddname, String data) {
        return ddname + " DD *\n" + data.stripTrailing() + "\n/*";
    }

    public static String shell(String name, String script, String... dds) {
        return step(name, "BPXBATCH", dds) + "//STDOUT DD SYSOUT=*\n//" + inStream("STDIN", script) + "\n";
    }

    /** An IEBGENER step that writes text to the DD with these parameters. */
    public static String write(String name, String text, String output) {
        return step(
                name,
                "IEBGENER",
                "SYSPRINT DD SYSOUT=*",
                "SYSIN DD DUMMY",
                "SYSUT2 DD " + output,
                inStream("SYSUT1", text));
    }

    public static String idle(String name, String... dds) {
        return job(name, step("IDLE", "IEFBR14", dds));
    }
}
