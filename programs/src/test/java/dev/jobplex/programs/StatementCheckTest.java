package dev.jobplex.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StatementCheckTest {
    private static ControlStatements examine(String program, String parm, String... cards) {
        return ControlStatements.examine(program, parm, dd -> Optional.of(List.of(cards)));
    }

    @Test
    void parmCountsInEitherCaseAsInARun() {
        assertThat(examine("IDCAMS", "", "LISTCAT").refusals()).hasSize(1);
        assertThat(examine("IDCAMS", "margins(1 72)", "LISTCAT").refusals()).isEmpty();
        assertThat(examine("IRXJCL", "report 2024").execs()).containsExactly("REPORT");
    }

    @Test
    void alterDoesNotDropRollinBesideNewname() {
        assertThat(examine("IDCAMS", "", " ALTER A.B.G0001V00 NEWNAME(A.C) ROLLIN")
                        .refusals())
                .containsExactly("KEYWORDS NEWNAME AND ROLLIN EXCLUDE EACH OTHER");
    }
}
