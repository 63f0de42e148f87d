package dev.jobplex.osh.transform;

import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.Player;
import dev.jobplex.engine.Severity;
import dev.jobplex.osh.Place;
import dev.jobplex.osh.row.Schema;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.text.Days;
import dev.jobplex.osh.transform.runtime.Converter;
import dev.jobplex.osh.transform.runtime.Machine;
import dev.jobplex.osh.transform.runtime.Program;
import dev.jobplex.osh.transform.runtime.Text;
import dev.jobplex.osh.transform.runtime.Transfer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.janino.SimpleCompiler;
import org.codehaus.janino.util.ClassFile;

/**
 * Collects the Java of one operator and compiles it. No text of the user's enters the source: it goes among the
 * constants. All state is in registers, so any piece can move to a method of its own, and every method stays small enough
 * for the JIT.
 */
final class Code {
    private static final int LONGEST_EXPRESSION = 400;
    private static final int LONGEST_STATEMENT = 2000;
    private static final int MOST_METHODS = 12_000;

    private final Place start;
    private final Schema input;
    private final StringBuilder methods = new StringBuilder();
    private final Map<Form, Integer> registers = new EnumMap<>(Form.class);
    private final List<Program.Constant> constants = new ArrayList<>();
    private final List<Place> places = new ArrayList<>();
    private int methodCount;
    private int flags;

    Code(Place start, Schema input) {
        this.start = start;
        this.input = input;
        places.add(start);
    }

    Schema input() {
        return input;
    }

    String register(Form form) {
        return form.array + "[" + (registers.merge(form, 1, Integer::sum) - 1) + "]";
    }

    String flag() {
        return "flags[" + flags++ + "]";
    }

    int constantIndex(Program.Constant constant) {
        constants.add(constant);
        return constants.size() - 1;
    }

    String constant(Class<?> type, Program.Constant constant) {
        return "((" + type.getName() + ") constants[" + constantIndex(constant) + "])";
    }

    String text(String text) {
        return constant(Text.class, () -> Text.of(text));
    }

    String type(Type type) {
        return constant(Type.class, () -> type);
    }

    String converter(Type type) {
        return constant(Converter.class, () -> new Converter(type));
    }

    /** A statement that says where a fault would be. */
    String at(Place place) {
        places.add(place);
        return "place = " + (places.size() - 1) + ";";
    }

    Value value(Type type, Place place, String java) {
        return new Value(type, expression(Form.of(type).javaType, java), null, place, Value.Plain.COMPUTED);
    }

    /** The 1 or 0 of a Java condition. */
    Value truth(Place place, String java) {
        return value(Types.INT8, place, "bit(" + java + ")");
    }

    String condition(String java) {
        return expression("boolean", java);
    }

    private String expression(String javaType, String java) {
        return java.length() <= LONGEST_EXPRESSION ? "(" + java + ")" : define(javaType, "return " + java + ";");
    }

    /** An expression that runs statements and gives the way that they ended. */
    String procedure(String statements) {
        return define("int", "int signal = NEXT;" + statements + "return NEXT;");
    }

    /** A statement that ends those around it as one of {@link Machine}'s signals says. */
    static String signal(String name) {
        return "if (of(true)) return " + name + ";";
    }

    String statement(String java) {
        return java.length() <= LONGEST_STATEMENT ? java : moved(java);
    }

    String sequence(List<String> statements) {
        List<String> calls = new ArrayList<>();
        var run = new StringBuilder();
        for (String statement : statements) {
            if (run.length() > LONGEST_STATEMENT) {
                calls.add(moved(run.toString()));
                run.setLength(0);
            }
            run.append(statement(statement));
        }
        calls.add(statement(run.toString()));
        return calls.size() == 1 ? calls.get(0) : sequence(calls);
    }

    private String moved(String statements) {
        return "signal = " + procedure(statements) + "; if (signal != NEXT) return signal;";
    }

    private String define(String javaType, String body) {
        if (++methodCount > MOST_METHODS) {
            throw tooLarge();
        }
        String name = "part" + methodCount + "()";
        methods.append("final %s %s throws java.io.IOException {%s}\n".formatted(javaType, name, body));
        return name;
    }

    Program compile(String initialize, String mainloop, String finish, List<Transfer> outputs) {
        String entries = Stream.of(
                        "initialize() throws java.io.IOException {return " + procedure(initialize),
                        "mainloop() throws java.io.IOException {return " + procedure(mainloop),
                        "finish() throws java.io.IOException {return " + procedure(finish))
                .map(entry -> "public int " + entry + ";}\n")
                .collect(Collectors.joining());
        String source = """
                import %s.*; import %s.*; import %s; import %s;
                public final class %s extends Machine {
                public %5$s(Program program, Player player) {super(program, player);}
                %s%s}""".formatted(
                        Machine.class.getPackageName(),
                        Days.class.getPackageName(),
                        Player.class.getName(),
                        Severity.class.getName(),
                        Program.CLASS,
                        entries,
                        methods);
        var counts =
                new Program.Registers(count(Form.LONG), count(Form.FLOAT), flags, count(Form.TEXT), count(Form.EXACT));
        return new Program(bytecode(source), counts, List.copyOf(constants), List.copyOf(places), input, outputs);
    }

    private int count(Form form) {
        return registers.getOrDefault(form, 0);
    }

    private Program.Bytecode bytecode(String source) {
        var compiler = new SimpleCompiler();
        compiler.setParentClassLoader(Machine.class.getClassLoader());
        try {
            compiler.cook(source);
        } catch (CompileException | InternalCompilerException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw cause instanceof ClassFile.ClassFileException
                    ? tooLarge()
                    : start.error("this cannot be compiled: " + cause.getMessage());
        }
        return new Program.Bytecode(
                Objects.requireNonNull(compiler.getBytecodes().get(Program.CLASS)));
    }

    private FlowException tooLarge() {
        return start.error("this is too large to compile; divide it between two operators");
    }
}
