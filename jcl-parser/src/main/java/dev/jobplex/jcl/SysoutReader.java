package dev.jobplex.jcl;

import dev.jobplex.jcl.model.DdTarget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a SYSOUT DD statement together with the OUTPUT statements that apply to it. */
final class SysoutReader {
    private static final int MOST_RECORDS = 16_777_215;
    private static final int MOST_OUTPUTS = 128;
    private static final String INTERNAL_READER = "INTRDR";
    private static final List<String> DISPOSITIONS = List.of("WRITE", "HOLD", "KEEP", "LEAVE", "PURGE");

    /** An OUTPUT statement. A null was not coded; the class {@code *} is the message class. */
    private record Output(
            @Nullable String outputClass,
            @Nullable String writer,
            boolean hold,
            boolean purgeNormal,
            boolean purgeAbnormal) {}

    private final Context context;
    private final Problems problems;
    private final Values values;
    private final References references;
    private final StepDraft prologue;
    private final @Nullable String messageClass;
    private final Map<StepDraft, Map<String, Output>> outputs = new HashMap<>();
    private final Map<StepDraft, List<Output>> defaults = new HashMap<>();

    SysoutReader(Context context, References references, StepDraft prologue, @Nullable String messageClass) {
        this.context = context;
        this.problems = context.problems;
        this.values = context.values;
        this.references = references;
        this.prologue = prologue;
        this.messageClass = messageClass;
    }

    /** Reads the step's OUTPUT statements. */
    void beginStep(StepDraft step) {
        if (step.outputs.isEmpty()) {
            return;
        }
        Map<String, Output> named = new LinkedHashMap<>();
        List<Output> byDefault = new ArrayList<>();
        for (Map.Entry<String, ParameterSet> statement : step.outputs.entrySet()) {
            Output output = output(statement.getValue());
            named.put(statement.getKey(), output);
            if (Boolean.TRUE.equals(values.yesOrNo(statement.getValue().get("DEFAULT")))
                    && byDefault.size() < MOST_OUTPUTS) {
                byDefault.add(output);
            }
        }
        outputs.put(step, named);
        if (!byDefault.isEmpty()) {
            defaults.put(step, byDefault);
        }
    }

    private Output output(ParameterSet parameters) {
        Values.Endings endings = values.endings(parameters.get("OUTDISP"), DISPOSITIONS);
        return new Output(
                outputClass(parameters.get("CLASS")),
                writer(parameters.get("WRITER")),
                "HOLD".equals(endings.normal()) || "LEAVE".equals(endings.normal()),
                "PURGE".equals(endings.normal()),
                "PURGE".equals(endings.abnormal()));
    }

    DdTarget read(ParameterSet parameters, StepDraft step) {
        Operand sysout = parameters.get("SYSOUT");
        String outputClass = "*";
        String writer = null;
        if (sysout != null) {
            List<Operand> parts = values.atMost(sysout, 3);
            outputClass = outputClass(parts.get(0));
            writer = parts.size() < 2 ? null : writer(parts.get(1));
        }
        List<Output> applying = applying(parameters.get("OUTPUT"), step);
        boolean hold = false;
        // z/OS makes a copy for each OUTPUT statement; the one copy here goes only if all of them would.
        boolean purgeNormal = !applying.isEmpty();
        boolean purgeAbnormal = purgeNormal;
        for (Output output : applying) {
            outputClass = outputClass != null ? outputClass : output.outputClass();
            writer = writer != null ? writer : output.writer();
            hold |= output.hold();
            purgeNormal &= output.purgeNormal();
            purgeAbnormal &= output.purgeAbnormal();
        }
        Boolean held = values.yesOrNo(parameters.get("HOLD"));
        boolean keep = Boolean.TRUE.equals(held) || INTERNAL_READER.equals(writer);
        return new DdTarget.Sysout(
                outputClass == null || outputClass.equals("*") ? messageClass : outputClass,
                INTERNAL_READER.equals(writer),
                limit(parameters.get("OUTLIM")),
                held != null ? held : hold,
                purgeNormal && !keep,
                purgeAbnormal && !keep,
                passedSymbols(parameters.get("SYMLIST"), step));
    }

    /** IBM's own procedures code OUTLIM=0 for no limit. */
    private @Nullable Integer limit(@Nullable Operand operand) {
        Integer records = values.number(operand, 0, MOST_RECORDS);
        return records == null || records == 0 ? null : records;
    }

    private @Nullable String outputClass(@Nullable Operand operand) {
        String text = operand == null ? "" : Syntax.unquote(operand.value());
        boolean ofMessages = text.equals("*") || text.equals("$");
        return ofMessages ? "*" : values.outputClass(operand);
    }

    private @Nullable String writer(@Nullable Operand operand) {
        String name = operand == null || operand.isEmpty() ? null : values.name(operand, "writer");
        if (operand != null && name != null && !name.equals(INTERNAL_READER) && !operand.unsettled()) {
            String message = "there is no writer " + name + ", so the output stays on the spool";
            String meant = Spelling.nearest(name, List.of(INTERNAL_READER));
            problems.add(
                    operand.statement(),
                    new Flaw(Diagnostic.Severity.WARNING, MessageId.NO_EFFECT, operand.place(), message, meant));
        }
        return name;
    }

    private List<Output> applying(@Nullable Operand list, StepDraft step) {
        if (list == null) {
            return defaults.getOrDefault(step, defaults.getOrDefault(prologue, List.of()));
        }
        List<Output> applying = new ArrayList<>();
        for (Operand reference : values.atMost(list, MOST_OUTPUTS)) {
            Output output = find(reference, step);
            if (output != null) {
                applying.add(output);
            }
        }
        return applying;
    }

    private @Nullable Output find(Operand reference, StepDraft from) {
        String text = reference.value();
        if (!text.startsWith("*.")) {
            problems.error(
                    MessageId.BAD_REFERENCE, reference, "OUTPUT refers to *.name, *.step.name or *.step.procstep.name");
            return null;
        }
        int period = text.lastIndexOf('.');
        String name = text.substring(period + 1);
        StepDraft step =
                period == 1 ? from : references.step(reference, text.substring(2, period), from.scope, from.index + 1);
        if (step == null) {
            return null;
        }
        Map<String, Output> own = outputs.getOrDefault(step, Map.of());
        Map<String, Output> ofJob = period == 1 ? outputs.getOrDefault(prologue, Map.of()) : Map.of();
        Output output = own.containsKey(name) ? own.get(name) : ofJob.get(name);
        if (output == null && !step.scope.unread && !context.incomplete) {
            List<String> names = new ArrayList<>(own.keySet());
            names.addAll(ofJob.keySet());
            problems.misspelt(
                    MessageId.BAD_REFERENCE, reference, "there is no earlier OUTPUT statement " + name, name, names);
        }
        return output;
    }

    private Map<String, String> passedSymbols(@Nullable Operand list, StepDraft step) {
        if (list == null) {
            return Map.of();
        }
        Map<String, String> passed = new TreeMap<>();
        for (Operand part : list.parts()) {
            if (part.text().equals("*")) {
                return step.exports;
            }
            String name = values.name(part.withValue(part.text()), "symbol");
            String value = name == null ? null : step.exports.get(name);
            if (name != null && value != null) {
                passed.put(name, value);
            } else if (name != null && !context.incomplete && !step.scope.unread) {
                problems.warning(MessageId.DOUBTFUL, part, name + " is not passed on, because it is not exported");
            }
        }
        return Collections.unmodifiableMap(passed);
    }
}
