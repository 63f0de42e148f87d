package dev.jobplex.engine.sort;

import dev.jobplex.engine.Collector;
import dev.jobplex.engine.Conductor;
import dev.jobplex.engine.Flow;
import dev.jobplex.engine.MemoryPool;
import dev.jobplex.engine.Need;
import dev.jobplex.engine.Operator;
import dev.jobplex.engine.Outcome;
import dev.jobplex.engine.Placement;
import dev.jobplex.engine.Player;
import dev.jobplex.engine.RecordSink;
import dev.jobplex.engine.Role;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the records of files, stably. A sample divides the keys into ranges small enough to sort in the processor's
 * cache. Each node reads a split of the files and deals it to the ranges; then each sorts its own ranges in turn.
 *
 * <ul>
 *   <li>If the files fit in memory they are mapped, and only keys travel. Otherwise records do, and those that do not
 *       fit go through scratch once. A range that is still too large is sorted by merging.
 *   <li>It gives up, before any output, if the keying refuses a record or a split does not consist of whole records. A
 *       reader that starts at the first record can then say what is wrong, or else sort the files another way.
 * </ul>
 *
 * @param oneReader whether one player reads everything, so that no boundary of a variable record is guessed
 */
public record RangeSort(RecordFiles files, Keying keying, boolean oneReader) implements Serializable {
    /** Takes sorted records, each with its number in the input, counted from 1. */
    @FunctionalInterface
    public interface NumberedSink {
        void accept(long number, byte[] data, int offset, int length) throws IOException;
    }

    /** Opens an empty file for a player, on any host. */
    @FunctionalInterface
    public interface Opener extends Serializable {
        OutputStream open(Path file) throws IOException;
    }

    /** The parts are new files that, one after another, hold the sorted records in the framing of the input. */
    public record Sorted(long read, long written, List<Path> parts) {}

    private record Part(String path, long records) implements Serializable {}

    /** What a sorting player does once it has all its pages. */
    @FunctionalInterface
    private interface Delivery extends Serializable {
        void deliver(Player player, RangePlayer ranges) throws IOException;
    }

    /** Sorts in this process, and returns how many records were read, unless it gave up. */
    public OptionalLong into(NumberedSink sink, Conductor conductor, Flow flow) throws IOException {
        RecordSink numbered = (data, offset, length) ->
                sink.accept(Entries.getLong(data, offset), data, offset + Long.BYTES, length - Long.BYTES);
        try (MemoryPool.Grant memory = conductor.takeMemory()) {
            RangePlan plan = plan(conductor, memory.bytes(), true, true);
            try (MappedBytes mapped = plan.hasReferences() ? MappedBytes.of(files) : null) {
                Flow.Stage sort = addTo(flow, plan, mapped, (player, ranges) -> ranges.drainTo(player.output(0), true));
                flow.add(
                        "write",
                        Role.of(player -> player.input(0).drainTo(numbered))
                                .placed(Placement.SEQUENTIAL)
                                .needing(Need.ANY.collected(Collector.Plain.ORDERED)),
                        sort.output(0));
                long read = conductor
                        .runHere(flow, memory)
                        .results(sort, Long.class)
                        .get(0);
                return read == Pages.IRREGULAR ? OptionalLong.empty() : OptionalLong.of(read);
            }
        }
    }

    /** Sorts on the configuration's nodes into a folder that they all see, unless it gives up. */
    public Optional<Sorted> into(Path folder, Opener opener, Conductor conductor, Flow flow) throws IOException {
        Delivery delivery = writing(folder.toAbsolutePath().toString(), opener);
        if (!conductor.configuration().otherHosts().isEmpty()) {
            Flow.Stage sort = addTo(flow, plan(conductor, conductor.memory(), false, false), null, delivery);
            return sorted(conductor.run(flow), sort);
        }
        try (MemoryPool.Grant memory = conductor.takeMemory()) {
            RangePlan plan = plan(conductor, memory.bytes(), false, true);
            try (MappedBytes mapped = plan.hasReferences() ? MappedBytes.of(files) : null) {
                Flow.Stage sort = addTo(flow, plan, mapped, delivery);
                return sorted(conductor.runHere(flow, memory), sort);
            }
        }
    }

    private RangePlan plan(Conductor conductor, long memory, boolean numbered, boolean here) throws IOException {
        int players = conductor.configuration().defaultPool().size();
        return RangePlan.of(files, keying, players, memory, numbered, here);
    }

    private Flow.Stage addTo(Flow flow, RangePlan plan, @Nullable MappedBytes mapped, Delivery delivery) {
        Operator reading = player -> {
            try (var channel = new ChannelBytes()) {
                new Dealer(player, files, mapped == null ? channel : mapped, keying, plan)
                        .deal(oneReader ? 1 : player.partitions());
            }
        };
        Operator sorting = player -> {
            try (var ranges = new RangePlayer(player, plan, mapped)) {
                long read = ranges.receive();
                if (read != Pages.IRREGULAR) {
                    delivery.deliver(player, ranges);
                }
                player.result(read);
            }
        };
        Flow.Stage read = flow.add("read", Role.of(reading));
        return flow.add(
                "sort", Role.of(sorting).holdingRecords().needing(Need.partitioned(new Pages(plan))), read.output(0));
    }

    private Delivery writing(String folder, Opener opener) {
        return (player, ranges) -> {
            // Unlike a temporary file, it gets the permissions of any other data.
            Path file = Files.createFile(Path.of(folder, "sorted-" + UUID.randomUUID()));
            long records;
            try (OutputStream out = opener.open(file)) {
                var writer = new PartWriter(player, out, files.framing());
                ranges.drainTo(writer, false);
                records = writer.flush();
            }
            player.result(new Part(file.toString(), records));
        };
    }

    private static Optional<Sorted> sorted(Outcome outcome, Flow.Stage sort) {
        long read = outcome.results(sort, Long.class).get(0);
        List<Part> parts = outcome.results(sort, Part.class);
        return read == Pages.IRREGULAR
                ? Optional.empty()
                : Optional.of(new Sorted(
                        read,
                        parts.stream().mapToLong(Part::records).sum(),
                        parts.stream().map(part -> Path.of(part.path())).toList()));
    }
}
