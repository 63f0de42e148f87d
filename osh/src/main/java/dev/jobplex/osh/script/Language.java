package dev.jobplex.osh.script;

import dev.jobplex.osh.Word;
import dev.jobplex.records.ShellWord;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What an operator makes of a word, which decides how a job parameter inside it is kept from becoming code. */
enum Language {
    /** A name or other plain text. */
    NONE,
    /** A quote in a literal is doubled. */
    SQL,
    /** A backslash goes before a quote in a literal. */
    C,
    SHELL;

    private static final Pattern NUMBER_OR_NAME = Pattern.compile("[-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?|[\\p{L}\\p{N}_.]+");

    /** Of the word that follows {@code previous} among the arguments of an operator. */
    static Language after(Word operator, Word previous) {
        String option = previous.isOption() ? previous.text().toLowerCase(Locale.ROOT) : "";
        return switch (option) {
            case "-where" -> SQL;
            case "-expression", "-schema", "-inputschema", "-outputschema", "-spec" -> C;
            case "" -> operator.text().equalsIgnoreCase("modify") ? C : NONE;
            default -> Effects.COMMANDS.contains(option) ? SHELL : NONE;
        };
    }

    /** A value as it must be spelled after the code {@code before}; empty if it would be code there. */
    Optional<String> spell(String value, CharSequence before) {
        String quote = this == NONE ? "" : openQuote(before.toString());
        if (this == NONE || NUMBER_OR_NAME.matcher(value).matches()) {
            return Optional.of(value);
        } else if (quote.equals("#") || (quote.isEmpty() && this != SHELL)) {
            return Optional.empty();
        }
        return Optional.of(
                switch (this) {
                    case SQL -> value.replace(quote, quote + quote);
                    case SHELL -> quote + ShellWord.of(value) + quote;
                    default ->
                        value.replace("\\", "\\\\").replace(quote, "\\" + quote).replace("\n", "\\n");
                });
    }

    /** The quote of the literal that the code ends in; {@code #} in a comment or an escape; or else nothing. */
    private String openQuote(String code) {
        String quote = "";
        int at = 0;
        while (at < code.length()) {
            String character = code.substring(at, at + 1);
            String commentEnd = quote.isEmpty() ? commentEnd(code, at) : "";
            if (!commentEnd.isEmpty()) {
                int end = code.indexOf(commentEnd, at + commentEnd.length());
                at = end < 0 ? code.length() : end + commentEnd.length() - 1;
            } else if (character.equals("\\") && (this == C || (this == SHELL && !quote.equals("'")))) {
                at++;
            } else if (quote.isEmpty() ? "'\"".contains(character) : quote.equals(character)) {
                quote = quote.isEmpty() ? character : "";
            }
            at++;
        }
        boolean nested = this == SHELL && (code.contains("`") || code.contains("$(") || code.contains("<<"));
        return at > code.length() || nested ? "#" : quote;
    }

    private String commentEnd(String code, int at) {
        if (this == SHELL) {
            return code.charAt(at) == '#' && (at == 0 || Character.isWhitespace(code.charAt(at - 1))) ? "\n" : "";
        }
        return code.startsWith("//", at) || code.charAt(at) == '#' ? "\n" : code.startsWith("/*", at) ? "*/" : "";
    }
}
