package dev.jobplex.programs.tso;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.jcl.model.Dcb;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.DdLibrary;
import dev.jobplex.programs.Program;
import dev.jobplex.programs.StepContext;
import dev.jobplex.records.ZosName;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The session's DDs: the step's own, those that stand for the terminal, and the libraries of TSOLIB. */
final class SessionDds {
    /** A DD that one command needs for a moment. */
    final class Loan implements AutoCloseable {
        private final Dd dd;

        private Loan(Dd dd) {
            this.dd = dd;
        }

        Dd dd() {
            return dd;
        }

        @Override
        public void close() throws IOException, CommandFailure {
            if (step.dd(dd.name()).isPresent()) {
                free(dd.name(), null);
            }
        }
    }

    static final Disp SHARED = new Disp(Disp.Status.SHR, null, null);

    private final Session session;
    private final StepContext step;
    private final Map<String, LinesDd> terminals = new LinkedHashMap<>();
    private final Map<String, DdStatement> dynamic = new LinkedHashMap<>();
    private final Map<String, Dcb> attributeLists = new HashMap<>();
    private final Deque<Dd> taskLibraries = new ArrayDeque<>();
    private final Set<String> inUse = new HashSet<>(Set.of(Terminal.INPUT, Terminal.OUTPUT));
    private int names;

    SessionDds(Session session, StepContext step) {
        this.session = session;
        this.step = step;
    }

    static String checkedName(String text) throws CommandFailure {
        if (!ZosName.isValid(text)) {
            throw CommandFailure.invalid("DDNAME", text);
        }
        return text;
    }

    Optional<Dd> dd(String name) {
        if (name.equals(Terminal.OUTPUT) && step.dd(name).isPresent()) {
            return Optional.of(terminal(name));
        }
        return Optional.<Dd>ofNullable(terminals.get(name)).or(() -> step.dd(name));
    }

    Dd require(String name) throws CommandFailure {
        return dd(name).orElseThrow(() -> new CommandFailure("JPX168E FILE " + name + " IS NOT ALLOCATED"));
    }

    List<Dd> dds() {
        return Stream.<Dd>concat(step.dds().stream(), terminals.values().stream())
                .toList();
    }

    /** How a DD was allocated, unless that was by JCL. */
    Optional<DdStatement> statement(String name) {
        return Optional.ofNullable(dynamic.get(name));
    }

    boolean isDynamic(String name) {
        return dynamic.containsKey(name) || terminals.containsKey(name);
    }

