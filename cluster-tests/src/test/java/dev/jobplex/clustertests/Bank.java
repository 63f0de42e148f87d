package dev.jobplex.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Jobs that each move money between two data sets in two steps, and note both steps in a ledger. */
final class Bank {
    private static final int TRANSFERS = 24;
    private static final int FUNDS = 1000;

    private final Gates gates;
    private final List<Job> jobs = new ArrayList<>();

    Bank(Gates gates) {
        this.gates = gates;
    }

    /** Returns while transfers go on, with one more job standing still between its debit and its credit. */
    void open(Api api) throws IOException {
        for (String account : List.of("A", "B", "C", "D")) {
            api.store("BANK." + account, "" + FUNDS);
        }
        api.store("BANK.LEDGER", "OPENED");
        jobs.add(api.submit(Jcl.job(
                "MIDWAY",
                "/*JOBPARM RESTART=Y\n",
                book("DEBIT", "C", -100, "", "DUMMY"),
                book("CREDIT", "D", 100, "gate credit", "DUMMY"))));
        gates.awaitArrival("credit");
        var deck = new StringBuilder();
        for (int i = 1; i <= TRANSFERS; i++) {
            String ledger = "DSN=BANK.LEDGER,DISP=MOD";
            // Slow until the backup is there, so that it meets them under way.
            String pause = "[ -e \"$GATES/credit.open\" ] || sleep 0.2";
            deck.append(Jcl.job(
                    "MOVE" + i,
                    "/*JOBPARM RESTART=Y\n",
                    book("DEBIT", "A", -i, pause, ledger),
                    book("CREDIT", "B", i, "", ledger)));
        }
        jobs.addAll(api.submitAll(deck.toString()));
        api.awaitClean(jobs.get(1));
    }

    private String book(String step, String account, int amount, String then, String ledger) {
        return gates.step(
                step,
                """
                set -e
                balance=$(cat "$DD_ACCOUNT")
                echo $((balance + %1$d)) >"$DD_ACCOUNT"
                echo %1$d >"$DD_LEDGER"
                %2$s
                """.formatted(amount, then),
                "ACCOUNT DD DSN=BANK." + account + ",DISP=OLD",
                "LEDGER DD " + ledger);
    }

    void letFinish() throws IOException {
        gates.open("credit");
    }

    /** Waits for the jobs, and asserts that each step has taken effect once. */
    void audit(Api api) throws IOException {
        api.awaitClean(jobs);
        int moved = TRANSFERS * (TRANSFERS + 1) / 2;
        assertThat(api.records("BANK.A")).containsExactly("" + (FUNDS - moved));
        assertThat(api.records("BANK.B")).containsExactly("" + (FUNDS + moved));
        assertThat(api.records("BANK.C")).containsExactly("" + (FUNDS - 100));
        assertThat(api.records("BANK.D")).containsExactly("" + (FUNDS + 100));
        assertThat(api.records("BANK.LEDGER"))
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(-TRANSFERS, TRANSFERS)
                        .mapToObj(amount -> amount == 0 ? "OPENED" : "" + amount)
                        .toList());
        assertThat(api.log(jobs.get(0)))
                .as("the log of the job that was running")
                .contains("JPX050I");
    }
}
