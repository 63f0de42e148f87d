package dev.jobplex.jcl;

import java.util.ArrayList;
import java.util.List;

/** JESJCL: numbers the statements of an expanded job and prints them. */
final class Listing {
    private static final String INDENT = " ".repeat(10);

    private final List<Listed> coded = new ArrayList<>();
    private final List<Listed> ordered = new ArrayList<>();

    void add(Listed listed) {
        coded.add(listed);
    }

    /** Fixes the order and the numbers; nothing may be added afterwards. */
    void number() {
        for (Listed listed : coded) {
            if (listed.moved) {
                continue;
            }
            if (listed.override != null) {
                ordered.add(listed.override);
                listed.numbered = false;
            }
            ordered.add(listed);
            if (!listed.additions.isEmpty()) {
                ordered.addAll(listed.additions);
            }
        }
        int number = 0;
        for (int i = 0; i < ordered.size(); i++) {
            Listed listed = ordered.get(i);
            number += listed.numbered ? 1 : 0;
            listed.number = number;
            listed.position = i;
        }
    }

    /** The lines for the first subparameter of MSGLEVEL: 0 the JOB statement, 1 everything, 2 no procedures. */
    List<String> lines(int level) {
        return new LazyLines(() -> print(level));
    }

    private List<String> print(int level) {
        List<String> lines = new ArrayList<>();
        for (Listed listed : ordered) {
            if (level == 0 && listed.number > 1) {
                break;
            }
            if (level == 1 || listed.origin.source() == Origin.Source.JOB) {
                print(listed, lines);
            }
        }
        return lines;
    }

    /** The cards as they were read, data included. */
    static List<String> verbatim(JobSource source) {
        return new LazyLines(() -> withoutPasswords(source));
    }

    private static List<String> withoutPasswords(JobSource source) {
        List<String> lines = new ArrayList<>();
        for (String card : source.cards()) {
            lines.add(card.startsWith("//") ? Cards.withoutPassword(card) : card);
        }
        return lines;
    }

    private static void print(Listed listed, List<String> lines) {
        Statement statement = listed.statement;
        Origin.Source source = listed.origin.source();
        String mark = listed.override == null ? source.mark : source.overriddenMark;
        String number = listed.numbered ? Integer.toString(listed.number) : "";
        String margin = INDENT.substring(number.length() + 1) + number + " ";
        if (statement.generated) {
            lines.add(margin + mark + "SYSIN     DD *               GENERATED STATEMENT");
        }
        for (int i = statement.first; i < statement.end; i++) {
            String card = shown(statement, statement.source.cards().get(i));
            lines.add(card.startsWith("//") ? margin + mark + card.substring(2) : margin + card);
            margin = INDENT;
        }
        if (listed.isSubstituted()) {
            lines.add(INDENT + "IEFC653I SUBSTITUTION JCL - " + shown(statement, listed.text));
        }
    }

    private static String shown(Statement statement, String text) {
        String cut = text.length() > Cards.LONGEST / 2 ? text.substring(0, Cards.LONGEST / 2) : text;
        return statement.is("JOB") || statement.is("JOBGROUP") ? Cards.withoutPassword(cut) : cut;
    }
}
