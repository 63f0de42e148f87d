package dev.jobplex.cli;

import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.GroupConversion;
import dev.jobplex.jcl.JobSource;
import dev.jobplex.jcl.model.JobGroup;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.GroupInfo;
import dev.jobplex.member.api.JobInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Frees the names of a file's job groups, by cancelling the groups that have them. */
final class GroupReplacement {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private GroupReplacement() {}

    /** Returns once the names are free. If one stays in use, the submit says so. */
    static void makeWayFor(Deck deck, Session session, Terminal terminal) throws IOException, InterruptedException {
        List<String> names = namesClaimedBy(deck);
        if (names.isEmpty()) {
            return;
        }
        for (GroupInfo old : session.call(Request.of("GET", "groups"), GroupInfo[].class)) {
            if (names.contains(old.name()) && keepsItsName(old)) {
                cancel(old.jobid(), session);
                terminal.note(old.jobid() + " " + old.name() + " was " + old.state() + " and is canceled");
            }
        }
    }

    /** None if a group has an error, since the file will then be refused. */
    private static List<String> namesClaimedBy(Deck deck) {
        List<String> names = new ArrayList<>();
        for (JobSource cards : deck.groups()) {
            JobGroup group = GroupConversion.of(cards, "ANY").group();
            if (group == null) {
                return List.of();
            }
            if (!group.scan()) {
                names.add(group.name());
            }
        }
        return names;
    }

    private static void cancel(String id, Session session) throws IOException, InterruptedException {
        try {
            session.repeatable(member -> member.call(Request.of("POST", "jobs", id, "cancel"), JobInfo.class));
        } catch (ApiException refusal) {
            // A conflict says that it has finished meanwhile.
            if (refusal.kind() != ApiException.Kind.CONFLICT) {
                throw refusal;
            }
        }
        long start = System.nanoTime();
        Request look = Request.of("GET", "groups", id);
        while (keepsItsName(session.call(look, GroupInfo.class)) && System.nanoTime() - start < PATIENCE.toNanos()) {
            Thread.sleep(PAUSE.toMillis());
        }
    }

    private static boolean keepsItsName(GroupInfo group) {
        return group.ended() == null || group.state() == GroupInfo.State.SUSPENDED;
    }
}
