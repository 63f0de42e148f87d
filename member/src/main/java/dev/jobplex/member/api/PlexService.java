package dev.jobplex.member.api;

import java.util.List;

/** The cluster as a whole. A single machine is a cluster of one. */
public interface PlexService {
    /** Every member that has joined, by name. */
    List<PlexMember> members();

    /** Lets the member's running jobs end and gives it no more, until {@link #resume}, even if it restarts. */
    PlexMember drain(String name);

    PlexMember resume(String name);

    RnlStatus rnls();

    /** Starts a change to these RNLDEF statements. A conflict while a change to other ones is under way. */
    RnlStatus changeRnls(String fileName, String text);

    RnlStatus cancelRnlChange();
}
