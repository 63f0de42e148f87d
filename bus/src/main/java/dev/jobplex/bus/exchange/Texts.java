package dev.jobplex.bus.exchange;

import java.math.BigDecimal;

/** Wording that several notices share. */
public final class Texts {
    public static final String STOPPING = "the server is stopping";
    public static final String FAILED = "the server has failed; see its log";

    private Texts() {}

    public static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s";
    }
}
