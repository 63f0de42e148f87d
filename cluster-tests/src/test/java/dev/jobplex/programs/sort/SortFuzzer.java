package dev.jobplex.programs.sort;

import dev.jobplex.clustertests.fuzz.Parts;
import java.util.List;
import java.util.Map;

/** The input's parts are SYSIN, SYMNAMES and PARM. It is in SORT's package because the parser is not public. */
public final class SortFuzzer {
    private SortFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        List<String> parts = Parts.of(input);
        List<String> symnames = parts.size() > 1 ? parts.get(1).lines().toList() : List.of();
        String parm = parts.size() > 2 ? parts.get(2) : "";
        var report = new Report();

        Symbols symbols = Symbols.read(symnames, parm, SystemValues.outsideAJob(Map.of()), report);
        List<Card> sysin = Card.deck(Card.Source.SYSIN, parts.get(0).lines().toList());
        boolean refused =
                ControlParser.parse(List.of(sysin), symbols, parm, report).isEmpty();

        boolean explained = report.lines().stream().anyMatch(line -> line.startsWith("ICE"));
        if (refused != report.failed() || (refused && !explained)) {
            throw new AssertionError("statements must give either a sort or an error: " + report.lines());
        }
    }
}
