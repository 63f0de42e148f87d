package dev.jobplex.programs.process;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.HostFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Where standard output and standard error go. The process gets pipes, and the variables of those two DDs name the same
 * pipes: given the file itself, {@code >$DD_STDOUT} or {@code >/dev/stderr} would wipe out what came before.
 *
 * @param merged whether both go to one place, and so share one pipe that keeps their order
 * @param descriptors for the variable of each of these DDs, the wrapper's descriptor that it names
 */
record OutputStreams(
        Pump.Destination output, Pump.Destination error, boolean merged, Map<String, Integer> descriptors) {
    /** A stream with no DD goes to the job log. */
    static OutputStreams to(Optional<Dd> output, Optional<Dd> error, StepContext step) throws IOException {
        Map<String, Integer> descriptors = new LinkedHashMap<>();
        error.ifPresent(dd -> descriptors.put(Environment.variableOf(dd), Wrapper.ERROR));
        output.ifPresent(dd -> descriptors.put(Environment.variableOf(dd), Wrapper.OUTPUT));
        Pump.Destination first = destination(output, step);
        Pump.Destination second = destination(error, step);
        boolean merged = (output.isPresent() && error.isPresent())
                ? Files.isSameFile(
                        HostFile.of(output.get()).path(),
                        HostFile.of(error.get()).path())
                : (output.isEmpty() && error.isEmpty());
        return new OutputStreams(first, second, merged, descriptors);
    }

    private static Pump.Destination destination(Optional<Dd> dd, StepContext step) throws IOException {
        if (dd.isEmpty()) {
            return () -> new JobLogStream(step::log);
        }
        HostFile file = HostFile.of(dd.get());
        // Opening a named pipe waits for its reader, which only the pump may do.
        if (file.kind() != HostFile.Kind.OTHER) {
            file.write(dd.get().appends()).close();
        }
        return () -> file.write(true);
    }
}
