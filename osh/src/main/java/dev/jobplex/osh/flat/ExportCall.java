package dev.jobplex.osh.flat;

import dev.jobplex.engine.Flow;
import dev.jobplex.engine.Outcome;
import dev.jobplex.engine.Placement;
import dev.jobplex.engine.Role;
import dev.jobplex.osh.Bound;
import dev.jobplex.osh.Call;
import dev.jobplex.osh.Environment;
import dev.jobplex.osh.OptionTable;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.files.Target;
import dev.jobplex.osh.row.Field;
import dev.jobplex.osh.row.Schema;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.schema.Declaration;
import dev.jobplex.osh.schema.Declaration.Member;
import dev.jobplex.osh.schema.Property;
import dev.jobplex.osh.schema.SchemaParser;
import dev.jobplex.records.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Binds one export, and puts its files in place. */
final class ExportCall implements Bound.Duties {
    private final Call call;
    private final Environment environment;
    private final FormatOptions options;
    private final List<Word> names = new ArrayList<>();
    private final List<Target> targets = new ArrayList<>();
    private Target.Mode mode = Target.Mode.CREATE;
    private boolean fileSet;
    private String schemaText = "";

    private ExportCall(Call call) {
        this.call = call;
        this.environment = call.environment();
        var table = new OptionTable();
        this.options = new FormatOptions(call, table);
        table.flag("overwrite", () -> setMode(Target.Mode.OVERWRITE))
                .flag("append", () -> setMode(Target.Mode.APPEND))
                .value("file", names::add)
                .value("fileset", name -> {
                    fileSet = true;
                    names.add(name);
                })
                // These ask for what is always done.
                .flag("create", () -> {})
                .flag("writeSchema", () -> {})
                .flag("singleFilePerPartition", () -> {})
                .read(call.arguments());
    }

    static Bound bind(Call call) throws IOException {
        call.requireInputs(1, 1);
        call.requireOutputs(0, 1);
        return new ExportCall(call).plan();
    }

    private void setMode(Target.Mode given) {
        if (mode != Target.Mode.CREATE && mode != given) {
            throw call.error("takes -overwrite or -append, not both");
        }
        mode = given;
    }

    private Bound plan() throws IOException {
        Rejects.Mode rejects = options.rejects(0);
        if (names.isEmpty() || (fileSet && names.size() > 1)) {
            throw call.error("needs one or more -file, or one -fileset");
        }
        if (fileSet
                && (mode == Target.Mode.APPEND
                        || Environment.ddName(names.get(0)).isPresent())) {
            throw names.get(0).error("a file set is a path, and -append is not supported for it");
        }
        Declaration declaration = declaration();
        FileFormat plain = FileFormat.of(declaration, null, false);
        check(declaration, plain);
        List<Exporter.Part> parts = new ArrayList<>();
        for (Word name : names) {
            Target target = environment.output(
                    name, mode, plain.preferredLayout(environment.job().codePage()));
            targets.add(target);
            FileFormat format = target.files()
                    .layout()
                    .map(dd -> FileFormat.of(declaration, dd, false))
                    .orElse(plain);
            boolean continued = Environment.ddName(name).isPresent()
                    ? (options.header() || format.transcoded() != null) && target.continuesDd()
                    : target.appends() && holdsRecords(name, format);
            parts.add(new Exporter.Part(name.text(), target.files(), format, continued));
        }
        Schema input = call.inputs().get(0);
        Role role = Role.of(new Exporter(input, List.copyOf(parts), rejects, options.header(), fileSet))
                .placed(fileSet ? Placement.PARALLEL : Placement.PARALLEL.withPlayers(names.size()));
        return new Bound(role, Collections.nCopies(call.outputs(), input), this);
    }

