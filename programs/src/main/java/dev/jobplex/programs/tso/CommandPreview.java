package dev.jobplex.programs.tso;

import dev.jobplex.catalog.DatasetName;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.programs.Preview;
import dev.jobplex.programs.idcams.Idcams;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Tells what the commands of a TSO step do, for those whose operands show it. Any other makes the step a barrier. */
final class CommandPreview {
    private final Preview step;
    private final Profile profile;

    CommandPreview(Preview step) {
        this.step = step;
        profile = new Profile(step.owner());
    }

    void tell() throws IOException {
        step.writes(Terminal.OUTPUT);
        if (!tell(CommandLine.of(step.parm()))) {
            return;
        }
        Preview.Text input = step.text(Terminal.INPUT);
        LinesDd.Source lines =
                LinesDd.Source.of(input.lines().stream().map(card -> SequenceNumbers.drop(card, input.layout())));
        String line = Terminal.joined(lines);
        while (line != null && tell(CommandLine.of(line))) {
            line = Terminal.joined(lines);
        }
        // The commands are read one by one, so the step must not change those that follow.
        step.text(Terminal.INPUT);
    }

    /** False if the lines after it cannot be told. */
    private boolean tell(CommandLine command) {
        String name = command.name();
        try {
            switch (name) {
                case "", "TIME", "SEND", "SE", "END", "LOGOFF" -> {}
                case "PROFILE", "PROF" -> profile.set(command.operands());

                case "CALL" -> call(command.operands());
                default -> {
                    if (!AmsCommand.VERBS.contains(name)) {
                        step.barrier("runs " + name + ", which may allocate any data set");
                        return false;
                    }
                    String text = new AmsCommand(profile.prefix(), dd -> dd).text(name, command.operands());
                    Idcams.foresee(step, " " + text, AmsCommand.PARM);
                }
            }
            return true;
        } catch (CommandFailure faulty) {
            step.barrier("has a faulty " + name + " command");
            return false;
        }
    }

    private void call(List<Operand> operands) throws CommandFailure {
        if (operands.isEmpty()) {
            throw CommandFailure.missing("DATA SET NAME");
        }
        Operand where = operands.get(0);
        String library = null;
        String program;
        if (Call.isInUsualLibraries(where)) {
            program = where.values().get(0).upper();
        } else {
            DatasetName name = Datasets.name(Datasets.described(where, "LOAD"), profile.prefix());
            library = name.name();
            program = Objects.requireNonNullElse(name.member(), "TEMPNAME");
            step.reaches(new DatasetName(library, program, null), Access.READ, false, "CALL");
        }
        if (!step.calls(program, library)) {
            step.barrier("calls " + program + ", which is not found");
        }
    }
}
