package dev.jobplex.jcl.example;

import dev.jobplex.jcl.Conversion;
import dev.jobplex.jcl.Converter;
import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Environment;
import dev.jobplex.jcl.JobSource;
import dev.jobplex.jcl.Libraries;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Step;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

public final class DatasetUses {
    private DatasetUses() {}

    /** Lists the data sets that each step of a file's jobs names, with procedures and symbols resolved. */
    static void list(Path file, Map<String, Libraries.Member> procedures, Consumer<String> out) throws IOException {
        Deck deck;
        try (InputStream in = Files.newInputStream(file)) {
            deck = Deck.read(in, file.getFileName().toString());
        }
        deck.diagnostics().forEach(fault -> out.accept(fault.render()));
        Environment environment =
                Environment.of("ANN").withSymbols(Map.of("ENV", "TEST")).withLibraries(Libraries.of(procedures));
        for (JobSource source : deck.jobs()) {
            Conversion conversion = Converter.convert(source, environment);
            conversion.diagnostics().forEach(fault -> out.accept(fault.render()));
            if (conversion.job() != null) {
                conversion.job().steps().forEach(step -> list(step, out));
            }
        }
    }

    private static void list(Step step, Consumer<String> out) {
        for (DdStatement dd : step.dds()) {
            for (DdEntry entry : dd.entries()) {
                if (entry.target() instanceof DdTarget.Permanent dataset) {
                    out.accept(step.name() + " " + dd.name() + " " + dataset.name());
                }
            }
        }
    }
}
