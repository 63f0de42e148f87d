package dev.jobplex.jcl;

import dev.jobplex.jcl.model.Dcb;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Interprets DD statements step by step, resolving backward references and DDNAME. */
final class DdInterpreter {
    private static final DdTarget DUMMY = new DdTarget.Dummy();
    private static final List<String> GDG_ORDERS = List.of("LIFO", "FIFO", "USECATLG");

    /** A DD's first entry as a later statement sees it. */
    private record Referent(DdEntry entry, ParameterSet parameters) {}

    private final Context context;
    private final Problems problems;
    private final References references;
    private final SysoutReader sysout;
    private final InStreamData inStream;
    private final DataSetReader dataSets;
    private final DcbReader dcbs;

    /** By the index of the step, then by DD name. */
    private final Map<Integer, Map<String, Referent>> known = new HashMap<>();

    DdInterpreter(Context context, References references, SysoutReader sysout, InStreamData inStream) {
        this.context = context;
        this.problems = context.problems;
        this.references = references;
        this.sysout = sysout;
        this.inStream = inStream;
        this.dataSets = new DataSetReader(context);
        this.dcbs = new DcbReader(context);
    }

    List<DdStatement> interpret(StepDraft step) {
        Map<String, Referent> named = new HashMap<>();
        known.put(step.index, named);
        sysout.beginStep(step);
        List<List<Referent>> concatenations = new ArrayList<>(step.dds.size());
        boolean postpones = false;
        for (StepDraft.Dd dd : step.dds) {
            List<Referent> entries = new ArrayList<>(dd.entries.size());
            for (ParameterSet parameters : dd.entries) {
                context.current = parameters.statement();
                entries.add(new Referent(entry(parameters, step), parameters));
                named.putIfAbsent(dd.name, entries.get(0));
                postpones |= parameters.has("DDNAME");
            }
            concatenations.add(entries);
        }
        // From the end, so that a DD which is itself postponed is complete before it is taken.
        for (int i = concatenations.size() - 1; postpones && i >= 0; i--) {
            resolveDdNames(step, i, concatenations);
        }
        List<DdStatement> statements = new ArrayList<>();
        for (int i = 0; i < concatenations.size(); i++) {
            List<Referent> referents = concatenations.get(i);
            if (referents.isEmpty()) {
                continue;
            }
            DdEntry[] entries = new DdEntry[referents.size()];
            for (int j = 0; j < entries.length; j++) {
                entries[j] = referents.get(j).entry();
            }
            StepDraft.Dd dd = step.dds.get(i);
            statements.add(new DdStatement(dd.name, List.of(entries)));
            if (postpones && step.firstDdByName.get(dd.name) == dd) {
                named.put(dd.name, referents.get(0));
            }
        }
        return statements;
    }

    /** Puts the later DD that DDNAME names in place of the entry, and leaves that DD's own place empty. */
    private void resolveDdNames(StepDraft step, int index, List<List<Referent>> concatenations) {
        List<Referent> resolved = new ArrayList<>();
        for (Referent referent : concatenations.get(index)) {
            Operand operand = referent.parameters().get("DDNAME");
            String name = context.values.name(operand, "DD");
            int later = name == null ? step.dds.size() : index + 1;
            while (later < step.dds.size()
                    && (!step.dds.get(later).name.equals(name)
                            || concatenations.get(later).isEmpty())) {
                later++;
            }
            if (later < step.dds.size()) {
                for (Referent taken : concatenations.set(later, List.of())) {
                    DdEntry entry = taken.entry();
                    Dcb dcb = DcbReader.fill(entry.dcb(), referent.entry().dcb());
                    resolved.add(new Referent(
                            new DdEntry(entry.statement(), entry.target(), entry.disp(), dcb, entry.gdgOrder()),
                            taken.parameters()));
                }
                continue;
            }
            if (operand != null && name != null && step.firstDdByName.containsKey(name) && !step.scope.unread) {
                String message = "DD " + name + " does not come later in the step, or is taken, so this DD is a dummy";
                problems.warning(MessageId.DDNAME_UNRESOLVED, operand, message);
            }
            resolved.add(referent);
        }
        concatenations.set(index, resolved);
    }

    private DdEntry entry(ParameterSet parameters, StepDraft step) {
        Disp disp = dataSets.disp(parameters.get("DISP"));
        DdTarget target = target(parameters, step);
        String order = context.values.word(parameters.get("GDGORDER"), GDG_ORDERS);
        checkVolumeReference(parameters.get("VOL"), step);
        return new DdEntry(
                parameters.statement().number,
                target,
                target instanceof DdTarget.Dummy ? Disp.NONE : disp,
                dcbs.read(parameters, inherited(parameters, step)),
                order == null || order.equals("USECATLG") ? null : DdEntry.GdgOrder.valueOf(order));
    }

