package dev.jobplex.osh.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.osh.Place;
import dev.jobplex.osh.Word;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchemaParserTest {
    private static Word word(String text) {
        return new Word(text, new Place("s", 1, 1), true);
    }

    @Test
    void everyTypeIsSpelledAsItIsRead() {
        String text = "record ( a:int8; b:nullable uint64; c:decimal[9,2]; d:string[4]; e:ustring[max=7]; f:raw; "
                + "g:date; h:time[microseconds]; i:timestamp; j:dfloat; )";

        assertThat(SchemaParser.parse(word(text)).schema()).hasToString(text);
        assertThat(SchemaParser.field("x", word("nullable decimal[5]"))).hasToString("x:nullable decimal[5,0]");
    }

    @Test
    void vectorsAndSubrecordsAreFlattenedAndPlacedOnce() {
        Declaration record = SchemaParser.parse(word("""
                \uFEFF// a comment\r
                record ( a, b: string[]; /* another */
                  s[2]: subrec {position=4, binary} (x: int16 {text}; y: not_nullable date) )"""));

        assertThat(record.schema())
                .hasToString("record ( a:string; b:string; s[0].x:int16; s[0].y:date; s[1].x:int16; s[1].y:date; )");
        assertThat(record.members())
                .filteredOn(member -> member.property("position").isPresent())
                .extracting(member -> member.field().name())
                .containsExactly("s[0].x");
        assertThat(record.members().get(4).properties())
                .extracting(Property::name)
                .containsExactly("binary", "text");
    }

    @Test
    void propertiesNestAndResolveEscapes() {
        Declaration record = SchemaParser.parse(
                word("record {delim='\\t', fill='é\\xFF\\0'} (n: int32 {cycle={init=-1, incr=2}};)"));

        assertThat(record.properties().get(0).value().text()).isEqualTo("\t");
        assertThat(record.properties().get(1).bytes(text -> text.getBytes(StandardCharsets.UTF_8)))
                .containsExactly(0xC3, 0xA9, 0xFF, 0);
        assertThat(record.members().get(0).property("cycle").flatMap(cycle -> cycle.part("init")))
                .hasValueSatisfying(
                        init -> assertThat(init.value().number(-9, 9)).isEqualTo(-1));
    }

    @Test
    void aFaultIsNamedAtItsPlace() {
        Map.of(
                        "record (a: int32;\n a: date;)",
                        "s:2:2: the field a is declared twice",
                        "record (a[2]: int8; 'a[1]': date)",
                        "s:1:22: the field a[1] is declared twice",
                        "record (a: int33;)",
                        "s:1:12: expected one of int8",
                        "record (a[]: int8;)",
                        "s:1:9: a vector of variable length",
                        "record (a: tagged (b: int8;);)",
                        "s:1:12: a tagged field is not supported",
                        "record (a: int8 b: int8)",
                        "s:1:17: expected ';', not 'b'",
                        "record {delim=',} (a: int8)",
                        "s:1:15: this quote is never closed",
                        "record (a[9000]: subrec (b[9000]: int8))",
                        "may have 10000 fields",
                        "record (" + "a: subrec (".repeat(99),
                        "may nest 16 deep")
                .forEach((text, message) ->
                        assertThatThrownBy(() -> SchemaParser.parse(word(text))).hasMessageContaining(message));
    }
}
