package dev.jobplex.osh;

import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.Severity;
import dev.jobplex.osh.row.Schema;
import java.util.List;

/**
 * One use of an operator in a script.
 *
 * @param label its name in the score and the log
 * @param inputs by port
 * @param outputs how many ports the script connects
 */
public record Call(
        Word operator, String label, Arguments arguments, List<Schema> inputs, int outputs, Environment environment) {
    /** For a port count with no upper bound. */
    public static final int MANY = Integer.MAX_VALUE;

    public FlowException error(String cause) {
        return operator.error(operator.text() + " " + cause);
    }

    public void requireInputs(int least, int most) {
        require("input", inputs.size(), least, most);
    }

    public void requireOutputs(int least, int most) {
        require("output", outputs, least, most);
    }

    /** The index of a field of an input, or an error that lists the fields. */
    public int indexOf(Word name, int port) {
        Schema schema = inputs.get(port);
        int index = schema.indexOf(name.text());
        if (index < 0) {
            throw name.error((inputs.size() == 1 ? "the input" : "input " + port) + " of " + operator.text()
                    + " has no field " + name.text() + "; it has "
                    + schema.listed());
        }
        return index;
    }

    /** Logs a warning about the script. */
    public void warn(String text) {
        environment.conductor().log(Severity.WARNING, label, text);
    }

    private void require(String port, int count, int least, int most) {
        if (count < least || count > most) {
            String range = least == most ? "" + least : most == MANY ? "at least " + least : least + " to " + most;
            boolean one = (most == MANY ? least : most) == 1;
            throw error("needs " + range + " " + port + (one ? "" : "s") + ", and has " + count);
        }
    }
}
