package dev.jobplex.programs.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.FakeStep;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.RecordFormat;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputTest extends SortFixture {
    @Test
    void longerFixedSortoutIsPaddedWithBinaryZeros() throws IOException {
        SortStep sort = sort().fixed("ab").output("SORTOUT", RecordFormat.FB, 4);

        assertThat(sort.sorted(COPY)).containsExactly("ab\0\0");
        assertThat(sort.messages()).contains("ICE171I 0 SORTOUT LRECL OF 4");
    }

    @Test
    void shorterFixedSortoutTruncatesUnlessTruncForbidsIt() throws IOException {
        assertThat(sort().fixed("abc").output("SORTOUT", RecordFormat.FB, 2).sorted(COPY))
                .containsExactly("ab");
        assertThat(sort().fixed("abc").output("SORTOUT", RecordFormat.FB, 2).refused(COPY + ",TRUNC=RC16"))
                .contains("ICE196A");
    }

    @Test
    void longVariableRecordIsAnErrorUnlessVllong() throws IOException {
        assertThat(sort().variable("a", "bcd")
                        .output("SORTOUT", RecordFormat.VB, 6)
                        .refused(COPY))
                .contains("ICE217A 0 7 BYTE RECORD", "RECORD 2 OF SORTIN");
        assertThat(sort().variable("a", "bcd")
                        .output("SORTOUT", RecordFormat.VB, 6)
                        .sorted(COPY + ",VLLONG"))
                .containsExactly("a", "bc");
    }

    @Test
    void fixedAndVariableDoNotMixWithoutAConversion() throws IOException {
        assertThat(sort().fixed("a").output("SORTOUT", RecordFormat.VB, 0).refused(COPY))
                .contains("ICE043A", "FTOV");
        assertThat(sort().variable("a").output("SORTOUT", RecordFormat.FB, 80).refused(COPY))
                .contains("ICE043A", "VTOF");
    }

    @Test
    void linesGoToAndComeFromEitherFormat() throws IOException {
        assertThat(sort().lines("a").output("SORTOUT", RecordFormat.FB, 3).sorted(COPY))
                .containsExactly("a  ");
        assertThat(sort().lines("a").output("SORTOUT", RecordFormat.VB, 9).sorted(COPY))
                .containsExactly("a");
        assertThat(sort().variable("a").output("SORTOUT", RecordFormat.LSEQ, 0).sorted(COPY))
                .containsExactly("a");
    }

    @Test
    void sortoutMayBeTheInputDataSet() throws IOException {
        SortStep sort = sort().variable("b", "a");
        sort.step
                .dataset("SORTOUT", SortStep.layout(RecordFormat.VB, 84), "b", "a")
                .named("TEST.SORTIN");

        assertThat(sort.sorted(" SORT FIELDS=(5,1,CH,A)")).containsExactly("a", "b");
        assertThat(sort.step.scratch()).isEmptyDirectory();
    }

    @Test
    void outputThatIsAlsoTheInputIsNotOpenedUnlessItIsFinished() throws IOException {
        SortStep sort = sort().fixed("1", "*");
        Dd same = sort.step.output("SORTOUT", Dcb.UNKNOWN).named("TEST.SORTIN");
        List<String> calls = new ArrayList<>();
        Dd watched = (Dd) Proxy.newProxyInstance(
                Dd.class.getClassLoader(), new Class<?>[] {Dd.class}, (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    return method.invoke(same, arguments);
                });

        var report = new Report();
        Control control = ControlParser.parse(
                        List.of(Decks.of("SYSIN", List.of(COPY))), Symbols.read(sort.step, report), "", report)
                .orElseThrow();
        try (var files = new OutputFiles(sort.step, control, DdNames.USUAL, List.of(sort.dd("SORTIN")))) {
            files.open(watched, SortStep.layout(RecordFormat.FB, 1)).write(new byte[1]);
        }

        assertThat(calls).isNotEmpty().doesNotContain("openOutput");
        assertThat(sort.step.scratch()).isEmptyDirectory();
    }

    @Test
    void emptyInputGivesZeroUnlessNulloutSaysOtherwise() throws IOException {
        assertThat(sort().fixed().sorted(" SORT FIELDS=(1,1,CH,A)")).isEmpty();
        assertThat(sort().fixed().run(COPY + ",NULLOUT=RC4")).isEqualTo(4);
        assertThat(sort().fixed().refused(COPY + ",NULLOUT=RC16")).contains("ICE206A");
        assertThat(sort().fixed("a").run(" OUTFIL INCLUDE=NONE,NULLOFL=RC4", COPY))
                .isEqualTo(4);
    }

    @Test
    void dummyInputEmptiesAnOutputOfAnyLayout() throws IOException {
        SortStep sort = sort();
        sort.step.dummy("SORTIN");
        sort.step.dataset("SORTOUT", SortStep.layout(RecordFormat.VB, 20), "old");

        assertThat(sort.sorted(" SORT FIELDS=(200,5,CH,A)")).isEmpty();
    }

    @Test
    void missingDdsAreNamed() throws IOException {
        assertThat(sort().refused(COPY)).contains("ICE056A 0 SORTIN NOT DEFINED");
        assertThat(sort().fixed("a").refused(COPY, " OUTFIL FNAMES=GONE")).contains("GONE NOT DEFINED");

        var silent = new FakeStep(folder);
        assertThat(new Sort().run(silent)).isEqualTo(20);
        assertThat(silent.logged()).containsExactly("ICE158A 0 SYSOUT DD STATEMENT MISSING");
    }

    @Test
    void saveTakesWhatNoOtherOutfilSelectsAndSortoutTakesAll() throws IOException {
        SortStep sort = sort().fixed("a", "b", "c", "d", "e").outputs("REST", "ONE", "TWO", "SORTOF1");

        assertThat(sort.sorted(
                        COPY,
                        " OUTFIL FNAMES=REST,SAVE",
                        " OUTFIL FNAMES=(ONE,TWO),INCLUDE=(1,1,CH,LE,C'b'),OVERLAY=(2:C'!')",
                        " OUTFIL FILES=1,STARTREC=2,ENDREC=4,OMIT=(1,1,CH,EQ,C'c')"))
                .hasSize(5);
        assertThat(sort.records("ONE")).containsExactly("a!", "b!").isEqualTo(sort.records("TWO"));
        assertThat(sort.records("SORTOF1")).containsExactly("b", "d");
        assertThat(sort.records("REST")).containsExactly("c", "e");
        assertThat(sort.messages()).contains("ICE227I 0 REST: DELETED = 3, REPORT = 0, DATA = 2");
        assertThat(new Sort().outputs(sort.step))
                .containsExactlyInAnyOrder("SORTOUT", "SYSOUT", "REST", "ONE", "TWO", "SORTOF1");
    }

    @Test
    void ftovAddsAnRdwAndVltrimDropsTrailingBytes() throws IOException {
        SortStep sort = sort().fixed("ab  ", "    ");

        assertThat(sort.sorted(COPY, " OUTFIL FTOV,VLTRIM=X'40'")).containsExactly("ab", " ");
        assertThat(sort.dd("SORTOUT").layout()).isEqualTo(SortStep.layout(RecordFormat.VB, 8));
    }

    @Test
    void vtofFillsShortRecords() throws IOException {
        SortStep sort = sort().variable("a", "bcde");

        assertThat(sort.sorted(COPY, " OUTFIL VTOF,BUILD=(5,3)")).containsExactly("a  ", "bcd");
        assertThat(sort.dd("SORTOUT").layout()).isEqualTo(SortStep.layout(RecordFormat.FB, 3));
        assertThat(sort().variable("a").sorted(COPY, " OUTFIL CONVERT,OUTREC=(5,3),VLFILL=C'*'"))
                .containsExactly("a**");
    }

    @Test
    void outrecConvertsVariableRecordsForEveryOutput() throws IOException {
        SortStep sort = sort().variable("bcde", "a").outputs("COPY");

        assertThat(sort.sorted(
                        " SORT FIELDS=(5,1,CH,A)", " OUTREC FIELDS=(5,3),CONVERT", " OUTFIL FNAMES=COPY,BUILD=(1,2)"))
                .containsExactly("a  ", "bcd");
        assertThat(sort.dd("SORTOUT").layout()).isEqualTo(SortStep.layout(RecordFormat.FB, 3));
        assertThat(sort.records("COPY")).containsExactly("a ", "bc");
        assertThat(sort().variable("a").refused(COPY, " OUTREC OVERLAY=(5:X),CONVERT"))
                .contains("ICE107A", "NEED BUILD");
    }

    @Test
    void outfilLreclMustMatchWhatIsBuilt() throws IOException {
        assertThat(sort().fixed("abc").output("SORTOUT", RecordFormat.FB, 3).refused(COPY, " OUTFIL BUILD=(1,2)"))
                .contains("ICE222A 0 2 BYTE FIXED RECORD IS NOT EQUAL TO 3 BYTE LRECL FOR SORTOUT");
    }
}