    /** The data sets of a DD, without members. Of a concatenation in JCL only the first and the libraries are known. */
    List<String> datasetNames(Dd dd) {
        Stream<String> allocated = statement(dd.name()).stream()
                .flatMap(statement -> statement.entries().stream())
                .flatMap(entry -> entry.target() instanceof DdTarget.Permanent named && named.generation() == null
                        ? Stream.of(named.name())
                        : Stream.<String>empty());
        return Stream.of(dd.datasetName().map(Datasets::withoutMember).stream(), allocated, libraryNames(dd))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    /** A DD outlives a data set that the session deletes or renames, and only opening it may abend then. */
    private static Stream<String> libraryNames(Dd dd) {
        try {
            return dd.libraries().stream().map(DdLibrary::name);
        } catch (Abend gone) {
            return Stream.empty();
        }
    }

    Map<String, Dcb> attributeLists() {
        return attributeLists;
    }

    /** The DDs that are open, and so cannot be freed. */
    Set<String> inUse() {
        return inUse;
    }

    String newName() {
        String name;
        do {
            name = "SYS" + Integer.toString(100_000 + ++names % 100_000).substring(1);
        } while (dd(name).isPresent());
        return name;
    }

    private LinesDd terminal(String name) {
        LinesDd.Source input = () -> {
            String line = session.terminal().readLine();
            return "/*".equals(line) ? null : line;
        };
        return LinesDd.twoWay(step, name, input, session.terminal()::print);
    }

    void allocateTerminal(String name) {
        terminals.put(name, terminal(name));
    }

    static DdEntry entry(DdTarget target, Disp disp) {
        return new DdEntry(0, target, disp, Dcb.NONE, null);
    }

    static DdTarget target(DatasetName name) {
        return new DdTarget.Permanent(name.name(), name.member(), name.generation());
    }

    Dd allocate(DdStatement statement) throws IOException, CommandFailure {
        String what = "FILE " + statement.name();
        for (DdEntry entry : statement.entries()) {
            if (entry.target() instanceof DdTarget.Permanent named) {
                what = "DATA SET " + named.name();
                Disp.Status status = entry.disp().status();
                boolean exists = step.catalog().find(named.name()).isPresent();
                if (!exists && (status == Disp.Status.OLD || status == Disp.Status.SHR)) {
                    throw new CommandFailure("IKJ56228I " + what + " NOT IN CATALOG OR CATALOG CAN NOT BE ACCESSED");
                }
            }
        }
        what = statement.entries().size() == 1 ? what : "FILE " + statement.name();
        try {
            Dd dd = step.allocate(statement);
            dynamic.put(statement.name(), statement);
            return dd;
        } catch (CatalogException e) {
            throw new CommandFailure(
                    e.reason() == CatalogException.Reason.IN_USE
                            ? "IKJ56225I " + what + " ALREADY IN USE, TRY LATER+\nIKJ56225I " + e.getMessage()
                            : "IKJ56893I " + what + " NOT ALLOCATED+\n" + e.getMessage());
        }
    }

    Loan borrow(DdEntry entry) throws IOException, CommandFailure {
        return new Loan(allocate(new DdStatement(newName(), List.of(entry))));
    }

    Loan borrow(DatasetName name) throws IOException, CommandFailure {
        return borrow(entry(target(name), SHARED));
    }

    /** The libraries that ALTLIB or TSOLIB names, which stay in use until they are given back. */
    Dd holdLibraries(Options options) throws IOException, CommandFailure {
        Optional<String> file = options.word(Keyword.FILE).or(() -> options.word(Keyword.LIBRARY));
        if (file.isPresent()) {
            return require(file.get());
        }
        List<DdEntry> entries = new ArrayList<>();
        for (Operand name : options.list(Keyword.DATASET)) {
            entries.add(entry(target(session.datasetName(name)), SHARED));
        }
        if (entries.isEmpty()) {
            throw CommandFailure.missing("DATASET OR FILE");
        }
        Dd dd = allocate(new DdStatement(newName(), entries));
        inUse.add(dd.name());
        return dd;
    }

    void giveBack(Dd libraries) throws IOException, CommandFailure {
        if (inUse.remove(libraries.name())) {
            free(libraries.name(), null);
        }
    }

    /** Returns the names of the jobs that it submits. */
    List<String> free(String name, Disp.@Nullable Action disposition) throws IOException, CommandFailure {
        if (terminals.remove(name) != null) {
            return List.of();
        }
        if (step.dd(name).isEmpty()) {
            throw new CommandFailure("IKJ56247I FILE " + name + " NOT FREED, IS NOT ALLOCATED");
        }
        if (inUse.contains(name)) {
            throw new CommandFailure("IKJ56861I FILE " + name + " NOT FREED, DATA SET IS OPEN");
        }
        try {
            return step.free(name, disposition);
        } catch (CatalogException e) {
            throw new CommandFailure("JPX168E FILE " + name + ": " + e.getMessage());
        } finally {
            if (step.dd(name).isEmpty()) {
                dynamic.remove(name);
            }
        }
    }

    int tsolib(List<Operand> operands) throws IOException, CommandFailure {
        Options options = new Options("TSOLIB", operands, ExecLibraries.KEYWORDS);
        if (options.has(Keyword.ACTIVATE)) {
            taskLibraries.push(holdLibraries(options));
            return 0;
        }
        if (!options.has(Keyword.DEACTIVATE, Keyword.RESET)) {
            throw CommandFailure.missing("ACTIVATE, DEACTIVATE OR RESET");
        }
        for (int count = options.has(Keyword.RESET) ? taskLibraries.size() : 1;
                count > 0 && !taskLibraries.isEmpty();
                count--) {
            giveBack(taskLibraries.pop());
        }
        return 0;
    }

    /** The step as the programs that commands call see it. */
    StepContext context() {
        return taskLibraries.isEmpty() ? step : step.withLibrary(taskLibraries.element());
    }

    Optional<Program> program(String name) throws IOException {
        return context().program(name);
    }

    static Program requireProgram(StepContext context, String name) throws IOException, CommandFailure {
        Optional<Program> found = ZosName.isValid(name) ? context.program(name) : Optional.empty();
        return found.orElseThrow(() -> CommandFailure.lacking("CSV003I REQUESTED MODULE " + name + " NOT FOUND"));
    }

    int call(Program program, String name, String parm, List<Dd> replacements) throws IOException {
        return call(context(), program, name, parm, replacements);
    }

    int call(StepContext from, Program program, String name, String parm, List<Dd> replacements) throws IOException {
        List<Dd> own = new ArrayList<>(terminals.values());
        dd(Terminal.OUTPUT).ifPresent(own::add);
        try {
            return from.withDds(own).withDds(replacements).call(program, name, session.toParm(parm));
        } finally {
            own.addAll(replacements);
            for (Dd dd : own) {
                if (dd instanceof LinesDd lines) {
                    lines.drain();
                }
            }
        }
    }
}