    /** A schema with no fields stands for those of the input. */
    private Declaration declaration() throws IOException {
        Word text = options.schema().orElseThrow(() -> call.error("needs -schema or -schemafile"));
        Declaration given = SchemaParser.parse(text);
        schemaText = text.text();
        if (!given.members().isEmpty()
                || Property.last(given.properties(), "intact").isPresent()) {
            return given;
        }
        Schema input = call.inputs().get(0);
        schemaText = SchemaParser.withFields(text, input);
        List<Member> members = input.fields().stream()
                .map(field -> new Member(field, given.place(), List.of()))
                .toList();
        return new Declaration(given.place(), given.properties(), members);
    }

    private void check(Declaration declaration, FileFormat format) {
        Schema input = call.inputs().get(0);
        if (format.intact() != null) {
            var name = new Word(format.intact(), declaration.place(), false);
            if (input.field(call.indexOf(name, 0)).type().kind() != Type.Kind.RAW) {
                throw name.error("intact needs " + name.text() + " to be the raw field that an import has made");
            }
            return;
        }
        long reached = 0;
        for (int index = 0; index < format.columns().size(); index++) {
            Column column = format.columns().get(index);
            Member member = declaration.members().get(index);
            if (column.position >= 0 && column.position < reached) {
                throw member.place().error("export needs fields in the order of their positions, and none may overlap");
            }
            reached = Math.max(reached, column.position) + column.skip + Math.max(0, column.span());
            if (input.indexOf(column.field.name()) >= 0 || column.fallback == null) {
                Field given = input.field(call.indexOf(new Word(column.field.name(), member.place(), false), 0));
                if (!converts(given.type().kind(), column.field.type().kind())) {
                    throw member.place()
                            .error(given + " cannot be exported as " + column.field.type()
                                    + "; convert it with modify");
                }
            }
        }
    }

    private static boolean converts(Type.Kind from, Type.Kind to) {
        return from == to || from.isText() || to.isText() || (from.isNumber() && to.isNumber());
    }

    /** Also refuses to add to a file whose last record is unfinished, since the first new one would join it. */
    private boolean holdsRecords(Word name, FileFormat format) throws IOException {
        Path named = environment.named(name);
        if (!environment.host().isRegular(named)) {
            return false;
        }
        Path file = environment.host().copy(name, named).orElse(named);
        long size = Files.size(file);
        Framing framing = format.framing();
        if (size > 0
                && framing.kind == Framing.Kind.FIXED
                && size % (framing.length + framing.terminator.length) != 0) {
            throw name.error(
                    named + " does not hold whole records of " + framing.length + " bytes, so none can be added");
        }
        boolean checkable = size > 0 && framing.isSearched() && format.transcoded() == null && Files.isReadable(file);
        if (checkable && !Bytes.endsWith(file, framing.terminator[framing.terminator.length - 1])) {
            throw name.error(named + " does not end with the record delimiter, so no record can be added");
        }
        return size > 0;
    }

    @Override
    public void succeed(Outcome outcome, Flow.Stage stage) throws IOException {
        List<Exporter.Written> written = outcome.results(stage, Exporter.Written.class);
        if (fileSet) {
            putFileSet(written);
            return;
        }
        for (int index = 0; index < targets.size(); index++) {
            int part = index;
            targets.get(part)
                    .put(written.stream()
                            .filter(file -> file.partition() % targets.size() == part)
                            .map(Exporter.Written::path)
                            .toList());
        }
    }

    /** The data files lie beside the list, which names them without their folder. */
    private void putFileSet(List<Exporter.Written> written) throws IOException {
        Word set = names.get(0);
        List<String> listed = new ArrayList<>();
        for (Exporter.Written file : written) {
            var name = new Word(
                    String.format(Locale.ROOT, "%s.part%04d", set.text(), file.partition()), set.place(), true);
            environment
                    .output(name, mode, Layout.lines(environment.job().codePage()))
                    .put(List.of(file.path()));
            listed.add(environment.named(name).getFileName().toString());
        }
        Path list = Files.writeString(targets.get(0).files().create(), FileSet.text(listed, schemaText));
        targets.get(0).put(List.of(list.toString()));
    }
}
