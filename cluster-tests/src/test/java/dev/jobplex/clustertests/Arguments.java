package dev.jobplex.clustertests;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What bin/bench was given, with the words and the numbers apart. */
record Arguments(List<String> words, List<Integer> numbers) {
    private static final String NUMBER = "[1-9][0-9]{0,5}";

    static Arguments of(String... given) {
        return new Arguments(
                Stream.of(given).filter(each -> !each.matches(NUMBER)).toList(),
                Stream.of(given)
                        .filter(each -> each.matches(NUMBER))
                        .map(Integer::valueOf)
                        .toList());
    }

    static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static List<String> words(Enum<?>[] choices) {
        return Stream.of(choices).map(Arguments::word).toList();
    }

    int number(int index, int otherwise) {
        return index < numbers.size() ? numbers.get(index) : otherwise;
    }

    <E extends Enum<E>> List<E> chosen(E[] choices, List<E> otherwise) {
        return words.isEmpty()
                ? otherwise
                : Stream.of(choices).filter(each -> words.contains(word(each))).toList();
    }
}
