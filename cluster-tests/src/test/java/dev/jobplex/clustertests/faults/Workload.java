package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.Jcl;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The jobs of a run. A seed and a job's number decide everything about it. */
final class Workload {
    static final int GENERATIONS_KEPT = 3;
    static final List<List<String>> BANKS = IntStream.range(0, 4)
            .mapToObj(bank -> IntStream.range(0, 4)
                    .mapToObj(account -> "BANK" + bank + ".ACCT" + account)
                    .toList())
            .toList();
    static final List<String> GROUPS = List.of("GROUP.A", "GROUP.B");

    private static final int LEDGERS = 3;
    private static final int NAMESAKES = 2;

    /** Each append adds a file to a data set, so after this many jobs the appends move on to new ones. */
    private static final int JOBS_FOR_A_LEDGER = 500;

    private final Random random;
    private final int number;
    private final String key;

    private Workload(long seed, int number) {
        this.random = new Random(new SplittableRandom(seed + 1_000_003L * number).nextLong());
        this.number = number;
        this.key = String.format(Locale.ROOT, "J%07d", number);
    }

    static Plan job(long seed, int number) {
        return new Workload(seed, number).any();
    }

    /** Appends twice to a ledger that the workload is using at about the job of this number. */
    static Plan appender(String key, String name, int number) {
        String ledger = ledger(0, number);
        return writer(
                key, name, ledger, Steps.append("ONE", ledger, key + " 1"), Steps.append("TWO", ledger, key + " 2"));
    }

    static Plan writer(String key, String name, String dataset, Plan.Step... steps) {
        return new Plan(key, name, Set.of(dataset), Set.of(), List.of(steps), null, false);
    }

    /** The job that opens the accounts and defines the generation groups. */
    static Plan opening() {
        List<Plan.Step> steps = new ArrayList<>();
        for (String account : accounts()) {
            String output = "DSN=" + account + ",DISP=(NEW,CATLG)" + Steps.CARDS;
            steps.add(new Plan.Step(
                    Jcl.write("OPEN" + steps.size(), Balance.OPENING.text(), output), 0, new Effect.None()));
        }
        String commands = GROUPS.stream()
                .map(base -> " DEFINE GDG (NAME(" + base + ") LIMIT(" + GENERATIONS_KEPT + ") SCRATCH)\n")
                .collect(Collectors.joining());
        steps.add(new Plan.Step(
                Jcl.step("DEFINE", "IDCAMS", "SYSPRINT DD SYSOUT=*", Jcl.inStream("SYSIN", commands)),
                0,
                new Effect.None()));
        return new Plan("OPENING", "OPENING", Set.copyOf(accounts()), Set.of(), steps, null, false);
    }

    static List<String> accounts() {
        return BANKS.stream().flatMap(List::stream).toList();
    }

    private Plan any() {
        int draw = random.nextInt(100);
        if (draw < 30) {
            return transfer();
        } else if (draw < 56) {
            return appends();
        } else if (draw < 64) {
            return appends().toBeCancelled();
        } else if (draw < 78) {
            return generation();
        }
        return draw < 90 ? namesake() : reader();
    }

    private Plan transfer() {
        List<String> accounts = shuffledBank();
        int amount = 1 + random.nextInt(999);
        List<Plan.Step> steps = new ArrayList<>();
        steps.add(Steps.post("DEBIT", accounts.get(0), new Balance(amount, 0, 1)));
        if (oneIn(5)) {
            steps.add(Steps.script("LINGER", sleep(), 0));
        }
        steps.add(Steps.post("CREDIT", accounts.get(1), new Balance(0, amount, 1)));
        return new Plan(key, key, Set.copyOf(accounts.subList(0, 2)), Set.of(), steps, null, false);
    }

    private Plan appends() {
        String ledger = ledger(random.nextInt(LEDGERS), number);
        return writer(key, key, ledger, append("ONE", ledger, key + " 1"), append("TWO", ledger, key + " 2"));
    }

    private Plan.Step append(String name, String ledger, String text) {
        return oneIn(4) ? Steps.appendSlowly(name, ledger, text, sleep()) : Steps.append(name, ledger, text);
    }

    private Plan generation() {
        String base = GROUPS.get(random.nextInt(GROUPS.size()));
        String log = "LOG." + base + ".P" + number / JOBS_FOR_A_LEDGER;
        List<Plan.Step> steps = List.of(Steps.newGeneration(base, key), Steps.logGeneration(base, log, key));
        return new Plan(key, key, Set.of(base, log), Set.of(), steps, null, false);
    }

    /** Has no data set, so that only its name keeps it from the others. */
    private Plan namesake() {
        Plan.Step last = oneIn(2) ? Steps.script("LINGER", sleep(), 4) : Steps.idle("LAST");
        List<Plan.Step> steps = List.of(Steps.idle("FIRST"), last);
        return new Plan(key, "SAME" + random.nextInt(NAMESAKES), Set.of(), Set.of(), steps, null, false);
    }

    /** Reads a bank in two steps, so that its sum is right only if no transfer comes between them. */
    private Plan reader() {
        List<String> accounts = shuffledBank();
        String report = "AUDIT." + key;
        List<Plan.Step> steps = List.of(
                Steps.startAudit(accounts.subList(0, 2)),
                Steps.finishAudit(accounts.subList(2, accounts.size()), report));
        return new Plan(key, key, Set.of(report), Set.copyOf(accounts), steps, null, false);
    }

    private static String ledger(int which, int number) {
        return "LEDGER.L" + which + ".P" + number / JOBS_FOR_A_LEDGER;
    }

    private List<String> shuffledBank() {
        List<String> accounts = new ArrayList<>(BANKS.get(random.nextInt(BANKS.size())));
        Collections.shuffle(accounts, random);
        return accounts;
    }

    private String sleep() {
        return String.format(Locale.ROOT, "sleep 0.%03d", 20 + random.nextInt(180));
    }

    private boolean oneIn(int many) {
        return random.nextInt(many) == 0;
    }
}
