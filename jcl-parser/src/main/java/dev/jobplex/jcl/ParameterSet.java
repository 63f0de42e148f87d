package dev.jobplex.jcl;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a DD or OUTPUT statement by keyword, and the rules by which an override changes them. DCB's
 * subparameters are kept as keywords of their own; DCB itself holds only a model or a backward reference.
 */
final class ParameterSet {
    /** These go only with in-stream data. */
    static final List<String> OF_DATA = List.of("DLM", "SYMBOLS");

    /** These go only with PATH. */
    static final List<String> OF_PATH = List.of("PATHOPTS", "PATHDISP", "PATHMODE");

    /** No DD statement may have the first of a row beside another of it; in an override, each removes the other. */
    private static final String[][] EXCLUSIVE = {
        {"*", "DISP", "SYSOUT", "PATH", "DDNAME"},
        {"SYSOUT", "DISP", "PATH", "DDNAME"},
        {"PATH", "DSN", "DISP", "DDNAME"},
        {"DDNAME", "DSN", "DISP", "DUMMY"},
        {"LIKE", "REFDD"}
    };

    /** Where it was first coded. */
    final Listed base;

    private final Map<String, Operand> parameters;
    private Listed latest;

    ParameterSet(Listed statement, Map<String, Operand> parameters) {
        this.base = statement;
        this.latest = statement;
        this.parameters = parameters;
    }

    /** The overriding statement if there is one. */
    Listed statement() {
        return latest;
    }

    /** Null when it is not coded, or is coded with no value. */
    @Nullable
    Operand get(String keyword) {
        Operand operand = parameters.get(keyword);
        return operand == null || operand.value().isEmpty() ? null : operand;
    }

    boolean has(String keyword) {
        return get(keyword) != null;
    }

    void checkExclusive(Problems problems) {
        for (int row = 0; parameters.size() > 1 && row < EXCLUSIVE.length; row++) {
            String[] keywords = EXCLUSIVE[row];
            Operand first = get(keywords[0]);
            for (int i = 1; first != null && i < keywords.length; i++) {
                Operand second = get(keywords[i]);
                if (second != null) {
                    problems.error(
                            MessageId.MUTUALLY_EXCLUSIVE,
                            first.offset() > second.offset() ? first : second,
                            keywords[0] + " and " + keywords[i] + " cannot be on the same DD statement");
                }
            }
        }
    }

    void override(ParameterSet with) {
        latest = with.latest;
        if (latest.statement.is("DD")) {
            removeWhatConflicts(with);
        }
        parameters.putAll(with.parameters);
    }

    private void removeWhatConflicts(ParameterSet with) {
        for (String[] keywords : EXCLUSIVE) {
            for (int i = 1; i < keywords.length; i++) {
                if (with.has(keywords[0])) {
                    parameters.remove(keywords[i]);
                }
                if (with.has(keywords[i])) {
                    parameters.remove(keywords[0]);
                }
            }
        }
        if (with.has("*") || with.has("SYSOUT")) {
            parameters.remove("DSN");
        }
        if (with.has("*") || with.has("SYSOUT") || with.has("PATH") || with.has("DSN")) {
            parameters.remove("DUMMY");
        }
        if (with.has("DSN") || with.has("DUMMY")) {
            parameters.remove("*");
        }
        if (!has("*") && !with.has("*")) {
            OF_DATA.forEach(parameters::remove);
        }
        if (!has("PATH") && !with.has("PATH")) {
            OF_PATH.forEach(parameters::remove);
        }
        if (with.parameters.containsKey(DdParameters.WHOLE_DCB)) {
            parameters.keySet().removeAll(Keywords.names(Keywords.Group.DCB));
        }
    }
}
