package dev.jobplex.jcl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables a semicolon ends a card, and the job's first JOB statement is line 1. */
class RouteTest {
    private static final NodeNames NODES =
            new NodeNames("HOME", Set.of("PARIS", "TOKYO"), Map.of("OLDPLEX", "HOME", "N5", "PARIS"));
    private static final String STEP = "//S EXEC PGM=X";

    private static JobSource source(String cards) {
        return Jcl.source(("//OUTER JOB;" + cards).replace("STEP", STEP).replace(';', '\n'));
    }

    private static Route route(String cards) {
        return Route.of(source(cards), NODES, false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            STEP                                         |
            /*ROUTE XEQ PARIS;STEP                       | PARIS
            /*ROUTE   XEQ   PARIS   a comment;STEP       | PARIS
            STEP;/*XEQ TOKYO                             | TOKYO
            /*XEQ TOKYO;/*ROUTE XEQ PARIS;STEP           | PARIS
            /*XEQ TOKYO;/*ROUTE XEQ LOCAL;STEP           |
            /*XEQ HOME;STEP                              |
            /*XEQ OLDPLEX;STEP                           |
            /*XEQ N5;STEP                                | PARIS
            //*ROUTE XEQ PARIS;STEP                      |
            STEP;//IN DD DATA,DLM=$$;/*XEQ PARIS;$$      |
            //P PROC;/*XEQ PARIS;STEP;// PEND;// EXEC P  |
            /*XEQ PARIS;/*ROUTE PRINT LOCAL;STEP         | PARIS
            """)
    void theLastRoutingCardOfTheJobItselfDecides(String cards, String site) {
        Route route = route(cards);

        assertThat(route.site()).isEqualTo(site);
        assertThat(route.diagnostics()).isEmpty();
        assertThat(route.isWrapped()).isFalse();
        assertThat(route.check(Jcl.site().environment()).hasErrors()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /*XMIT PARIS;//INNER JOB;STEP                                     | //INNER JOB;STEP
            /*XMIT PARIS;//INNER JOB;/*JOBPARM S=*;STEP;/*;//* done;//        | //INNER JOB;/*JOBPARM S=*;STEP
            /*XMIT PARIS   DLM=$$;//INNER JOB;STEP;//I DD *;A;/*;STEP;$$      | //INNER JOB;STEP;//I DD *;A;/*;STEP
            /*XMIT N5 DLM='+ ';/*PRIORITY 3;//INNER JOB;STEP;+                | /*PRIORITY 3;//INNER JOB;STEP
            /*NETACCT 7;//X XMIT DEST=PARIS;//INNER JOB;STEP;/*               | //INNER JOB;STEP
            // XMIT DLM=AA,;//  DEST=PARIS a comment;//INNER JOB;STEP;//;AA   | //INNER JOB;STEP;//
            // XMIT DEST=PARIS,DLM=AA;//INNER JOB;STEP;/*EOF                  | //INNER JOB;STEP
            // XMIT DEST=PARIS,DLM=AA,SUBCHARS='/+';//INNER JOB;STEP;//I DD DATA,DLM=BB;/+EOF;/+X;BB;AA \
                | //INNER JOB;STEP;//I DD DATA,DLM=BB;/*EOF;/+X;BB
            // XMIT DEST=PARIS,DLM=AA,SUBCHARS='&&&&';//INNER JOB;STEP;//I DD DATA,DLM=BB;&&EOF;BB;AA \
                | //INNER JOB;STEP;//I DD DATA,DLM=BB;/*EOF;BB
            """)
    void xmitSendsTheJobUpToItsDelimiter(String cards, String sent) {
        Route route = route(cards);

        assertThat(route.diagnostics()).isEmpty();
        assertThat(route.site()).isEqualTo("PARIS");
        assertThat(String.join(";", route.running().cards())).isEqualTo(sent.replace("STEP", STEP));
        assertThat(route.source().cards().get(0)).isEqualTo("//OUTER JOB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /*XEQ PARSI;STEP                                    | JPXC009I 2:7  | node PARSI is not known here
            /*ROUTE XEQ;STEP                                    | IEFC632I 2:12 | the name of a node is missing
            /*XEQ &NODE;STEP                                    | IEFC632I 2:7  | symbols are not resolved
            /*XEQ paris;STEP                                    | IEFC632I 2:7  | is not a valid node
            /*XMIT;//INNER JOB;STEP                             | IEFC632I 2:1  | needs the name of a node
            // XMIT DLM=AA;//INNER JOB;STEP;AA                  | IEFC632I 2:4  | XMIT needs DEST=node
            // XMIT DEST=ROME;//INNER JOB;STEP                  | JPXC009I 2:14 | node ROME is not known here
            // XMIT DEST=PARIS,DLM=A;//INNER JOB;STEP           | IEFC632I 2:20 | DLM must be 2 to 18
            // XMIT DEST=PARIS,SUBCHARS=A;//INNER JOB;STEP      | IEFC632I 2:20 | SUBCHARS must be 2
            // XMIT DEST=PARIS,CLASS=A;//INNER JOB;STEP         | IEFC630I 2:20 | CLASS=A is not a parameter
            STEP;// XMIT DEST=PARIS;//INNER JOB;STEP            | IEFC019I 3:1  | must directly follow the JOB
            /*XEQ TOKYO;/*XMIT PARIS;//INNER JOB;STEP           | IEFC019I 3:1  | must directly follow the JOB
            /*XMIT PARIS;STEP                                   | JPXC002I 3:1  | no JOB statement
            /*XMIT PARIS;/*                                     | JPXC002I 2:1  | its own JOB statement must follow
            /*XMIT PARIS;//A JOB;STEP;//B JOB;STEP              | IEFC019I 5:1  | sends one job
            /*XMIT PARIS;//A JOB;STEP;//I DD *;A;/*;STEP        | IEFC019I 8:1  | ended at line 7
            /*XMIT PARIS DLM=AA;//A JOB;/*XMIT HOME;//B JOB;AA  | IEFC019I 4:1  | an XMIT of its own
            """)
    void aFaultyRouteIsAnErrorAtItsPlace(String cards, String place, String message) {
        Route route = route(cards);
        Conversion checked = route.check(Jcl.site().environment());

        assertThat(route.site()).isNull();
        assertThat(checked.job()).isNull();
        assertThat(checked.diagnostics()).singleElement().satisfies(error -> {
            assertThat(error.isError()).isTrue();
            assertThat(Jcl.place(error)).isEqualTo(place);
            assertThat(error.message()).contains(message);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /*XEQ PARIS.GUEST;STEP                                     | GUEST has no effect
            /*XMIT PARIS(GUEST);//INNER JOB;STEP                       | GUEST has no effect
            /*ROUTE XEQ PARIS:GUEST;STEP                               | GUEST has no effect
            /*JOBPARM S=*;/*XMIT PARIS;//INNER JOB;STEP                | put it in the job that is sent
            /*XEQ PARIS;/*ROUTE PRINT TOKYO.R5;STEP                    | output is not sent to TOKYO
            /*XEQ PARIS;STEP;//O DD SYSOUT=A,DEST=(TOKYO,BOB)          | output is not sent to TOKYO
            /*XEQ PARIS;//O OUTPUT DEST=TOKYO;STEP;//P DD SYSOUT=A,DEST=R5 | output is not sent to TOKYO
            """)
    void whatHasNoEffectIsNamed(String cards, String message) {
        Route route = route(cards);

        assertThat(route.site()).isEqualTo("PARIS");
        assertThat(route.diagnostics())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains(message);
    }

    @Test
    void xmitToThisSiteRunsTheSecondJobWhereverThatAsks() {
        Route here = route("/*XMIT OLDPLEX;//INNER JOB;STEP");
        JobSource held = Jcl.source("//OUTER JOB TYPRUN=HOLD\n/*XMIT LOCAL\n//INNER JOB\n" + STEP);

        assertThat(here.site()).isNull();
        assertThat(here.check(Jcl.site().environment()).header().name()).isEqualTo("INNER");
        assertThat(route("/*XMIT HOME;//INNER JOB;/*XEQ TOKYO;STEP").site()).isEqualTo("TOKYO");
        assertThat(Route.of(held, NODES, false).hasErrors()).isTrue();
    }

    @Test
    void checkOfAJobForAnotherSiteFindsFaultsOfSyntaxButLooksNothingUp() {
        Environment here = Jcl.site().environment();
        String foreign = "/*XEQ PARIS;// JCLLIB ORDER=THEIR.LIB;// EXEC THEIRS,A=&THEIRS;STEP;//I DD *;\u20AC";

        assertThat(route(foreign).check(here).diagnostics()).isEmpty();
        assertThat(route("/*XMIT PARIS;//INNER JOB;STEP,FOO=1").check(here).diagnostics())
                .extracting(Jcl::place)
                .containsExactly("IEFC630I 4:16");
        assertThat(Route.of(source("/*XEQ ROME;STEP"), NODES, true).hasErrors()).isFalse();
    }

    @Test
    void theSecondJobStatementBelongsToItsXmitAndLosesItsPassword() {
        String deck = "//A JOB;/*XMIT PARIS;//B JOB USER=U,PASSWORD=SECRET;STEP;/*;//C JOB;STEP";
        List<JobSource> jobs = Jcl.read(
                        deck.replace("STEP", STEP).replace(';', '\n').getBytes(StandardCharsets.UTF_8))
                .jobs();

        assertThat(jobs).extracting(JobSource::firstLine).containsExactly(1, 6);
        assertThat(Passwords.hidden(jobs.get(0)).cards()).contains("//B JOB USER=U,PASSWORD=******");
        assertThat(Passwords.hidden(source("STEP;// XMIT DEST=PARIS;//B JOB PASSWORD=SECRET"))
                        .cards())
                .contains("//B JOB PASSWORD=******");
    }

    @Test
    void routingOutsideAJobOrXmitInAProcedureIsAnError() {
        assertThat(Jcl.read(("/*XEQ PARIS\n//A JOB\n" + STEP).getBytes(StandardCharsets.UTF_8))
                        .hasErrors())
                .isTrue();
        assertThat(Jcl.site()
                        .with("P", STEP + "\n// XMIT DEST=PARIS")
                        .error("// EXEC P")
                        .message())
                .contains("must directly follow");
    }
}
