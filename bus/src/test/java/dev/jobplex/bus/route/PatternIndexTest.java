package dev.jobplex.bus.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.busclient.protocol.Subject;
import dev.jobplex.busclient.protocol.SubjectPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PatternIndexTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final PatternIndex<SubjectPattern> index = new PatternIndex<>();
    private final List<SubjectPattern> filed = new ArrayList<>();

    @Test
    void itFindsWhatTryingEveryPatternFinds() {
        for (int i = 0; i < 1000; i++) {
            SubjectPattern pattern = anyPattern();
            if (filed.size() < 20) {
                filed.add(pattern);
                index.add(pattern, pattern);
            } else {
                assertThat(index.remove(pattern, pattern)).isEqualTo(filed.remove(pattern));
            }
            Subject subject = Subject.parse(anyLevels("ab"));

            assertThat(index.match(subject)).containsExactlyInAnyOrderElementsOf(those(p -> p.matches(subject)));
        }
        filed.forEach(pattern -> index.remove(pattern, pattern));
        assertThat(index.isEmpty()).isTrue();
    }

    private Set<SubjectPattern> those(Predicate<SubjectPattern> test) {
        return filed.stream().filter(test).collect(Collectors.toSet());
    }

    private SubjectPattern anyPattern() {
        return SubjectPattern.parse(
                random.nextInt(30) == 0 ? "/..." : anyLevels("ab*") + (random.nextBoolean() ? "/..." : ""));
    }

    private String anyLevels(String letters) {
        var levels = new StringBuilder();
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            levels.append('/').append(letters.charAt(random.nextInt(letters.length())));
        }
        return levels.toString();
    }
}
