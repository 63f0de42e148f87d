package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.Patience;
import dev.jobplex.clustertests.faults.History.Blow;
import dev.jobplex.clustertests.faults.History.State;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A cluster with its accounts opened, and the record of what is done to it. */
final class Run {
    record Judged(History history, FinalState state, List<Violation> violations) {}

    final Report report = new Report();
    final List<Blow> blows = new ArrayList<>();
    final Path folder;
    final Plex plex;
    final Clients clients;

    Run(Path folder, Duration failureTimeout, long seed) throws IOException, SQLException {
        this.folder = folder;
        this.plex = new Plex(folder, failureTimeout);
        this.clients = new Clients(plex.members(), seed);
        await(clients.submit(Workload.opening()), State.ENDED);
        report.say("The cluster is up, with a failure timeout of " + failureTimeout.toSeconds() + " s.");
    }

    void await(long job, State state) {
        Nemesis.require(
                "job " + job + " is never " + state,
                () -> plex.witness().state(job).equals(Optional.of(state)));
    }

    /** Waits until all members are back and all jobs have ended. */
    void settle() {
        Nemesis.require(
                "a member does not come back",
                () -> plex.serving().size() == plex.members().size());
        Nemesis.require(
                "some jobs do not end", () -> plex.witness().unfinishedJobs().equals(Optional.of(0)));
    }

    Judged judge() throws IOException, SQLException {
        return judge(Patience.USUAL);
    }

    /** Checks all that has happened so far. The history is saved first, in case no member can give the state. */
    Judged judge(Duration toTidy) throws IOException, SQLException {
        save("history.json", history());
        FinalState state = new Inspector(plex, clients).read(toTidy);
        save("state.json", state);
        History history = history();
        return new Judged(history, state, Checker.check(history, state));
    }

    private History history() throws SQLException {
        return new History(clients.acknowledged(), plex.witness().changes(), List.copyOf(blows), plex.exits());
    }

    private void save(String name, Object evidence) throws IOException {
        Clients.JSON.writeValue(folder.resolve(name).toFile(), evidence);
    }
}
