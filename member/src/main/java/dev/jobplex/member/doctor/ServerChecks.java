package dev.jobplex.member.doctor;

import dev.jobplex.glm.ZooKeeperAccess;
import dev.jobplex.member.ClusterSettings;
import dev.jobplex.member.Home;
import dev.jobplex.member.Settings;
import dev.jobplex.member.doctor.Verdict.Check;
import dev.jobplex.store.PostgresAccess;
import dev.jobplex.store.PostgresProbe;
import dev.jobplex.store.PrivatePostgres;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Checks a cluster's PostgreSQL and ZooKeeper, and this machine's clock against the database's. */
final class ServerChecks {
    private static final Duration CLOCKS_MAY_DIFFER = Duration.ofSeconds(2);

    private ServerChecks() {}

    static List<Verdict> of(Home home, ClusterSettings cluster, Clock clock) throws IOException {
        // While a local cluster is down, its ports may be anyone's.
        if (!Settings.load(home).namesServers()
                && MemberChecks.running(home.site()).isEmpty()) {
            PrivatePostgres.requireInstalled();
            return List.of(Check.POSTGRESQL.note(
                    "it is installed, but the local cluster is down, so its servers were not tried",
                    "jobplex cluster up"));
        }
        ZooKeeperAccess ensemble = cluster.zooKeeper();
        Map<String, CompletableFuture<Optional<String>>> asked = new LinkedHashMap<>();
        for (String server : ensemble.connectString().split(",", -1)) {
            var one = new ZooKeeperAccess(server, ensemble.secret(), ensemble.sessionTimeout(), ensemble.tls());
            asked.put(server, CompletableFuture.supplyAsync(one::fault, task -> new Thread(task, "doctor").start()));
        }
        List<Verdict> verdicts = new ArrayList<>(database(cluster.database(), clock));
        // A server answers only while it is part of a majority.
        boolean serves = asked.values().stream().anyMatch(fault -> fault.join().isEmpty());
        String fix = "make sure that it and most of its peers run, and that they share the settings' secret and TLS";
        asked.forEach((server, answer) -> verdicts.add(answer.join()
                .map(fault -> serves ? Check.ZOOKEEPER.warning(fault, fix) : Check.ZOOKEEPER.error(fault, fix))
                .orElseGet(() -> Check.ZOOKEEPER.ok(server + " answers"))));
        return verdicts;
    }

    private static List<Verdict> database(PostgresAccess access, Clock clock) {
        PostgresProbe probe;
        try {
            probe = PostgresProbe.of(access, clock);
        } catch (IOException e) {
            return List.of(
                    Check.POSTGRESQL.error(
                            String.valueOf(e.getMessage()),
                            "make sure that it runs, and that database, user and password in the settings' block cluster are right"));
        }
        String message = "version " + probe.version() + " answers at " + access
                + (probe.current() ? "" : "; the next member to start makes or upgrades its tables");
        Duration ahead = probe.ahead();
        return List.of(
                probe.syncs()
                        ? Check.POSTGRESQL.ok(message)
                        : Check.POSTGRESQL.warning(
                                access + " does not sync, so a loss of power can ruin it",
                                "set fsync = on in postgresql.conf"),
                ahead.abs().compareTo(CLOCKS_MAY_DIFFER) <= 0
                        ? Check.CLOCK.ok("this machine's agrees with the database's")
                        : Check.CLOCK.warning(
                                "this machine's is "
                                        + ahead.abs().plusMillis(500).toSeconds() + " s "
                                        + (ahead.isNegative() ? "ahead of" : "behind")
                                        + " the database's, so logs and schedules will disagree",
                                "run NTP on every host, as with: timedatectl set-ntp true"));
    }
}
