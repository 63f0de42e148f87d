package dev.jobplex.spool;

import dev.jobplex.store.Fence;
import dev.jobplex.store.Json;
import dev.jobplex.store.JsonCache;
import dev.jobplex.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables of members and their incarnations. */
public final class Roster {
    /**
     * An incarnation that has not ended.
     *
     * @param beat rises while the member reaches the spool
     * @param lockBeat rises while it reaches ZooKeeper too
     * @param offer that of its profile, as operators have changed it
     */
    public record Live(
            String id, MemberProfile profile, boolean drained, long beat, long lockBeat, Report report, Offer offer) {
        public String name() {
            return profile.name();
        }

        public boolean takes(JobRecord job) {
            return !drained && !report.stopping() && offer.fits(job);
        }
    }

    /**
     * How far a member has followed its orders. Stored as JSON.
     *
     * @param paused whether it has stopped taking jobs
     * @param stopping whether it leaves once its running jobs have ended
     * @param rnlVersion the version of the resource name lists that it works by
     * @param delayingRnls its requests that a change of those lists waits for
     * @param settingsVersion the version of the {@link OperatorSettings} that it works by
     * @param unseated the numbers of its jobs that have none of its initiators
     * @param localClaims its claims on names of local scope, the contended ones first, up to {@link #MOST_LOCAL_CLAIMS}
     */
    public record Report(
            boolean paused,
            boolean stopping,
            long rnlVersion,
            List<String> delayingRnls,
            long settingsVersion,
            List<Long> unseated,
            List<LocalClaim> localClaims) {
        public static final Report NONE = new Report(false, false, -1, List.of(), -1, List.of(), List.of());
        public static final int MOST_LOCAL_CLAIMS = 500;

        public Report {
            // Schema 3 did not store them.
            unseated = Objects.requireNonNullElse(unseated, List.of());
            localClaims = Objects.requireNonNullElse(localClaims, List.of());
        }
    }

    /** A claim that ZooKeeper does not know of. Stored as JSON. */
    public record LocalClaim(
            String qname,
            String rname,
            String jobId,
            String jobName,
            boolean exclusive,
            boolean owning,
            List<String> blockedBy) {}

    /** A member that has joined at some time. */
    public record Known(
            MemberProfile profile,
            boolean drained,
            @Nullable Departure departure) {}

    private static final String LIVE_COLUMNS = "SELECT i.id, m.profile, m.drained, i.beat, i.lock_beat, i.report";
    private static final String FROM_LIVE =
            " FROM incarnation i JOIN plex_member m ON m.name = i.member ORDER BY m.name";
    private static final JsonCache<MemberProfile> PROFILES = new JsonCache<>(MemberProfile.class);
    private static final JsonCache<Report> REPORTS = new JsonCache<>(Report.class);

    private Roster() {}

    /** By name. */
    public static List<Live> live(Sql sql) {
        // One query, since each submit asks in order to say why its job waits.
        return sql.list(
                LIVE_COLUMNS + ", " + OperatorSettings.AS_COLUMN + FROM_LIVE,
                row -> live(row, OperatorSettings.decode(row.getBytes(7))));
    }

    public static List<Live> live(Sql sql, OperatorSettings settings) {
        return sql.list(LIVE_COLUMNS + FROM_LIVE, row -> live(row, settings));
    }

    private static Live live(ResultSet row, OperatorSettings settings) throws SQLException {
        MemberProfile profile = PROFILES.read(row.getBytes(2));
        byte[] report = row.getBytes(6);
        return new Live(
                row.getString(1),
                profile,
                row.getBoolean(3),
                row.getLong(4),
                row.getLong(5),
                report == null ? Report.NONE : REPORTS.read(report),
                settings.appliedTo(profile.offer()));
    }

    /** By name. */
    public static List<Known> known(Sql sql) {
        return sql.list("SELECT profile, drained, departure FROM plex_member ORDER BY name", row -> {
            byte[] departure = row.getBytes(3);
            return new Known(
                    Json.read(row.getBytes(1), MemberProfile.class),
                    row.getBoolean(2),
                    departure == null ? null : Json.read(departure, Departure.class));
        });
    }

    /** The member whose last incarnation to end was this one. */
    public static Optional<Known> departed(Sql sql, @Nullable String incarnation) {
        return known(sql).stream()
                .filter(member -> member.departure() != null
                        && member.departure().incarnation().equals(incarnation))
                .findFirst();
    }

    /** Of all that have ever joined. */
    public static List<String> names(Sql sql) {
        return known(sql).stream().map(member -> member.profile().name()).toList();
    }

    /** Begins an incarnation. A member that was drained stays so. */
    public static void admit(Sql sql, String incarnation, MemberProfile profile) {
        byte[] stored = Json.write(profile);
        if (sql.update("UPDATE plex_member SET profile = ? WHERE name = ?", stored, profile.name()) == 0) {
            sql.update("INSERT INTO plex_member (name, drained, profile) VALUES (?, FALSE, ?)", profile.name(), stored);
        }
        Fence.admit(sql, incarnation, profile.name());
        sql.report(new MemberFact(MemberFact.Change.JOINED, profile.name(), null));
    }

    /** Ends an incarnation, and says whether it was live. */
    public static boolean dismiss(Sql sql, String member, Departure departure) {
        boolean wasLive = Fence.dismiss(sql, departure.incarnation());
        if (wasLive) {
            sql.update("UPDATE plex_member SET departure = ? WHERE name = ?", Json.write(departure), member);
            String cause = departure.lossCause();
            sql.report(new MemberFact(cause == null ? MemberFact.Change.LEFT : MemberFact.Change.LOST, member, cause));
        }
        return wasLive;
    }

    public static void beat(Sql sql, String incarnation, boolean reachesZooKeeper) {
        sql.update(
                "UPDATE incarnation SET beat = beat + 1, lock_beat = lock_beat + ? WHERE id = ?",
                reachesZooKeeper ? 1 : 0,
                incarnation);
    }

    public static void report(Sql sql, String incarnation, Report report) {
        sql.update("UPDATE incarnation SET report = ? WHERE id = ?", Json.write(report), incarnation);
    }

    /** Makes the member count as not having answered, until it reports again. */
    public static void withdrawRnlReport(Sql sql, String incarnation) {
        report(sql, incarnation, Report.NONE);
    }

    /** False if no member has ever had the name. */
    public static boolean setDrained(Sql sql, String member, boolean drained) {
        if (sql.update("UPDATE plex_member SET drained = ? WHERE name = ? AND drained <> ?", drained, member, drained)
                > 0) {
            sql.report(new MemberFact(drained ? MemberFact.Change.DRAINED : MemberFact.Change.RESUMED, member, null));
            return true;
        }
        return sql.one("SELECT 1 FROM plex_member WHERE name = ?", row -> true, member)
                .isPresent();
    }
}
