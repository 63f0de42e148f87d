package dev.jobplex.clustertests.faults;

/** The kinds of fault. {@link Strikes} says how each is made, and how one knows that it struck. */
enum Fault {
    KILL(Target.MEMBER),
    FREEZE(Target.MEMBER),
    FREEZE_BEFORE_COMMIT(Target.MEMBER),
    FREEZE_IN_COMMIT(Target.MEMBER),
    CUT_FROM_ALL(Target.MEMBER),
    CUT_FROM_ZOOKEEPER(Target.MEMBER),
    CUT_FROM_DATABASE(Target.MEMBER),
    BRIEF_CUT(Target.MEMBER),
    HALT_BEFORE_SYNC(Target.MEMBER),
    HALT_AFTER_SYNC(Target.MEMBER),
    HALT_IN_COMMIT(Target.MEMBER),
    HALT_AFTER_COMMIT(Target.MEMBER),
    HALT_BEFORE_DEQ(Target.MEMBER),
    LOSE_STEP_REPLY(Target.MEMBER),
    LOSE_OTHER_REPLY(Target.MEMBER),
    CANCEL_RACING_ENQ(Target.MEMBER),
    ZOOKEEPER_LEADER_LOST(Target.ZOOKEEPER),
    ZOOKEEPER_QUORUM_LOST(Target.ZOOKEEPER),
    ZOOKEEPER_DATA_LOST(Target.ZOOKEEPER),
    DATABASE_RESTART(Target.DATABASE),
    DATABASE_CRASH(Target.DATABASE),
    FULL_DISK(Target.DISK);

    enum Target {
        MEMBER,
        ZOOKEEPER,
        DATABASE,
        DISK
    }

    final Target target;

    Fault(Target target) {
        this.target = target;
    }

    /** Two faults at once need two victims. */
    boolean goesWith(Fault other) {
        return target == Target.MEMBER || target != other.target;
    }
}
