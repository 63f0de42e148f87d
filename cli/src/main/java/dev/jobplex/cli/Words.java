package dev.jobplex.cli;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Numbers and times as people read them. */
final class Words {
    private Words() {}

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    static String localTime(Instant time) {
        // ZoneId would search every jar for providers of zone rules.
        var offset = ZoneOffset.ofTotalSeconds(TimeZone.getDefault().getOffset(time.toEpochMilli()) / 1000);
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").format(time.atOffset(offset));
    }

    /** Such as ", ended 2027-03-28 01:30:00", or nothing if that is still to come. */
    static String andWhen(String event, @Nullable Instant time) {
        return time == null ? "" : ", " + event + " " + localTime(time);
    }
}
