package dev.jobplex.osh.dataset;

import dev.jobplex.engine.Arrangement;
import dev.jobplex.engine.Flow;
import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.Operator;
import dev.jobplex.engine.Outcome;
import dev.jobplex.engine.Placement;
import dev.jobplex.engine.Player;
import dev.jobplex.engine.Role;
import dev.jobplex.engine.config.Configuration;
import dev.jobplex.engine.config.Node;
import dev.jobplex.osh.Bound;
import dev.jobplex.osh.Environment;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.files.FileEnvironment;
import dev.jobplex.osh.files.Input;
import dev.jobplex.osh.files.NewFiles;
import dev.jobplex.osh.files.Target;
import dev.jobplex.osh.row.Schema;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The stages that read and write a persistent data set, named by a path or a DD. */
public final class DataSets {
    /**
     * A data set that a link writes.
     *
     * @param arrangement how the link's records lie, which is known once the flow has run
     */
    public record Writing(
            Word name, Target.Mode mode, String diskPool, Schema schema, Supplier<Arrangement> arrangement) {
        private Descriptor result(String origin, Outcome outcome, Flow.Stage stage) {
            return new Descriptor(
                    origin,
                    schema,
                    arrangement.get(),
                    outcome.results(stage, Partition.class),
                    outcome.results(stage, Segment.class));
        }
    }

    private record Reading(String name, List<Segment> segments) implements Operator {
        @Override
        public void play(Player player) throws IOException {
            for (Segment segment : segments) {
                if (segment.partition() == player.partition()) {
                    segment.read(name, player.output(0));
                }
            }
        }
    }

    private DataSets() {}

    /** It has a player for each stored partition, so the conductor repartitions only for another number of nodes. */
    public static Bound reader(Word name, Environment environment) throws IOException {
        Descriptor stored = stored(name, environment)
                .orElseThrow(() -> name.error(name.text() + " is empty: no flow has written a data set to it"));
        Configuration configuration = environment.conductor().configuration();
        Role role = Role.of(new Reading(name.text(), stored.segments()))
                .placed(Placement.PARALLEL.on(nodesFor(stored, configuration)))
                .giving((port, inputs) -> stored.arrangement());
        return new Bound(role, List.of(stored.schema()));
    }

    private static Optional<Descriptor> stored(Word name, Environment environment) throws IOException {
        boolean cataloged = Environment.ddName(name).isPresent();
        if (!cataloged && !Files.isRegularFile(environment.path(name))) {
            throw name.error("there is no data set " + environment.path(name));
        }
        Input input = cataloged ? environment.input(name) : null;
        try {
            return input != null
                    ? Container.read(input)
                    : Optional.of(new DescriptorFile(environment.path(name).toRealPath()).read());
        } catch (FlowException e) {
            throw name.error(String.valueOf(e.getMessage()));
        }
    }

    /** Each partition is read on the host that wrote it, if the configuration still has that host. */
    private static List<String> nodesFor(Descriptor stored, Configuration configuration) {
        List<Node> usual = configuration.defaultPool();
        List<String> names = new ArrayList<>();
        for (Partition partition : stored.partitions()) {
            Node dealt = usual.get(names.size() % usual.size());
            Stream<Node> candidates = Stream.of(
                            List.of(dealt),
                            configuration.node(partition.node()).stream().toList(),
                            configuration.nodes())
                    .flatMap(List::stream);
            names.add(candidates
                    .filter(node -> node.fastname().equals(partition.host()))
                    .findFirst()
                    .orElse(dealt)
                    .name());
        }
        return names;
    }

    /** It keeps the partitions of its producer. */
    public static Bound writer(Writing request, FileEnvironment environment) throws IOException {
        return Environment.ddName(request.name()).isPresent()
                ? toCatalog(request, environment)
                : toPath(request, environment);
    }

    private static Bound toCatalog(Writing request, Environment environment) throws IOException {
        Word name = request.name();
        var bytes =
                new Layout(RecordFormat.U, Layout.MAX_LRECL, environment.job().codePage());
        Target target = environment.output(name, request.mode(), bytes);
        NewFiles files = target.files();
        Layout layout = files.layout().orElse(bytes);
        if (layout.recfm() != RecordFormat.U) {
            throw name.error(name.text() + " has " + layout
                    + ", and a partitioned data set needs RECFM=U; export writes ordinary records");
        }
        if (target.appends()) {
            stored(name, environment)
                    .ifPresent(old -> old.requireSchema(request.schema(), name.place() + ": " + name.text()));
        }
        return new Bound(SegmentWriter.role(player -> files.create(), false), List.of(), new Bound.Duties() {
            @Override
            public void succeed(Outcome outcome, Flow.Stage stage) throws IOException {
                target.put(Container.write(request.result("", outcome, stage), files));
            }
        });
    }

    private static Bound toPath(Writing request, FileEnvironment environment) throws IOException {
        Path path = environment.writable(request.name(), request.mode());
        var write = new PathWrite(request, path, environment.draftPrefix(path));
        if (request.mode() == Target.Mode.APPEND && Files.exists(path)) {
            stored(request.name(), environment).ifPresent(write::requireExtensible);
        }
        environment.enlist(request.name(), path.toString(), write);
        return new Bound(SegmentWriter.role(write.files(), true), List.of(), new Bound.Duties() {
            @Override
            public void start() throws IOException {
                write.start(environment.conductor().configuration());
            }

            @Override
            public void succeed(Outcome outcome, Flow.Stage stage) {
                write.finish(request.result(path.toString(), outcome, stage));
            }
        });
    }
}