    private DdTarget target(ParameterSet parameters, StepDraft step) {
        Operand data = parameters.get("*");
        Operand path = parameters.get("PATH");
        Operand name = parameters.get("DSN");
        if (parameters.has("DUMMY") || parameters.has("DDNAME")) {
            return DUMMY;
        }
        if (data == null) {
            require(parameters, ParameterSet.OF_DATA, "DD * or DD DATA", step);
        }
        if (path == null) {
            require(parameters, ParameterSet.OF_PATH, "PATH", step);
        }
        if (name != null
                && (data != null || parameters.has("SYSOUT"))
                && name.value().indexOf('.') >= 0) {
            problems.error(
                    MessageId.MUTUALLY_EXCLUSIVE,
                    name,
                    "SYSOUT or in-stream data cannot be a cataloged data set; an override needs DISP as well as DSN");
        }
        if (data != null) {
            return inStream.read(data.statement(), parameters.get("SYMBOLS"), step);
        }
        if (parameters.has("SYSOUT") || (name == null && path == null && parameters.has("TERM"))) {
            return sysout.read(parameters, step);
        }
        if (path != null) {
            return new PathReader(context).read(path, parameters);
        }
        if (name == null) {
            String number = Integer.toString(10_000_000 + parameters.statement().number);
            return new DdTarget.Temporary("R" + number.substring(1) + ".TEMP", null);
        }
        return name.value().startsWith("*.") ? sameDataSet(name, step) : dataSets.named(name);
    }

    private void require(ParameterSet parameters, List<String> keywords, String needed, StepDraft step) {
        for (int i = 0; i < keywords.size(); i++) {
            String keyword = keywords.get(i);
            Operand operand = parameters.get(keyword);
            if (operand != null && !step.scope.unread) {
                problems.error(MessageId.MUTUALLY_EXCLUSIVE, operand, keyword + " goes only with " + needed);
            }
        }
    }

    private DdTarget sameDataSet(Operand name, StepDraft step) {
        DdEntry entry = referent(name, step);
        DdTarget target = entry == null ? DUMMY : entry.target();
        if (target instanceof DdTarget.Permanent
                || target instanceof DdTarget.Temporary
                || target instanceof DdTarget.Dummy) {
            return target;
        }
        problems.error(
                MessageId.BAD_REFERENCE,
                name.valueOnly(),
                name.value() + " is SYSOUT, in-stream data or a file, not a data set");
        return DUMMY;
    }

    /** The attributes that REFDD, LIKE or the first subparameter of DCB supply. */
    private Dcb inherited(ParameterSet parameters, StepDraft step) {
        Dcb inherited = Dcb.NONE;
        Operand model = parameters.get("DCB");
        if (model != null && model.value().startsWith("*.")) {
            Referent referent = find(model, step);
            inherited = referent == null
                    ? inherited
                    : DcbReader.dcbOnly(referent.entry().dcb(), referent.parameters());
        } else if (model != null) {
            inherited = dcbs.like(model);
        }
        Operand like = parameters.get("LIKE");
        if (like != null) {
            inherited = DcbReader.fill(inherited, dcbs.like(like));
        }
        Operand refdd = parameters.get("REFDD");
        DdEntry entry = refdd == null ? null : referent(refdd, step);
        return entry == null ? inherited : DcbReader.fill(inherited, entry.dcb());
    }

    private void checkVolumeReference(@Nullable Operand volume, StepDraft step) {
        if (volume == null) {
            return;
        }
        for (Operand part : volume.parts()) {
            if (part.key().equals("REF") && part.value().startsWith("*.")) {
                find(part, step);
            }
        }
    }

    /** The first entry of the DD that {@code *.dd}, {@code *.step.dd} or {@code *.step.procstep.dd} names. */
    @Nullable
    DdEntry referent(Operand reference, StepDraft from) {
        Referent referent = find(reference, from);
        return referent == null ? null : referent.entry();
    }

    private @Nullable Referent find(Operand operand, StepDraft from) {
        Operand where = operand.valueOnly();
        String text = operand.value();
        if (!text.startsWith("*.")) {
            problems.error(
                    MessageId.BAD_REFERENCE, where, "a backward reference is *.dd, *.step.dd or *.step.procstep.dd");
            return null;
        }
        int period = text.lastIndexOf('.');
        String name = text.substring(period + 1);
        StepDraft step =
                period == 1 ? from : references.step(where, text.substring(2, period), from.scope, from.index + 1);
        if (step == null || step.scope.unread) {
            return null;
        }
        int owner = period == 1 && name.equals("JOBLIB") ? StepDraft.BEFORE_FIRST_STEP : step.index;
        Map<String, Referent> named = known.getOrDefault(owner, Map.of());
        Referent referent = named.get(name);
        if (referent == null && !context.incomplete) {
            String message =
                    (step == from ? "this step has no earlier DD " : "step " + step.fullName() + " has no DD ") + name;
            problems.misspelt(MessageId.BAD_REFERENCE, where, message, name, named.keySet());
        } else if (referent != null && step == from && referent.parameters().has("DDNAME")) {
            problems.error(
                    MessageId.BAD_REFERENCE,
                    where,
                    "DD " + name + " is postponed by DDNAME, so its own step cannot refer to it");
        }
        return referent;
    }
}
