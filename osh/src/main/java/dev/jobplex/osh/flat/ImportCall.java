package dev.jobplex.osh.flat;

import dev.jobplex.engine.Placement;
import dev.jobplex.engine.Role;
import dev.jobplex.osh.Bound;
import dev.jobplex.osh.Call;
import dev.jobplex.osh.OptionTable;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.files.Input;
import dev.jobplex.osh.notify.Notifier;
import dev.jobplex.osh.notify.NotifyOptions;
import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.Schema;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.schema.Declaration;
import dev.jobplex.osh.schema.SchemaParser;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds one import. */
final class ImportCall {
    private static final int MOST_READERS = 256;

    private enum Answer {
        YES,
        NO
    }

    private final Call call;
    private final FormatOptions options;
    private final ImportSources sources;
    private final NotifyOptions notify;
    private final List<Field> fields = new ArrayList<>();
    private @Nullable Word nameField;
    private @Nullable Word numberField;
    private long first = Long.MAX_VALUE;
    private int readers;
    private boolean multinode;
    private boolean keepPartitions;

    private ImportCall(Call call) {
        this.call = call;
        var table = new OptionTable();
        this.options = new FormatOptions(call, table);
        this.sources = new ImportSources(call, table);
        this.notify = new NotifyOptions(call, table);
        table.flag("keepPartitions", () -> keepPartitions = true)
                .flag(
                        "multinode",
                        () -> multinode = call.arguments()
                                .takePlain()
                                .map(ImportCall::isYes)
                                .orElse(true))
                .value("readers", word -> readers = (int) word.number(1, MOST_READERS))
                .value("first", word -> first = word.number(0, Long.MAX_VALUE))
                .value("sourceNameField", word -> nameField = word)
                .value("recordNumberField", word -> numberField = word)
                // A byte-order mark is always dropped, and rows are always shown as they are read.
                .flag("stripbom", () -> {})
                .value("reportProgress", word -> word.choice(Answer.class))
                .read(call.arguments());
    }

    static Bound bind(Call call) throws IOException {
        call.requireInputs(0, 0);
        call.requireOutputs(1, 2);
        return new ImportCall(call).plan();
    }

    private static boolean isYes(Word answer) {
        return answer.choice(Answer.class) == Answer.YES;
    }

    private Bound plan() throws IOException {
        Rejects.Mode rejects = options.rejects(1);
        List<Input> inputs = sources.resolve();
        Word text = options.schema().or(sources::schema).orElseThrow(() -> call.error("needs -schema or -schemafile"));
        Declaration declaration = SchemaParser.parse(text);
        Map<Optional<Layout>, FileFormat> formats = new HashMap<>();
        List<SourceFile> files = new ArrayList<>();
        for (Input input : inputs) {
            FileFormat format =
                    formats.computeIfAbsent(input.layout(), dd -> FileFormat.of(declaration, dd.orElse(null), true));
            files.add(new SourceFile(input.name(), partsOf(input), format));
        }
        addFields(
                declaration,
                formats.values().stream().findAny().orElseGet(() -> FileFormat.of(declaration, null, true)));
        int name = add(nameField, Type.Kind.STRING);
        int number = add(numberField, Type.Kind.UINT64);
        var schema = new Schema(fields);
        boolean wholeFiles = keepPartitions || (sources.hasFileSet() && readers == 0);
        int nodes = call.environment().conductor().configuration().defaultPool().size();
        int players = readers > 0
                ? readers
                : wholeFiles ? Math.max(1, Math.min(files.size(), MOST_READERS)) : multinode ? nodes : 1;
        Notifier notifier = notify.notifier(players);
        var importer = new Importer(
                List.copyOf(files),
                schema,
                rejects,
                options.header(),
                wholeFiles,
                first,
                name,
                number,
                notifier.reporting());
        return new Bound(
                Role.of(importer)
                        .placed(Placement.PARALLEL.withPlayers(players))
                        .hearing(notifier::hear),
                List.of(schema, Importer.REJECTED).subList(0, call.outputs()),
                duties(notifier));
    }

    /** A part of a data set whose last line has no end is given one, lest it join the first line of the next. */
    private List<Input.Part> partsOf(Input input) throws IOException {
        Layout layout = input.layout().orElse(null);
        if (layout == null
                || layout.recfm() != RecordFormat.LSEQ
                || input.parts().size() < 2) {
            return input.parts();
        }
        byte[] lineEnd = layout.codePage().encode("\n");
        List<Input.Part> parts = new ArrayList<>();
        for (Input.Part part : input.parts()) {
            parts.add(part);
            if (part.bytes() > 0 && !Bytes.endsWith(Path.of(part.path()), lineEnd[0])) {
                Path end = Files.createTempFile(call.environment().workFolder(), "line-end", "");
                parts.add(Input.Part.of(Files.write(end, lineEnd)));
            }
        }
        return List.copyOf(parts);
    }

    private void addFields(Declaration declaration, FileFormat format) {
        format.columns().stream().filter(column -> !column.dropped).forEach(column -> fields.add(column.field));
        if (format.intact() != null) {
            add(new Word(format.intact(), declaration.place(), false), Type.Kind.RAW);
        } else if (format.columns().isEmpty()) {
            throw declaration.place().error("the schema of an import needs a field");
        }
    }

    private int add(@Nullable Word name, Type.Kind kind) {
        if (name == null) {
            return -1;
        }
        if (fields.stream().anyMatch(field -> field.name().equals(name.text()))) {
            throw name.error("import adds the field " + name.text() + ", so the schema may not have it");
        }
        fields.add(new Field(name.text(), Type.of(kind), false));
        return fields.size() - 1;
    }

    private Bound.Duties duties(Notifier notifier) {
        return new Bound.Duties() {
            @Override
            public void start() throws IOException {
                notifier.initialize();
                sources.scans().forEach(notifier::scanned);
                sources.runCommands();
            }

            @Override
            public void end(int returnCode) throws IOException {
                notifier.terminate(returnCode);
                sources.removeOutputs();
            }
        };
    }
}
