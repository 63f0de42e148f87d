package dev.jobplex.rnl;

import static dev.jobplex.rnl.Decision.GLOBAL;
import static dev.jobplex.rnl.Decision.LOCAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceNameListsTest {
    private static final String LISTS = """
            RNLDEF RNL(INCL) TYPE(GENERIC)  QNAME(APP)
            RNLDEF RNL(INCL) TYPE(SPECIFIC) QNAME(APP) RNAME(TEMP.KEEP)
            RNLDEF RNL(EXCL) TYPE(GENERIC)  QNAME(APP) RNAME(TEMP.)
            RNLDEF RNL(EXCL) TYPE(SPECIFIC) QNAME(SYSDSN) RNAME(SYS1.DAE)
            RNLDEF RNL(EXCL) TYPE(GENERIC)  QNAME(SYSZDSN) RNAME('PADDED   ')
            RNLDEF RNL(EXCL) TYPE(PATTERN)  QNAME(SYS?SN??) RNAME(SYS1.*.MAN?)
            RNLDEF RNL(EXCL) TYPE(GENERIC)  QNAME(SYSVTOC) RNAME(WORK)
            RNLDEF RNL(CON)  TYPE(PATTERN)  QNAME(SYSV*)
            """;

    @ParameterizedTest
    @CsvSource({
        "SYSTEM,  OTHER,    X,            LOCAL",
        "SYSTEM,  APP,      X,            GLOBAL",
        "SYSTEM,  APPS,     X,            LOCAL",
        "SYSTEM,  APP,      TEMP.X,       LOCAL",
        "SYSTEM,  APP,      TEMP.KEEP,    LOCAL",
        "SYSTEMS, OTHER,    X,            GLOBAL",
        "SYSTEMS, APP,      TEMP.X,       LOCAL",
        "SYSTEMS, SYSZDSN,  PAY.MASTER,   GLOBAL",
        "SYSTEMS, SYSZDSN,  SYS1.DAE,     LOCAL",
        "SYSTEMS, SYSZDSN,  SYS1.DAE2,    GLOBAL",
        "SYSTEMS, SYSZWRIT, SYS1.DAE,     LOCAL",
        "SYSTEMS, SYSZDSN,  PADDED,       LOCAL",
        "SYSTEMS, SYSZDSN,  PADDED.MORE,  GLOBAL",
        "SYSTEMS, SYSZDSN,  SYS1.A.B.MAN1, LOCAL",
        "SYSTEMS, SYSZDSN,  SYS1.A.MAN,   GLOBAL",
        "SYSTEMS, SYSVTOC,  PROD01,       GLOBAL",
        "RESERVE, SYSVTOC,  PROD01,       GLOBAL",
        "RESERVE, SYSVTOC,  WORK01,       LOCAL_WITH_RESERVE",
        "RESERVE, APP,      X,            GLOBAL_WITH_RESERVE"
    })
    void listsDecideAsOnZos(RequestKind kind, String qname, String rname, Decision expected) throws RnlException {
        assertThat(ResourceNameLists.parse("rnl", LISTS).decide(kind, qname, rname))
                .isEqualTo(expected);
    }

    @Test
    void withNoListsADataSetIsGlobal() {
        assertThat(ResourceNameLists.NONE.decide(RequestKind.SYSTEMS, Qnames.DATASET, "A.B"))
                .isEqualTo(GLOBAL);
    }

    @Test
    void jobNameLocksAreGlobalWhateverTheListsSay() throws RnlException {
        ResourceNameLists lists = ResourceNameLists.parse("rnl", "RNLDEF RNL(EXCL) TYPE(PATTERN) QNAME(*)");
        assertThat(lists.decide(RequestKind.SYSTEM, Qnames.DISPATCH, "PAY")).isEqualTo(GLOBAL);
        assertThat(lists.decide(RequestKind.SYSTEMS, Qnames.JOB_NAME, "PAY")).isEqualTo(GLOBAL);
        assertThat(lists.decide(RequestKind.SYSTEMS, Qnames.DATASET, "PAY")).isEqualTo(LOCAL);
    }

    @Test
    void wildcardsAgreeWithRegularExpressions() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String pattern = word(random, "AB*?");
            String name = word(random, "AB");
            assertThat(Wildcards.match(pattern, name))
                    .as("%s on %s", pattern, name)
                    .isEqualTo(name.matches(pattern.replace("*", ".*").replace('?', '.')));
        }
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void manyStarsDoNotBacktrackExponentially() {
        assertThat(Wildcards.match("*A".repeat(127) + "B", "A".repeat(255))).isFalse();
    }

    private static String word(Random random, String letters) {
        StringBuilder word = new StringBuilder();
        random.ints(random.nextInt(8), 0, letters.length()).forEach(i -> word.append(letters.charAt(i)));
        return word.toString();
    }

    @Test
    void theTextParsesBackWhateverTheNamesHold() throws RnlException {
        ResourceNameLists lists = ResourceNameLists.parse("rnl", LISTS + """
                RNLDEF RNL(EXCL) TYPE(SPECIFIC) QNAME('it''s') RNAME('a* /* b ')
                RNLDEF RNL(EXCL) TYPE(GENERIC) QNAME(SYSDSN) RNAME('  ')
                RNLDEF RNL(EXCL) TYPE(GENERIC) QNAME(RNLDEF) RNAME(X'00C1150D25')
                """);

        ResourceNameLists again = ResourceNameLists.parse("text", lists.text());

        assertThat(again).isEqualTo(lists).hasSameHashCodeAs(lists);
        assertThat(lists.text()).hasLineCount(11).doesNotContain("\0");
        assertThat(again.decide(RequestKind.SYSTEMS, "it's", "a* /* b ")).isEqualTo(LOCAL);
        assertThat(ResourceNameLists.NONE.text()).isEmpty();
    }

    @Test
    void listsDifferByTheirEntriesAndNotByOrderCommentsOrDuplicates() throws RnlException {
        String a = "RNLDEF RNL(EXCL) TYPE(GENERIC) QNAME(SYSDSN) RNAME(A.)\n";
        String b = "RNLDEF RNL(INCL) TYPE(GENERIC) QNAME(B)\n";
        ResourceNameLists both = ResourceNameLists.parse("rnl", a + b);

        assertThat(ResourceNameLists.parse("rnl", "/* B */ rnldef qname('B') type(generic) rnl(incl) " + a + a))
                .isEqualTo(both);
        assertThat(ResourceNameLists.parse("rnl", a).differences(ResourceNameLists.parse("rnl", b), "SYSA", "SYSB"))
                .containsExactly("only in SYSA: " + a.strip(), "only in SYSB: " + b.strip());
    }
}
