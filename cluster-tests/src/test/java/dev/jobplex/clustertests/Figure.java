package dev.jobplex.clustertests;

/** What the benchmarks measure for the {@link Scorecard}. */
enum Figure {
    SHELL_RATE("Shell jobs a second"),
    IEFBR14_RATE("IEFBR14 jobs a second"),
    CLUSTER_RATE("The same on 3 members with PostgreSQL"),
    CLUSTER_SHELL_RATE("Shell jobs a second on 3 members"),
    XARGS_RATE("xargs"),
    TASK_SPOOLER_RATE("task-spooler"),
    SLURM_RATE("Slurm"),
    LATENCY("Idle submit to end, ms"),
    SLURM_LATENCY("Slurm"),
    ENQ_10("ENQ and DEQ of 10 names, a second"),
    CURATOR_10("Curator"),
    ENQ_100("The same of 100 names"),
    CURATOR_100("Curator"),
    STATUS("`status` from the CLI, ms"),
    EMPTY_JVM("an empty JVM"),
    RUN("`run` with no member up, seconds"),
    CHECK("`check`, cards a second");

    private final String title;

    Figure(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
