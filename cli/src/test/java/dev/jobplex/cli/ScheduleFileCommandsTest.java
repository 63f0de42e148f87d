package dev.jobplex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jobplex.cli.TestSite.Result;
import dev.jobplex.member.api.Json;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the command does with files alone. */
class ScheduleFileCommandsTest extends SiteTest {
    private static final String YAML = """
            calendars:
              bank: {holidays: [{name: Good Friday, date: 2027-03-26}], complete-until: 2999-01-01}
            schedules:
              night:
                submit: night.jcl
                cron: 30 1 * * *
                zone: Europe/London
                business-day: {starts: 06:00}
                deadline: 2h
              pay: {submit-dataset: A.JCL(PAY), cron: 0 9 26 * *, calendar: bank, free-day: next}
              load: {submit: load.jcl, arrival: {generation: A.IN}}
            """;

    private String file;

    @BeforeEach
    void writeFiles() throws IOException {
        site.file("night.jcl", "//NIGHT JOB\n//S EXEC PGM=IEFBR14\n//D DD DSN=A.D&BUSYMD..J&BUSJUL,DISP=SHR\n");
        site.file("load.jcl", "//LOAD JOB\n//S EXEC PGM=IEFBR14\n//D DD DSN=&ARRIVED,DISP=SHR\n");
        file = site.file("a.yaml", YAML);
    }

    private Result next(String options) {
        return site.call(Stream.concat(Stream.of("schedule", "next", file), Stream.of(options.split(" ")))
                .toArray(String[]::new));
    }

    @Test
    void nextMergesTheSchedulesAndSaysWhyAFiringIsMoved() {
        Result result = next("--from 2027-03-27T01:30 --until 2027-03-29");

        assertThat(result.out()).isEqualTo("""
                SCHEDULE  TIME                      BUSINESS-DATE  DEADLINE                  MOVED
                night     Sat 2027-03-27 01:30 GMT  2027-03-26     Sat 2027-03-27 03:30 GMT  -
                night     Sun 2027-03-28 02:00 BST  2027-03-27     Sun 2027-03-28 04:00 BST  the clocks skip 01:30
                night     Mon 2027-03-29 01:30 BST  2027-03-28     Mon 2027-03-29 03:30 BST  -
                pay       Mon 2027-03-29 09:00 UTC  2027-03-26     -                         2027-03-26 is Good Friday
                """);
        assertThat(result.err()).isEqualTo("load has no times: it fires on new generation of A.IN\n");
        assertThat(site.members).isEmpty();
    }

    @Test
    void aNameChoosesAmongTheSchedulesOfTheFiles() throws IOException {
        JsonNode rows = Json.MAPPER.readTree(
                next("night --from 2027-06-01T00:31Z --count 1 --json").out());

        assertThat(rows.toString()).isEqualTo("""
                [{"schedule":"night","due":"2027-06-02T00:30:00Z","local":"2027-06-02T01:30:00+01:00",\
                "zone":"Europe/London","business-date":"2027-06-01","deadline":"2027-06-02T02:30:00Z","moved":null}]""");
        assertThat(next("nihgt").err()).contains("did you mean night?");
        assertThat(next("pay --from 2999-01-01").err()).contains("lists holidays only until 2999-01-01");
    }

    @Test
    void wrongOptionsAreRefused() {
        for (String options :
                new String[] {"--count 0", "--from 1/2/27", "--until 2027-02-30", "--from 2027-02-02 --until 2027-02-01"
                }) {
            assertThat(next(options).code()).as(options).isEqualTo(Exit.WRONG_CALL);
        }
    }

    @Test
    void checkConvertsTheJclWithTheSymbolsOfAFiring() throws IOException {
        assertThat(site.call("schedule", "check", file))
                .isEqualTo(new Result(0, "", "3 schedules checked: 0 errors, 0 warnings\n"));

        site.file("night.jcl", "//NIGHT JOB\n//S EXEC PGM=IEFBR14\n//D DD DSN=A.D&BUSDATE,DISP=SHR\n");
        site.file("a.yaml", YAML.replace("deadline: 2h", "end: 2020-01-01"));
        Result result = site.call("schedule", "check", file);

        assertThat(result.code()).isEqualTo(Exit.FAILED);
        assertThat(result.out())
                .contains("night: warning: it will not fire again", "night.jcl:3:", "in the schedule night");
        assertThat(Json.MAPPER.readTree(
                        site.call("schedule", "check", file, "--json").out()))
                .map(row -> row.path("schedule").asText() + " "
                        + row.path("severity").asText())
                .containsExactly("night warning", "night error");
    }

    @Test
    void checkFindsWhatAPlainCheckFinds() throws IOException {
        String jcl = site.file("night.jcl", """
                //DAY JOBGROUP
                //FIRST GJOB
                //DAY ENDGROUP
                //OTHER JOB
                // SCHEDULE JOBGROUP=DAY
                //S EXEC PGM=OSH,PARM='nosuchoperator'
                """);
        String plain = site.call("check", jcl).out();
        Result result = site.call("schedule", "check", file);

        assertThat(result.code()).isEqualTo(Exit.FAILED);
        for (String out : List.of(plain, result.out())) {
            assertThat(out).contains("has no GJOB or SJOB OTHER", "JPX250E");
        }
    }

    @Test
    void symbolsAreWhatAPlainCheckLacks() throws IOException {
        String jcl = site.file("pay.jcl", "//PAY JOB\n//S EXEC PGM=IEFBR14\n//D DD DSN=A.D&PREVYMD,DISP=SHR\n");
        List<String> options = site.call("schedule", "symbols", file, "pay", "--date", "2027-03-29")
                .out()
                .lines()
                .toList();

        assertThat(options).contains("--set=BUSDATE=20270329", "--set=PREVYMD=270325");
        assertThat(site.call("check", jcl).err()).contains("jobplex schedule symbols");
        assertThat(site.call(Stream.concat(Stream.of("check", jcl), options.stream())
                                .toArray(String[]::new))
                        .code())
                .isZero();
        assertThat(site.call("schedule", "symbols", file).err()).contains("that is 3 schedules");
    }

    @Test
    void aFaultyOrEmptyFileFailsBeforeAMemberIsAsked() throws IOException {
        site.file("a.yaml", YAML.replace("deadline", "dedline"));
        String fault = file + ":9:5: error: unknown key 'dedline'; did you mean deadline?\n";

        assertThat(site.call("schedule", "check", file)).isEqualTo(new Result(Exit.FAILED, fault, ""));
        assertThat(Json.MAPPER
                        .readTree(site.call("schedule", "check", file, "--json").out())
                        .findValuesAsText("place"))
                .containsExactly(file + ":9:5");
        assertThat(site.call("schedule", "apply", file)).isEqualTo(new Result(Exit.WRONG_CALL, "", fault));
        assertThat(site.call("schedule", "apply", "--prune", site.file("empty.yaml", ""))
                        .err())
                .contains("there is no schedule in");
        assertThat(site.members).isEmpty();
    }
}
