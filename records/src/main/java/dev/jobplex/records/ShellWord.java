package dev.jobplex.records;

/** Text as one word of a shell. */
public final class ShellWord {
    private ShellWord() {}

    /** In apostrophes, so that the shell expands nothing in it. */
    public static String of(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
