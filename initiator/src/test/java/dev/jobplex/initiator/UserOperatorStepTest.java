package dev.jobplex.initiator;

import static dev.jobplex.initiator.TestSite.retcode;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.spool.JobRecord;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserOperatorStepTest extends SharedSite {
    @BeforeAll
    static void storeTheManualsOperator() throws IOException {
        byte[] jar = JavaBuild.of(site, "Rank", example("java")).jar("Operator-Class", "Rank");
        site.putMember("MY.LOAD", "RANK", new Layout(RecordFormat.U, 512, CodePage.LATIN_1), jar);
    }

    private static String example(String language) throws IOException {
        return JavaStepTest.example("own-operators.md", language);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'DD:STEPLIB(RANK)' -class Rank", "DD:JAR"})
    void runsFromAMemberOfSteplibOrFromADd(String jar) throws IOException {
        JobRecord job = site.run(example("jcl").replace("'DD:STEPLIB(RANK)' -class Rank", jar)
                + "//JAR DD DSN=MY.LOAD(RANK),DISP=SHR\n");
        assertThat(retcode(job)).as(site.log(job)).isEqualTo("CC 0000");
        assertThat(String.join("\n", site.output(job, "SYSPRINT")))
                .contains("shop:N amount:2 rank:1", "shop:N amount:0 rank:2", "shop:S amount:3 rank:1");
    }

    @Test
    void aMissingMemberIsNamed() throws IOException {
        JobRecord job = site.run(example("jcl").replace("(RANK)", "(RANG)"));
        assertThat(String.join("\n", site.output(job, "SYSPRINT")))
                .contains("no library of DD STEPLIB has a member RANG");
    }
}
