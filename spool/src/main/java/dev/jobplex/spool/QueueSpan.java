package dev.jobplex.spool;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A part of the queue's order that an index gives in one piece: some numbers of one rank, or whole ranks. */
record QueueSpan(int bestRank, int worstRank, long first, long last) {

    static final QueueSpan ALL = new QueueSpan(0, Short.MAX_VALUE, 0, Long.MAX_VALUE);

    static final Comparator<QueueSpan> ORDER =
            Comparator.comparingInt(QueueSpan::bestRank).thenComparingLong(QueueSpan::first);

    /** Both are of one rank. */
    boolean overlaps(QueueSpan other) {
        return bestRank == other.bestRank && first <= other.last && other.first <= last;
    }

    /** What follows a job of this span. */
    List<QueueSpan> after(int rank, long number) {
        List<QueueSpan> rest = new ArrayList<>();
        add(rest, rank, rank, number + 1, last);
        add(rest, rank + 1, worstRank, first, last);
        return rest;
    }

    /** What the others leave of the queue. Each of them is of one rank, and they are in order and apart. */
    static List<QueueSpan> around(List<QueueSpan> others) {
        List<QueueSpan> gaps = new ArrayList<>();
        int rank = 0;
        long number = 0;
        for (QueueSpan other : others) {
            if (other.bestRank > rank) {
                addUpTo(gaps, rank, number, other.bestRank - 1);
                rank = other.bestRank;
                number = 0;
            }
            add(gaps, rank, rank, number, other.first - 1);
            number = other.last + 1;
        }
        addUpTo(gaps, rank, number, ALL.worstRank);
        return gaps;
    }

    private static void addUpTo(List<QueueSpan> spans, int rank, long number, int worstRank) {
        if (number > 0) {
            add(spans, rank, rank, number, ALL.last);
        }
        add(spans, number > 0 ? rank + 1 : rank, worstRank, 0, ALL.last);
    }

    private static void add(List<QueueSpan> spans, int bestRank, int worstRank, long first, long last) {
        if (bestRank <= worstRank && first <= last) {
            spans.add(new QueueSpan(bestRank, worstRank, first, last));
        }
    }
}
