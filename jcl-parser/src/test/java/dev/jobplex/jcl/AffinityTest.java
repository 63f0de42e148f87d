package dev.jobplex.jcl;

import static dev.jobplex.jcl.Jcl.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.jcl.model.JobHeader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AffinityTest {
    private static Conversion convert(String header) {
        return site().convert("//J JOB " + header.replace(';', '\n') + "\n//S EXEC PGM=X");
    }

    private static void assertPlaced(JobHeader header, String members, String excluded) {
        assertThat(String.join(" ", header.systemAffinity())).isEqualTo(members);
        assertThat(String.join(" ", header.excludedSystems())).isEqualTo(excluded);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SYSAFF=SYSB                                | SYSB      | ''",
                "SYSAFF=(SYSB,*,SYSA)                       | SYSB SYSA | ''",
                "SYSAFF=&SYSNAME                            | SYSA      | ''",
                "SYSAFF=-&SYSNAME                           | ''        | SYSA",
                "SYSAFF=ANY                                 | ''        | ''",
                "SYSAFF=-SYSB                               | ''        | SYSB",
                "SYSTEM=-*                                  | ''        | SYSA",
                "SYSTEM=(-SYSB,*,SYSC)                      | ''        | SYSB SYSA SYSC",
                "SYSAFF=(-SYSB,-SYSC)                       | ''        | SYSB SYSC",
                "SYSAFF=(SYSB,-SYSC,SYSD)                   | SYSB SYSD | SYSC",
                "SYSAFF=(ANY,-SYSC)                         | ''        | SYSC",
                "SYSTEM=(SYSB,IND)                          | SYSB IND  | ''",
                ";/*JOBPARM S=(-SYSB,SYSC)                  | ''        | SYSB SYSC",
                ";/*JOBPARM S=((SYSB,SYSC))                 | SYSB SYSC | ''",
                ";/*JOBPARM S=-SYSB;/*JOBPARM S=SYSC        | SYSC      | ''",
                ";/*JOBPARM S=SYSB;/*JOBPARM RESTART=Y      | SYSB      | ''",
                "SYSTEM=SYSC;/*JOBPARM SYSAFF=-SYSC         | SYSC      | ''",
                "SYSAFF=-SYSC;/*JOBPARM SYSAFF=SYSC         | ''        | SYSC"
            })
    void aListAllowsItsMembersAndAMinusSignExcludes(String header, String members, String excluded) {
        Conversion conversion = convert(header);

        assertThat(conversion.diagnostics()).isEmpty();
        assertPlaced(conversion.header(), members, excluded);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SYSAFF=(SYSB,IND)                   | SYSB      | ''   | IND is ignored",
                "SYSAFF=(-SYSB,IND)                  | ''        | SYSB | IND is ignored",
                "SYSAFF=(ANY,IND)                    | ''        | ''   | IND is ignored",
                ";/*JOBPARM SYSAFF=((SYSB,*),IND)    | SYSB SYSA | ''   | IND is ignored",
                "SYSTEM=JGLOBAL                      | ''        | ''   | JGLOBAL is taken as ANY",
                "SYSTEM=JLOCAL                       | ''        | ''   | JLOCAL is taken as ANY",
                "SYSAFF=(SYSB,ANY)                   | ''        | ''   | allows any member"
            })
    void whatMeansNothingHereDrawsAWarning(String header, String members, String excluded, String warning) {
        Conversion conversion = convert(header);

        assertThat(conversion.hasErrors()).isFalse();
        assertThat(conversion.diagnostics())
                .singleElement()
                .matches(d -> d.message().contains(warning));
        assertPlaced(conversion.header(), members, excluded);
    }

    /** Spools hold such jobs, and convert them again when they are selected. */
    @Test
    void aListLongerThanZosTakesIsKeptWhole() {
        String names = IntStream.range(0, 33).mapToObj(n -> "M" + n).collect(Collectors.joining(",;// "));

        assertThat(convert("SYSAFF=(" + names + ")").diagnostics()).isEmpty();
        Conversion conversion = convert("SYSTEM=(" + names + ")");
        assertThat(conversion.hasErrors()).isFalse();
        assertThat(conversion.diagnostics())
                .singleElement()
                .matches(d -> d.message().contains("more than 32"));
        assertThat(conversion.header().systemAffinity()).hasSize(33);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "SCHENV=DB2P               | DB2P",
                "SCHENV=1                  | 1",
                "SCHENV='DB2P'             | DB2P",
                "SCHENV='PLEX_D01'         | PLEX_D01",
                "SCHENV=$#@4567890123456   | $#@4567890123456",
                "SCHENV=&SYSNAME.DB        | SYSADB",
                "SCHENV=                   |"
            })
    void schenvNamesAnEnvironment(String header, String environment) {
        Conversion conversion = convert(header);

        assertThat(conversion.diagnostics()).isEmpty();
        assertThat(conversion.header().environment()).isEqualTo(environment);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "SYSAFF=IND                  | IND comes last",
                "SYSAFF=(IND,SYSB)           | IND comes last",
                "SYSAFF=-ANY                 | ANY cannot be excluded",
                "SYSTEM=(-SYSB,JLOCAL)       | JLOCAL cannot be excluded",
                "SYSAFF=(*,-SYSA)            | excludes every member that it allows",
                "SYSAFF=(SYSB,,SYSC)         | '' is not a member's name",
                "SYSAFF=-                    | '' is not a member's name",
                "SYSTEM=NINECHARS            | not a member's name",
                "SYSAFF=SYSB,SYSTEM=SYSB     | cannot both be coded",
                ";/*JOBPARM S=&SYSNAME       | symbols are not resolved on /*JOBPARM",
                "SCHENV=PLEX_D01             | SCHENV='PLEX_D01'",
                "SCHENV='PLEX_'              | with _ only between them",
                "SCHENV='_PLEX'              | with _ only between them",
                "SCHENV='db2p'               | capital letters",
                "SCHENV=(A,B)                | not a scheduling environment's name",
                "SCHENV=A2345678901234567    | 1 to 16"
            })
    void aBadPlacementIsOneError(String header, String message) {
        assertThat(site().error("//J JOB " + header.replace(';', '\n') + "\n//S EXEC PGM=X")
                        .message())
                .contains(message);
    }
}
