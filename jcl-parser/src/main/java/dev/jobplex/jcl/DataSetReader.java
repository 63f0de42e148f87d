package dev.jobplex.jcl;

import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.jcl.model.Disp.Action;
import dev.jobplex.jcl.model.Disp.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads DSN and DISP. */
final class DataSetReader {
    private static final int LONGEST_GENERATION_BASE = 35;
    private static final int FARTHEST_GENERATION = 999;
    private static final List<Status> STATUSES = List.of(Status.values());
    private static final List<Action> NORMAL = List.of(Action.values());
    private static final List<Action> ABNORMAL = List.of(Action.DELETE, Action.KEEP, Action.CATLG, Action.UNCATLG);

    private final Problems problems;
    private final Values values;

    DataSetReader(Context context) {
        this.problems = context.problems;
        this.values = context.values;
    }

    DdTarget named(Operand dsn) {
        String text = Syntax.symbolValue(dsn.value());
        int open = text.endsWith(")") ? text.indexOf('(') : -1;
        String name = open < 0 ? text : text.substring(0, open);
        String suffix = open < 0 ? null : text.substring(open + 1, text.length() - 1);
        if (name.equals("NULLFILE")) {
            return new DdTarget.Dummy();
        }
        if (dsn.value().startsWith("&")) {
            String temporary = name.substring(name.startsWith("&&") ? 2 : 1);
            if (!Names.isName(temporary.replace('-', '0'))) {
                problems.badValue(dsn, "'" + name + "' is not a valid temporary name: after && use " + Names.RULE);
            }
            return new DdTarget.Temporary(temporary, member(dsn, suffix));
        }
        values.dataSetName(dsn, name);
        if (suffix == null || suffix.isEmpty() || Names.isStart(suffix.charAt(0))) {
            return new DdTarget.Permanent(name, member(dsn, suffix), null);
        }
        return new DdTarget.Permanent(name, null, generation(dsn, name, suffix));
    }

    private @Nullable String member(Operand dsn, @Nullable String member) {
        return member == null ? null : values.name(dsn.withValue(member), "member");
    }

    private int generation(Operand dsn, String base, String suffix) {
        char sign = suffix.charAt(0);
        boolean signed = sign == '+' || sign == '-';
        int number = Names.number(signed ? suffix.substring(1) : suffix);
        if (number < 0 || number > FARTHEST_GENERATION || (!signed && number != 0)) {
            problems.badValue(
                    dsn, "(" + suffix + ") is neither a member's name nor a generation such as (0), (+1) or (-1)");
        } else if (base.length() > LONGEST_GENERATION_BASE) {
            problems.badValue(dsn, "the name of a generation data group has at most 35 characters");
        }
        return sign == '-' ? -number : number;
    }

    Disp disp(@Nullable Operand disp) {
        if (disp == null) {
            return Disp.NONE;
        }
        List<Operand> parts = values.atMost(disp, 3);
        Operand status = parts.get(0);
        return new Disp(
                status.value().equals("SHARE") ? Status.SHR : values.choice(status, STATUSES),
                parts.size() < 2 ? null : values.choice(parts.get(1), NORMAL),
                parts.size() < 3 ? null : values.choice(parts.get(2), ABNORMAL));
    }
}
