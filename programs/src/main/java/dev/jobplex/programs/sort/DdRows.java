package dev.jobplex.programs.sort;

import dev.jobplex.programs.Dd;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of an input DD as rows. */
final class DdRows implements RowSource {
    private final Dd dd;
    private final String name;
    private final RecordReader reader;
    private final int prefix;
    private final Row row = new Row();
    private long read;

    DdRows(Dd dd, RecordReader reader) {
        this.dd = dd;
        this.name = dd.name();
        this.reader = reader;
        this.prefix = Row.prefixOf(reader.layout());
        row.reserve(reader.layout().lrecl());
    }

    Dd dd() {
        return dd;
    }

    @Override
    public List<Dd> dds() {
        return List.of(dd);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Layout layout() {
        return reader.layout();
    }

    @Override
    public @Nullable Row next() throws IOException {
        int length;
        try {
            length = reader.read(row.bytes(), prefix);
        } catch (RecordException e) {
            throw SortError.badRecord(name, e);
        }
        if (length < 0) {
            return null;
        }
        row.setLength(prefix + length);
        if (prefix > 0) {
            row.stampRdw();
        }
        row.cameFrom(name, ++read);
        return row;
    }
}
