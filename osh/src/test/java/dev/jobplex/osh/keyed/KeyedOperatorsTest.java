package dev.jobplex.osh.keyed;

import static dev.jobplex.osh.TestFlow.row;
import static dev.jobplex.osh.TestFlow.schema;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.engine.Engine;
import dev.jobplex.engine.Variables;
import dev.jobplex.engine.config.Configuration;
import dev.jobplex.osh.TestFlow;
import dev.jobplex.osh.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class KeyedOperatorsTest {
    private static final Schema PAIR = schema("k:int32", "v:string");

    @TempDir
    Path scratch;

    private TestFlow flow(int nodes, long memory, String... flags) {
        var variables = new Variables(Stream.of(flags).collect(Collectors.toMap(name -> name, name -> "1")));
        return new TestFlow(Engine.alone(), Configuration.local(nodes), variables, memory, scratch);
    }

    private TestFlow flow() {
        return flow(3, 1 << 24, "APT_DUMP_SCORE");
    }

    private List<List<Object>> run(Schema schema, List<List<Object>> rows, String... commands) throws IOException {
        TestFlow flow = flow();
        return flow.run(pipe(flow, flow.source(schema, rows), commands));
    }

    private static TestFlow.Link pipe(TestFlow flow, TestFlow.Link source, String... commands) throws IOException {
        TestFlow.Link link = source;
        for (String command : commands) {
            link = flow.then(command, link);
        }
        return link;
    }

    private static List<List<Object>> numbered(int count, int keys) {
        return LongStream.range(0, count).mapToObj(i -> row(i % keys, "v" + i)).toList();
    }

    private static List<List<Object>> column(Object... values) {
        return Stream.of(values).map(value -> row(value)).toList();
    }

    @Test
    void textRanksByCodePointCaseOrEbcdic() throws IOException {
        List<List<Object>> words = column("b", "É", "1", "B", "é", "a", "€");
        Schema schema = schema("w:string");
        assertThat(run(schema, words, "tsort -key w")).isEqualTo(column("1", "B", "a", "b", "É", "é", "€"));
        assertThat(run(schema, words, "tsort -key w -ci")).isEqualTo(column("1", "a", "b", "B", "É", "é", "€"));
        assertThat(run(schema, words, "tsort -key w -ebcdic")).isEqualTo(column("é", "É", "a", "b", "B", "1", "€"));
    }

    @Test
    void numbersOfEveryKindRankByValue() throws IOException {
        var random = new Random(1);
        List<BigDecimal> wide = Stream.generate(() -> new BigDecimal(new BigInteger(random.nextInt(100), random), 3)
                        .multiply(BigDecimal.valueOf(random.nextInt(3) - 1)))
                .limit(500)
                .toList();
        assertThat(run(schema("d:decimal[38,3]"), column(wide.toArray()), "tsort -key d"))
                .isEqualTo(column(wide.stream().sorted().toArray()));
        assertThat(run(schema("f:dfloat"), column(0.0, Double.NaN, -1e300, -0.0, 1e-300, -2.0), "tsort -key f"))
                .isEqualTo(column(-1e300, -2.0, 0.0, -0.0, 1e-300, Double.NaN));
        var top = new BigDecimal("18446744073709551615");
        assertThat(run(schema("u:uint64"), column(top, BigDecimal.ONE), "tsort -key u"))
                .isEqualTo(column(BigDecimal.ONE, top));
    }

    @Test
    void tsortFlagsKeysAndSortsWithinClusters() throws IOException {
        List<List<Object>> rows = List.of(row(2L, "b"), row(2L, "a"), row(2L, "a"), row(1L, "z"), row(1L, "y"));
        TestFlow flow = flow(1, 1 << 20);
        assertThat(flow.run(flow.then("tsort -key k -clustered -key v -flagKey -flagCluster", flow.source(PAIR, rows))))
                .containsExactly(
                        row(2L, "a", 1L, 1L),
                        row(2L, "a", 0L, 0L),
                        row(2L, "b", 1L, 0L),
                        row(1L, "y", 1L, 1L),
                        row(1L, "z", 1L, 0L));
        assertThat(run(PAIR, rows, "tsort -key k -unique")).containsExactly(row(1L, "z"), row(2L, "b"));
    }

    @Test
    void remdupKeepsTheFirstOrLastInTheOrderOfTheSourceOnAnyNumberOfNodes() throws IOException {
        for (int nodes = 1; nodes <= 5; nodes++) {
            TestFlow flow = flow(nodes, 40_000);
            List<TestFlow.Link> copies = flow.then("copy", 2, flow.source(PAIR, numbered(5000, 100)));
            List<List<List<Object>>> kept = flow.run(List.of(
                    flow.then("remdup -key k", copies.get(0)), flow.then("remdup -key k -keep last", copies.get(1))));
            assertThat(kept.get(0)).isEqualTo(numbered(100, 100));
            assertThat(kept.get(1)).isEqualTo(numbered(5000, 100).subList(4900, 5000));
        }
    }

    @Test
    void nothingIsInsertedWhereTheFlowHasPartitionedAndSorted() throws IOException {
        TestFlow flow = flow();
        List<List<Object>> rows = List.of(row(1L, "a"), row(1L, "c"), row(1L, "b"));
        assertThat(flow.run(pipe(
                        flow,
                        flow.source(PAIR, rows),
                        "hash -key k",
                        "tsort -key k -desc -key v",
                        "remdup -key k -last")))
                .containsExactly(row(1L, "c"));
        assertThat(String.join("\n", flow.log()))
                .contains("This step has 2 datasets")
                .doesNotContain("inserted");
    }

    @Test
    void groupOnAnotherKeyIsPartitionedAgain() throws IOException {
        assertThat(run(
                        PAIR,
                        numbered(300, 7),
                        "hash -key v",
                        "tsort -key v",
                        "group -key k -records n",
                        "group -records groups -reduce n -sum all"))
                .containsExactly(row(7L, 300.0));
    }

    @Test
    void partitionerThatSplitsGroupsIsKeptWithAWarning() throws IOException {
        TestFlow flow = flow();
        assertThat(flow.run(pipe(flow, flow.source(PAIR, numbered(9, 1)), "roundrobin", "group -key k -records n")))
                .containsExactly(row(0L, 3L), row(0L, 3L), row(0L, 3L));
        assertThat(flow.log()).anyMatch(line -> line.startsWith("##W") && line.contains("equal keys"));
    }

    @Test
    void partitionersPlaceRecordsAsNamed() throws IOException {
        List<List<Object>> rows = numbered(6, 6);
        Map<String, List<List<List<Object>>>> placed = new HashMap<>();
        for (String partitioner : List.of("roundrobin", "modulus -key k", "entire", "random")) {
            TestFlow flow = flow();
            placed.put(partitioner, flow.runPartitioned(pipe(flow, flow.source(PAIR, rows), partitioner, "same")));
        }
        assertThat(placed.get("roundrobin").get(1)).containsExactly(rows.get(1), rows.get(4));
        assertThat(placed.get("modulus -key k")).isEqualTo(placed.get("roundrobin"));
        assertThat(placed.get("entire")).containsExactly(rows, rows, rows);
        assertThat(placed.get("random").stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(rows);
    }

    @Test
    void collectorsTakeRecordsAsNamed() throws IOException {
        List<List<Object>> rows = numbered(7, 7);
        assertThat(run(PAIR, rows, "roundrobin", "roundrobin_coll")).isEqualTo(rows);
        assertThat(run(PAIR, rows, "roundrobin", "ordered").stream().map(row -> row.get(0)))
                .containsExactly(0L, 3L, 6L, 1L, 4L, 2L, 5L);
        assertThat(run(PAIR, rows, "random", "sortmerge -key k")).isEqualTo(rows);
    }

    @Test
    void unsortedInputIsAnErrorWhereNoSortMayBeInserted() throws IOException {
        TestFlow flow = flow(1, 1 << 20, "APT_NO_SORT_INSERTION");
        TestFlow.Link joined = flow.then(
                "innerjoin -key k", flow.source(PAIR, numbered(5, 3)), flow.source(schema("k:int8"), column(1L)));
        assertThatThrownBy(() -> flow.run(joined)).hasMessage("innerjoin,0: input 0 is not sorted at k=0");
    }

    @Test
    void groupWorksOutEveryStatistic() throws IOException {
        List<List<Object>> rows = column(2L, 4L, null, 9L);
        List<Object> result = run(
                        schema("x:nullable int16"),
                        rows,
                        "group -reduce x -count n -missing m -min lo -max hi -sum s -mean a -range r -uss u -css c -var v -std d -ste e -cv p")
                .get(0);
        assertThat(result.subList(0, 7)).containsExactly(3L, 1L, 2.0, 9.0, 15.0, 5.0, 7.0);
        assertThat(result.subList(7, 13).stream()
                        .mapToDouble(value -> (Double) value)
                        .toArray())
                .containsExactly(
                        new double[] {101, 26, 13, Math.sqrt(13), Math.sqrt(13 / 3.0), 20 * Math.sqrt(13)},
                        org.assertj.core.data.Offset.offset(1e-9));
        assertThat(run(schema("x:nullable date"), List.of(), "group -nul_res -records n -reduce x -max last"))
                .containsExactly(row(0L, null));
    }

    @Test
    void sumIsExactPastALongAndAnErrorPastItsField() throws IOException {
        List<List<Object>> rows = column(Long.MAX_VALUE, Long.MAX_VALUE, 3L);
        assertThat(run(schema("x:int64"), rows, "group -reduce x -sum s -decimal 25,0"))
                .containsExactly(row(new BigDecimal("18446744073709551617")));
        assertThatThrownBy(() -> run(schema("x:int64"), rows, "group -reduce x -sum s -preserveType"))
                .hasMessage("group,0: 18446744073709551617 does not fit s:int64");
    }

    @Test
    void joinSpillsOneLargeKey() throws IOException {
        TestFlow flow = flow(2, 20_000);
        List<List<Object>> joined = flow.run(flow.then(
                "innerjoin -key k",
                flow.source(schema("k:int32", "n:int8"), List.of(row(0L, 1L), row(0L, 2L))),
                flow.source(PAIR, numbered(2000, 1))));
        assertThat(joined)
                .isEqualTo(LongStream.range(0, 4000)
                        .mapToObj(i -> row(0L, 1 + i / 2000, "v" + i % 2000))
                        .toList());
        assertThat(flow.progress().operators())
                .anyMatch(operator -> operator.name().equals("innerjoin") && operator.spilledBytes() > 0);
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void outerJoinOfThreeGivesDefaultsWhereAFieldCannotBeNull() throws IOException {
        TestFlow flow = flow();
        List<List<Object>> joined = flow.run(flow.then(
                "leftouterjoin -key k",
                flow.source(PAIR, numbered(2, 2)),
                flow.source(schema("k:int32", "code:string[2]", "v:int8"), List.of(row(0L, "xy", 1L))),
                flow.source(schema("k:int32", "day:date"), List.of(row(1L, LocalDate.EPOCH)))));
        assertThat(joined)
                .containsExactly(row(0L, "v0", "xy", LocalDate.of(1, 1, 1)), row(1L, "v1", "  ", LocalDate.EPOCH));
        assertThat(flow.log()).anyMatch(line -> line.contains("the field v of input 1 is dropped"));
    }

    @Test
    void joinMeetsEveryKeyWhateverPartitionersComeBefore() throws IOException {
        List<String> ways = List.of("roundrobin", "hash -key k", "hash -key v", "modulus -key k", "copy");
        for (String first : ways) {
            for (String second :
                    Stream.concat(ways.stream(), Stream.of("entire")).toList()) {
                TestFlow flow = flow();
                List<List<Object>> rows = numbered(40, 40);
                assertThat(flow.run(flow.then(
                                "innerjoin -key k -key v",
                                flow.then(first, flow.source(PAIR, rows)),
                                pipe(flow, flow.source(PAIR, rows), second, "tsort -key k -key v"))))
                        .as("%s and %s", first, second)
                        .isEqualTo(rows);
            }
        }
    }

    @Test
    void lookupContinuesDropsRejectsOrFails() throws IOException {
        assertThat(lookup("-ifNotFound continue", 1).get(0)).containsExactly(row(0L, "v0", null), row(1L, "v1", "one"));
        assertThat(lookup("-ifNotFound drop -allow_dups", 1).get(0))
                .containsExactly(row(1L, "v1", "one"), row(1L, "v1", "uno"));
        assertThat(lookup("-ifNotFound reject", 2))
                .containsExactly(List.of(row(1L, "v1", "one")), List.of(row(0L, "v0")));
        assertThatThrownBy(() -> lookup("", 1)).hasMessageStartingWith("lookup,0: table 1 has no record with k=0");
    }

    private List<List<List<Object>>> lookup(String options, int outputs) throws IOException {
        TestFlow flow = flow();
        return flow.run(flow.then(
                "lookup -table -key k " + options,
                outputs,
                flow.source(PAIR, numbered(2, 2)),
                flow.source(schema("name:nullable string", "k:int64"), List.of(row("one", 1L), row("uno", 1L)))));
    }

    @Test
    void lookupRenamesATablesFieldsAsExportedJobsAsk() throws IOException {
        TestFlow flow = flow();
        TestFlow.Link found = flow.then(
                "lookup -table -key k -transfer_adapter 'transfer* renames v as w'",
                flow.source(PAIR, List.of(row(0L, "own"))),
                flow.source(PAIR, numbered(2, 2)));
        assertThat(found.schema()).isEqualTo(schema("k:int32", "v:string", "w:string"));
        assertThat(flow.run(found)).containsExactly(row(0L, "own", "v0"));
    }

    @Test
    void lookupOfItsOwnStreamKeepsTheOrderAndCannotDeadlock() throws IOException {
        TestFlow flow = flow(3, 200_000);
        List<TestFlow.Link> copies = flow.then("copy", 2, flow.source(PAIR, numbered(20_000, 4)));
        TestFlow.Link counts = flow.then("group -hash -key k -records n", copies.get(1));
        assertThat(flow.run(flow.then("lookup -table -key k", copies.get(0), counts)))
                .isEqualTo(numbered(20_000, 4).stream()
                        .map(row -> row(row.get(0), row.get(1), 5000L))
                        .toList());
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void lookupTableThatExceedsTheMemoryIsRefused() throws IOException {
        TestFlow flow = flow(2, 20_000);
        TestFlow.Link found = flow.then(
                "lookup -table -key k",
                flow.source(schema("k:int32"), column(1L)),
                flow.source(PAIR, numbered(999, 999)));
        assertThatThrownBy(() -> flow.run(found)).hasMessageContaining("use a join");
    }

    @Test
    void savedLookupTableServesLaterFlowsUnlessItIsDamaged() throws IOException {
        TestFlow saving = flow();
        saving.then("lookup -createOnly -table -key v -ci -save t.fs", 0, saving.source(PAIR, numbered(3, 3)));
        saving.run(List.of());
        Path file = scratch.resolve("t.fs");
        String lookup = "lookup -table -fileset t.fs -ifNotFound drop";

        assertThat(run(schema("v:string[2]"), column("V2", "v9"), lookup)).containsExactly(row("V2", 2L));
        Files.write(file, new byte[] {0}, StandardOpenOption.APPEND);
        assertThatThrownBy(() -> run(PAIR, List.of(), lookup)).hasMessageContaining("t.fs is damaged");
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace("table 1", "table 2"), ISO_8859_1);
        assertThatThrownBy(() -> run(PAIR, List.of(), lookup)).hasMessageContaining("format 2, from a newer Jobplex");
    }

    /** The sample stands for what users have stored, so it is never made again. */
    @Test
    void lookupTableOfFormat1StillOpens() throws IOException {
        try (InputStream sample = getClass().getResourceAsStream("/lookup-table-1.fs")) {
            Files.copy(sample, scratch.resolve("old.fs"));
        }
        assertThat(run(schema("v:string"), column("V2", "v0"), "lookup -table -fileset old.fs"))
                .containsExactly(row("V2", 2L), row("v0", 0L));
    }

    @Test
    void rangeMapGivesEvenPartitionsThatAreInOrderOnceEachIsSorted() throws IOException {
        List<List<Object>> rows = new ArrayList<>(numbered(9000, 9000));
        Collections.shuffle(rows, new Random(1));
        TestFlow sampling = flow();
        sampling.then("writerangemap -key k -rangemap map", 0, sampling.source(PAIR, rows));
        sampling.run(List.of());

        TestFlow flow = flow();
        List<List<List<Object>>> partitions =
                flow.runPartitioned(pipe(flow, flow.source(PAIR, rows), "range -key k -sample map", "tsort -key k"));

        assertThat(partitions).map(List::size).containsExactly(3000, 3000, 3000);
        assertThat(partitions.stream().flatMap(List::stream)).containsExactlyElementsOf(numbered(9000, 9000));
        assertThatThrownBy(() -> run(PAIR, rows, "range -key v -desc -sample map"))
                .hasMessageEndingWith("map is for the key NUMBER, not TEXT desc");
    }

    @Test
    void funnelsMatchFieldsByName() throws IOException {
        Map<String, List<Object>> keys = new HashMap<>();
        for (String funnel : List.of("sequence", "sortfunnel -key k -desc", "funnel")) {
            TestFlow flow = flow();
            TestFlow.Link all = flow.then(
                    funnel,
                    flow.source(PAIR, List.of(row(1L, "a"), row(3L, "c"))),
                    flow.source(schema("v:nullable string[1]", "k:int8"), List.of(row("b", 2L))));
            keys.put(funnel, flow.run(all).stream().map(row -> row.get(1)).toList());
        }
        assertThat(keys.get("sequence")).containsExactly("a", "c", "b");
        assertThat(keys.get("sortfunnel -key k -desc")).containsExactly("c", "b", "a");
        assertThat(keys.get("funnel")).containsExactlyInAnyOrder("a", "b", "c");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tsort|test:1:1: tsort needs a -key",
                "tsort -key x|test:1:12: the input of tsort has no field x; it has k, v",
                "tsort -key k -key k|test:1:19: k is a key twice",
                "tsort -key k -fast|test:1:14: tsort does not support -fast here",
                "tsort -key|test:1:7: -key needs a value",
                "modulus -key v|test:1:1: modulus needs one -key of an integer type",
                "innerjoin -key k|test:1:1: innerjoin needs at least 2 inputs, and has 1",
                "group -key k -reduce v -sum s|test:1:29: s needs numbers, and v is string",
                "group -key k -records k|test:1:23: the output has a field k already"
            })
    void wrongOptionsAreRefusedAtTheirPlace(String command, String message) {
        assertThatThrownBy(() -> run(PAIR, List.of(), command)).hasMessage(message);
    }
}
