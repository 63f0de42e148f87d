package dev.jobplex.osh.dataset;

import dev.jobplex.engine.Arrangement;
import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.KeyPart;
import dev.jobplex.osh.row.Field;
import dev.jobplex.store.Durable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Looks at and removes data sets outside a flow. A file that is no intact descriptor is a {@link FlowException}. */
public final class DataSetAdmin {
    /**
     * What a data set holds.
     *
     * @param fields as a schema spells them
     * @param partitioning {@code hash}, {@code keyed}, {@code entire} or {@code any}
     */
    public record Description(
            String file,
            int format,
            long records,
            long bytes,
            List<String> fields,
            String partitioning,
            List<String> partitionKeys,
            List<String> sortKeys,
            List<Part> partitions) {}

    /** One partition. */
    public record Part(String node, String host, long records, long bytes, List<String> segments) {}

    private DataSetAdmin() {}

    public static Description describe(Path file) throws IOException {
        Descriptor stored = new DescriptorFile(file.toRealPath()).read();
        List<Part> parts = IntStream.range(0, stored.partitions().size())
                .mapToObj(number -> part(stored, number))
                .toList();
        Arrangement arrangement = stored.arrangement();
        return new Description(
                file.toString(),
                DescriptorFormat.VERSION,
                parts.stream().mapToLong(Part::records).sum(),
                parts.stream().mapToLong(Part::bytes).sum(),
                stored.schema().fields().stream().map(Field::toString).toList(),
                switch (arrangement.spread()) {
                    case HASHED -> "hash";
                    case GROUPED -> "keyed";
                    case ENTIRE -> "entire";
                    case UNKNOWN -> "any";
                },
                arrangement.key().stream().map(KeyPart::describe).toList(),
                arrangement.order().stream().map(KeyPart::describe).toList(),
                parts);
    }

    private static Part part(Descriptor stored, int number) {
        List<Segment> own = stored.segments().stream()
                .filter(segment -> segment.partition() == number)
                .toList();
        Partition partition = stored.partitions().get(number);
        return new Part(
                partition.node(),
                partition.host(),
                own.stream().mapToLong(Segment::records).sum(),
                own.stream().mapToLong(Segment::bytes).sum(),
                own.stream().map(Segment::file).toList());
    }

    /** Reads every segment, and says what is wrong with each that is damaged. */
    public static List<String> check(Path file) throws IOException {
        List<String> faults = new ArrayList<>();
        for (Segment segment : new DescriptorFile(file.toRealPath()).read().segments()) {
            try {
                segment.read(file.toString(), (data, offset, length) -> {});
            } catch (FlowException e) {
                faults.add(String.valueOf(e.getMessage()));
            }
        }
        return faults;
    }

    /** The descriptor goes first, so that an interruption leaves no data set with parts missing. */
    public static void delete(Path file) throws IOException {
        var descriptor = new DescriptorFile(file.toRealPath());
        descriptor.change(current -> {
            Set<Path> segments = descriptor.owned(descriptor.decode(current));
            Files.delete(descriptor.path());
            Durable.sync(descriptor.folder());
            Journal.remove(segments);
        });
    }
}
