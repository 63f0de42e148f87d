package dev.jobplex.osh.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.engine.FlowException;
import dev.jobplex.osh.Word;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptParserTest {
    private final Map<String, String> parameters = new HashMap<>();

    private List<Statement> statements(String script) {
        return ScriptParser.parse(Scripts.text(script), JobParameters.of(parameters));
    }

    private List<String> arguments(String script) {
        return statements(script).get(0).arguments().stream().map(Word::text).toList();
    }

    private Script parse(String script) {
        return Script.parse(Scripts.text(script), JobParameters.of(parameters));
    }

    @Test
    void quotesKeepBlanksAndOperatorsInAWord() {
        assertThat(arguments("copy 'a | b; #c' \"it's\" x='y z' 'q\\'r' '\\t' a\\;b a#b \\\n last # gone"))
                .containsExactly("a | b; #c", "it's", "x=y z", "q'r", "\\t", "a;b", "a#b", "last");
    }

    @Test
    void anUnquotedSchemaIsOneWordAsItWasWritten() {
        String schema =
                "record\n  {delim=')', quote='\\''}\n(\n  a:int32; // isn't (closed\n  s:subrec (b:string[4];);\n)";
        Statement statement = statements("copy -schema " + schema + "\n-x;").get(0);
        assertThat(statement.arguments()).extracting(Word::text).containsExactly("-schema", schema, "-x");
        assertThat(statement.arguments().get(1).place()).hasToString("s:1:14");
    }

    @Test
    void aPipeTakesTheFirstFreePortAndUnnumberedLinksTheNext() {
        List<Statement> both = statements("copy > b.v 0> a.v | copy < c.v 1< d.v");
        assertThat(both.get(0).outputs()).extracting(Link::isPipe).containsExactly(false, true, false);
        assertThat(both.get(1).inputs())
                .extracting(link -> link.isPipe() ? "|" : link.name().text())
                .containsExactly("|", "d.v", "c.v");
    }

    @Test
    void aValueStaysOneWordAndIsNeverAnOption() {
        parameters.put("Set.Dir", "a' ; copy > [&\"X\"] #");
        parameters.put("Flag", "-force");
        assertThat(arguments("copy '[&\"Set.Dir\"]x' [&Set.Dir]"))
                .containsExactly("a' ; copy > [&\"X\"] #x", "a' ; copy > [&\"X\"] #");
        assertThat(statements("copy [&\"Flag\"]").get(0).arguments().get(0).isOption())
                .isFalse();
    }

    @Test
    void aValueInCodeIsEscapedForThatCodeOrRefused() {
        parameters.put("V", "O'Brien \"\\");
        assertThat(
                        arguments(
                                "x -where \"n = '[&\"V\"]'\" -expression 'a = \"[&\"V\"]\";' -source 'cat [&\"V\"]' -where '[&\"V\"]'"))
                .contains("n = 'O''Brien \"\\'", "a = \"O'Brien \\\"\\\\\";", "cat 'O'\\''Brien \"\\'", "O'Brien \"\\");
        assertThatThrownBy(() -> arguments("x -where 'n = [&\"V\"]'"))
                .hasMessageStartingWith("s:1:15: the value of the job parameter V is no number or name");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
                    `# nothing` => s:1:1: the script has no operator
                    tsrot => s:1:1: there is no operator tsrot; did you mean tsort?
                    copy 'a => s:1:6: this quote is never closed
                    copy -s record (a => s:1:16: this ( has no )
                    copy | => s:1:7: expected an operator, not the end of the script
                    copy || copy => s:1:7: expected an operator, not '|'
                    copy < ; => s:1:8: expected the name of a link after <, not ';'
                    copy > out.txt => s:1:8: a link is NAME.v
                    copy [par => s:1:6: this [ has no ]
                    copy [par; seq] => s:1:7: an operator cannot be both
                    copy [fast] => s:1:7: [fast] is not supported for an operator
                    copy > [file] a => s:1:9: [file] is not supported for a link
                    copy 1< a.ds => s:1:9: input 1 is connected, but input 0 is not
                    copy 0> a.v 0> b.v => s:1:16: output 0 is connected twice
                    copy > sales.v; copy < sale.v => s:1:24: no operator writes sale.v; did you mean sales.v?
                    copy > a.v; copy > a.v => s:1:20: a.v is already written by copy at s:1:1
                    copy < a.v | tsort > a.v => s:1:12: the flow has a cycle: copy > tsort > copy
                    copy > a.ds; copy < a.ds => s:1:21: a.ds is written by this flow
                    copy [&"Dir"] => s:1:6: the job parameter Dir has no value
                    copy [&Dir => s:1:6: a job parameter is written
                    """)
    void aFaultIsNamedWithItsPlace(String script, String message) {
        assertThatThrownBy(() -> parse(script))
                .isInstanceOf(FlowException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void limitsAreRefused() {
        assertThatThrownBy(() -> parse("copy|".repeat(2000))).hasMessageContaining("at most 1000 operators");
        assertThatThrownBy(() -> parse("copy " + ">a.v ".repeat(6000))).hasMessageContaining("at most 5000 links");
        assertThatThrownBy(() -> parse("(".repeat(1_000_000))).hasMessageContaining("has no )");
        assertThatThrownBy(() -> parse(" ".repeat(Script.LONGEST + 1))).hasMessageContaining("characters");
    }

    @Test
    void aMutilatedScriptIsParsedOrRefusedWithAPlace() {
        parameters.put("D", "d/");
        String script = "copy [ident('A'); nodemap(n1, n2)] 0< [ds] '[&\"D\"]a.ds' 0> [pp; modify (a=b;)] 'A:x.v';\n"
                + "# note\ntsort -key a -s record {d='|'} (a:int8;) < 'A:x.v' | copy >| b.ds";
        var random = new Random(5);
        for (int round = 0; round < 3000; round++) {
            var changed = new StringBuilder(script);
            for (int edit = 0; edit < 3; edit++) {
                changed.setCharAt(random.nextInt(script.length()), script.charAt(random.nextInt(script.length())));
            }
            try {
                assertThat(parse(changed.toString()).writtenDds()).isEmpty();
            } catch (FlowException e) {
                assertThat(e.getMessage()).containsPattern("^s:\\d+:\\d+: ");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
                    import -file a | export -overwrite -file b => true
                    import -file DD:A | export -append -file DD:A => true
                    copy < a.ds >> DD:B => true
                    import -filepattern *.csv | export -file out.txt => true
                    import -file a -sourceNameField f > b.ds => true
                    lookup -table -key k -source -ifNotFound drop < a.ds < t.ds > b.ds => true
                    import -file a | export -append -file b => false
                    copy < a.ds >> b.ds => false
                    copy < a.ds >| ./a.ds => false
                    import -filepattern *.csv | export -file out.csv => false
                    import -source date > b.ds => false
                    lookup -table -fileset t < a.ds | lookup -createOnly -table -key k -save t => false
                    range -key k -sample m < a.ds | head | writerangemap -key k -rangemap m -overwrite => false
                    """)
    void aFlowIsRepeatableUnlessASecondRunCouldDiffer(String script, boolean repeatable) {
        assertThat(parse(script).isRepeatable(Path.of("/nowhere"))).isEqualTo(repeatable);
    }

    @Test
    void onlyOptionsThatNameFilesCountAsRead() {
        assertThat(parse("import -file /a -missingFile okay -schemafile /s | modify -specfile /m > DD:B")
                        .read())
                .extracting(name -> name.text())
                .containsExactly("/a", "/s", "/m");
    }
}
