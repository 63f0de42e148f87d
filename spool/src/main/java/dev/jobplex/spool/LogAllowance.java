package dev.jobplex.spool;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bounds what each user's displays add to the system log through one member, so that looking cannot fill the disk. */
public final class LogAllowance {
    private static final int CHARACTERS_A_DAY = 2_000_000;

    /** What a row costs besides its text. */
    private static final int ROW = 200;

    private static final int LINES_OF_A_DISPLAY = 50;

    private final Map<String, Long> used = new HashMap<>();
    private LocalDate day = LocalDate.MIN;

    /** What to log of a command and its response; nothing once the log has said that the allowance is used up. */
    public synchronized List<String> admit(String user, LocalDate today, List<String> lines) {
        if (!today.equals(day)) {
            day = today;
            used.clear();
        }
        if (used.getOrDefault(user, 0L) >= CHARACTERS_A_DAY) {
            return List.of();
        }
        List<String> kept = new ArrayList<>(lines.subList(0, Math.min(lines.size(), LINES_OF_A_DISPLAY)));
        if (kept.size() < lines.size()) {
            kept.add("(" + (lines.size() - kept.size()) + " more lines)");
        }
        long cost = ROW + kept.stream().mapToLong(String::length).sum();
        if (used.merge(user, cost, Long::sum) >= CHARACTERS_A_DAY) {
            kept.add("JPX709I FURTHER DISPLAYS BY " + user + " ARE NOT LOGGED TODAY");
        }
        return kept;
    }
}
