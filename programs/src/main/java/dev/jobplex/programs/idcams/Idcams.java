package dev.jobplex.programs.idcams;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.Preview;
import dev.jobplex.programs.Program;
import dev.jobplex.programs.StepContext;
import dev.jobplex.records.RecordReader;
import java.io.IOException;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** IDCAMS: runs the commands of SYSIN and reports on SYSPRINT. */
public final class Idcams implements Program {
    private static final Logger LOG = LoggerFactory.getLogger(Idcams.class);
    private static final int MOST_CHARACTERS = 2_000_000;
    private static final DateTimeFormatter HEADING =
            DateTimeFormatter.ofPattern("'TIME:' HH:mm:ss'        'MM/dd/yy", Locale.ROOT);

    /** The faults in a command stream, found without running it. No input makes it throw. */
    public static List<String> check(List<String> cards) {
        List<String> faults = new ArrayList<>();
        for (Statement statement :
                flatten(CommandParser.parse(cards, Margins.USUAL).statements())) {
            if (statement instanceof Statement.Rejected rejected) {
                faults.add(rejected.message());
            } else if (statement instanceof Statement.Fatal fatal) {
                faults.add(fatal.message());
            }
        }
        return faults;
    }

    @Override
    public int run(StepContext step) throws IOException {
        Optional<Dd> sysprint = step.dd(Listing.SYSPRINT);
        if (sysprint.isEmpty()) {
            step.log("IEC130I SYSPRINT DD STATEMENT MISSING");
            return CommandParser.HIGHEST_CODE;
        }
        try (Listing listing = Listing.open(sysprint.get(), step)) {
            String now = HEADING.format(
                    step.site().clock().instant().atZone(step.site().clock().getZone()));
            listing.print("IDCAMS  SYSTEM SERVICES" + " ".repeat(43) + now);
            listing.print("");
            int code = interpret(step, listing);
            listing.print("IDC0002I IDCAMS PROCESSING COMPLETE. MAXIMUM CONDITION CODE WAS " + code);
            return code;
        }
    }

    private static int interpret(StepContext step, Listing listing) throws IOException {

        try {
            return new Interpreter(step, listing, cards(step), Margins.ofStep(step.parm())).run();
        } catch (SyntaxError e) {
            listing.print(e.line());
            listing.print("IDC3207I THE FAULT IS IN THE PARM OF THE EXEC STATEMENT; NO COMMAND WAS RUN");
            return Command.SEVERE;
        } catch (Failure e) {
            listing.print(e.lines());
            return CommandParser.HIGHEST_CODE;
        }
    }

    private static List<String> cards(StepContext step) throws IOException, Failure {
        List<String> cards = new ArrayList<>();
        int characters = 0;
        try (RecordReader reader = new Place.ByDd("SYSIN").allocate(step, false).openInput()) {
            for (byte[] record = reader.next(); record != null; record = reader.next()) {
                String card = reader.layout().codePage().decode(record).stripTrailing();
                characters += card.length() + 1;
                if (characters > MOST_CHARACTERS) {
                    throw new Failure("IDC3207I SYSIN IS LONGER THAN " + MOST_CHARACTERS + " CHARACTERS");
                }
                // A line feed cannot be listed in a file of lines.
                cards.add(card.replace('\n', '\uFFFD'));
            }
        }
        return cards;
    }

    @Override
    public boolean touchesOnlyDatasets() {
        return true;
    }

    @Override
    public Set<String> outputs(StepContext step) {
        Set<String> names = new HashSet<>(Set.of(Listing.SYSPRINT));
        try {
            CommandParser.Parsed parsed = CommandParser.parse(cards(step), Margins.ofStep(step.parm()));
            for (Statement statement : flatten(parsed.statements())) {
                if (statement instanceof Statement.Perform perform) {
                    perform.command().outfile().ifPresent(names::add);
                }
            }
        } catch (IOException | Failure | SyntaxError | Abend e) {
            LOG.debug("SYSIN cannot be read, which the step will report when it runs", e);
        }
        names.removeIf(name -> step.dd(name).isEmpty());
        return names;
    }

    @Override
    public void foresee(Preview step) throws IOException {
        foresee(step, step.text("SYSIN").lines(), step.parm());
        step.writes(Listing.SYSPRINT);
    }

    /** For one command that TSO hands over. */
    public static void foresee(Preview step, String command, String parm) {
        foresee(step, List.of(command), parm);
    }

    /** Any branch may be taken. A faulty command does nothing, here as in a run. */
    private static void foresee(Preview step, List<String> cards, String parm) {
        try {
            foresee(step, CommandParser.parse(cards, Margins.ofStep(parm)).statements());
        } catch (SyntaxError e) {
            LOG.debug("With this PARM no command will run", e);
        }
    }

    private static void foresee(Preview step, List<Statement> statements) {
        for (Statement statement : statements) {
            if (statement instanceof Statement.Perform perform) {
                perform.command().foresee(step);
            } else if (statement instanceof Statement.If test) {
                step.conditionally(() -> {
                    foresee(step, test.then());
                    foresee(step, test.otherwise());
                });
            }
        }
    }

    private static List<Statement> flatten(List<Statement> statements) {
        List<Statement> all = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.If test) {
                all.addAll(flatten(test.then()));
                all.addAll(flatten(test.otherwise()));
            } else {
                all.add(statement);
            }
        }
        return all;
    }
}
