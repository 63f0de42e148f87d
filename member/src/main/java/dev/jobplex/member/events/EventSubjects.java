package dev.jobplex.member.events;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Subjects of events: /jobplex/SITE/KIND/NAME.../VERB. */
public final class EventSubjects {
    static final String ROOT = "/jobplex/";

    /** So that a subject with two such names is within the bus's limit. */
    private static final int LONGEST_LEVEL = 80;

    private static final String PLAIN_MARKS = "$#@._-";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private EventSubjects() {}

    static String of(Event event, String ownSite) {
        String site = event instanceof Event.Notice notice ? notice.toSite() : ownSite;
        StringBuilder subject =
                new StringBuilder(below(site)).append(event.type().kind());
        event.names().forEach(name -> subject.append('/').append(level(name)));
        return subject.append('/').append(event.type().verb()).toString();
    }

    /** What every subject of a site begins with. */
    public static String below(String site) {
        return ROOT + level(site) + "/";
    }

    /** A name with %XX for each byte that a level should not have, cut if it is long. No name is a lone %. */
    static String level(String name) {
        StringBuilder level = new StringBuilder();
        boolean manyDots = name.contains("..");
        for (byte each : name.getBytes(StandardCharsets.UTF_8)) {
            boolean plain = each > 0 && (Character.isLetterOrDigit(each) || PLAIN_MARKS.indexOf(each) >= 0);
            String part = plain && !(manyDots && each == '.') ? Character.toString(each) : "%" + HEX.toHexDigits(each);
            if (level.length() + part.length() > LONGEST_LEVEL) {
                break;
            }
            level.append(part);
        }
        return level.isEmpty() ? "%" : level.toString();
    }
}
