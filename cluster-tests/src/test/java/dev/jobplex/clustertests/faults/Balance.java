package dev.jobplex.clustertests.faults;

import java.util.Locale;

/** An account's one record, or a change to it, or a sum of accounts. SORT's SUM does the arithmetic in a job. */
record Balance(long debits, long credits, long postings) {
    static final Balance NOTHING = new Balance(0, 0, 0);
    static final Balance OPENING = new Balance(0, 1_000_000, 0);
    static final String SUM = " SORT FIELDS=(1,4,CH,A)\n SUM FIELDS=(6,12,ZD,19,12,ZD,32,8,ZD)";

    Balance plus(Balance other) {
        return new Balance(debits + other.debits, credits + other.credits, postings + other.postings);
    }

    String text() {
        return String.format(Locale.ROOT, "ACCT %012d %012d %08d", debits, credits, postings);
    }
}
