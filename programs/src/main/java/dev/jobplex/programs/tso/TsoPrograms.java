package dev.jobplex.programs.tso;

import dev.jobplex.programs.Program;
import dev.jobplex.programs.process.Tools;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The terminal monitor program under its three names, and IRXJCL. */
public final class TsoPrograms {
    private TsoPrograms() {}

    /** A message for each command of SYSTSIN that Jobplex is known to lack, whether or not the site has a stand-in. */
    public static List<String> check(List<String> systsin) {
        Layout layout = Layout.cards(CodePage.LATIN_1);
        LinesDd.Source lines = LinesDd.Source.of(systsin.stream().map(card -> SequenceNumbers.drop(card, layout)));
        List<String> faults = new ArrayList<>();
        boolean subcommands = false;
        try {
            for (String line = Terminal.joined(lines); line != null; line = Terminal.joined(lines)) {
                String name = CommandLine.of(line).name();
                if (!subcommands && Commands.isAbsent(name)) {
                    faults.addAll(Commands.absent(name).lines());
                }
                subcommands = subcommands ? !name.equals("END") : Commands.WITH_SUBCOMMANDS.contains(name);
            }
        } catch (IOException tooLong) {
            faults.add(String.valueOf(tooLong.getMessage()));
        }
        return faults;
    }

    public static Map<String, Program> byName(Tools tools) {
        Regina regina = new Regina(tools);
        Map<String, Program> programs = new HashMap<>(Map.of("IRXJCL", new Irxjcl(regina)));
        for (TerminalMonitor.EntryPoint entry : TerminalMonitor.EntryPoint.values()) {
            programs.put(entry.name(), new TerminalMonitor(entry, regina));
        }
        return programs;
    }
}
