package dev.jobplex.programs.sort;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The title lines of a list.
 *
 * @param elements those of the first line, in order
 * @param titles the string of each line, padded to one length
 */
record ListTitle(List<Element> elements, List<String> titles, int between, boolean firstPageOnly) {
    @FunctionalInterface
    interface Element {
        String text(LocalDateTime now, long page);
    }

    private static final int MOST_TITLES = 3;
    private static final int USUAL_BETWEEN = 8;

    /** Stands for the first title. */
    private static final Element TITLE = (now, page) -> "";

    static ListTitle parse(ToolOperands operands) {
        List<Term> titles = operands.all(MOST_TITLES, "TITLE");
        List<Term> given = new ArrayList<>(titles.subList(0, Math.min(1, titles.size())));
        operands.one("PAGE").ifPresent(given::add);
        operands.one("DATE", "DATENS", "YDDD", "YDDDNS").ifPresent(given::add);
        operands.one("TIME", "TIMENS").ifPresent(given::add);
        List<String> strings = titles.stream()
                .map(title -> String.join("", operands.texts(title, MOST_TITLES)))
                .toList();
        return new ListTitle(
                operands.inOrder(given).stream().map(ListTitle::element).toList(),
                aligned(strings, operands.has("TLEFT")),
                operands.number("TBETWEEN", 0, ListStyle.MOST_BLANKS).orElse(USUAL_BETWEEN),
                operands.has("TFIRST"));
    }

    private static List<String> aligned(List<String> strings, boolean left) {
        int longest = strings.stream().mapToInt(String::length).max().orElse(0);
        return strings.stream()
                .map(string -> {
                    int spare = longest - string.length();
                    int before = left ? 0 : spare / 2;
                    return " ".repeat(before) + string + " ".repeat(spare - before);
                })
                .toList();
    }

    private static Element element(Term operand) {
        if (operand.keyword().equals("TITLE")) {
            return TITLE;
        }
        if (operand.keyword().equals("PAGE")) {
            operand.requireNoValue();
            return (now, page) -> "- " + page + " -";
        }
        String form = operand.is("DATE") ? "MDY/" : operand.is("TIME") ? "24:" : form(operand);
        boolean separated = !operand.keyword().endsWith("NS");
        String parts = separated ? form.substring(0, form.length() - 1) : form;
        if (!operand.keyword().startsWith("TIME")) {
            return date(operand, form, parts);
        }
        if (!List.of("12", "24").contains(parts)) {
            throw ToolOperands.value(operand).unexpected("12 OR 24");
        }
        return (now, page) -> RunTime.clock(form, now);
    }

    private static String form(Term operand) {
        Term value = ToolOperands.value(operand);
        if (value.isEmpty()) {
            throw value.unexpected("THE FORM OF A DATE OR TIME");
        }
        return value.text();
    }

    /** @param parts the form without its separator */
    private static Element date(Term operand, String form, String parts) {
        boolean julian = operand.keyword().startsWith("YDDD");
        char[] sorted = parts.replace('4', 'Y').toCharArray();
        Arrays.sort(sorted);
        if (!String.valueOf(sorted).equals(julian ? "DY" : "DMY")) {
            throw ToolOperands.value(operand).unexpected((julian ? "" : "M, ") + "D, AND Y OR 4, IN ANY ORDER");
        }
        DateShape shape = DateShape.spelt(operand, form, julian, !form.equals(parts));
        return (now, page) -> shape.text(now.toLocalDate());
    }

    /** Each with a blank line after it. */
    List<String> lines(LocalDateTime now, long page) {
        if (elements.isEmpty() || (firstPageOnly && page > 1)) {
            return List.of();
        }
        var first = new StringBuilder();
        int titleColumn = 0;
        for (Element element : elements) {
            first.append(" ".repeat(first.isEmpty() ? 0 : between));
            titleColumn = element.equals(TITLE) ? first.length() : titleColumn;
            first.append(element.equals(TITLE) ? titles.get(0) : element.text(now, page));
        }
        List<String> lines = new ArrayList<>(List.of(first.toString(), ""));
        for (int i = 1; i < titles.size(); i++) {
            lines.addAll(List.of(" ".repeat(titleColumn) + titles.get(i), ""));
        }
        return lines;
    }
}
