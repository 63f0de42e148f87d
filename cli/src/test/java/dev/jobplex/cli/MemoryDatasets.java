package dev.jobplex.cli;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.member.api.DatasetEditor;
import dev.jobplex.member.api.DatasetInfo;
import dev.jobplex.member.api.DatasetService;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import dev.jobplex.records.transfer.ImportOptions;
import dev.jobplex.records.transfer.Importer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A catalog in memory, on the real converters. */
final class MemoryDatasets implements DatasetService {
    private static final String WHOLE = "";

    final AtomicInteger importsEnded = new AtomicInteger();
    volatile IOException fault;

    private final Map<String, Stored> catalog = new ConcurrentSkipListMap<>();

    private record Stored(Layout layout, Map<String, byte[]> parts) {}

    @Override
    public List<DatasetInfo> list(String pattern, String after, int limit) {
        return catalog.keySet().stream()
                .filter(name -> pattern == null || name.startsWith(pattern))
                .filter(name -> after == null || name.compareTo(after) > 0)
                .limit(limit)
                .map(name -> info(name, catalog.get(name)))
                .toList();
    }

    @Override
    public DatasetInfo describe(DatasetName name) throws CatalogException {
        return info(name.name(), stored(name));
    }

    @Override
    public List<DatasetInfo.Member> members(DatasetName library) throws CatalogException {
        return stored(library).parts().entrySet().stream()
                .map(part -> new DatasetInfo.Member(part.getKey(), part.getValue().length))
                .toList();
    }

    @Override
    public DatasetInfo importFile(DatasetName name, ImportOptions options, InputStream content)
            throws IOException, CatalogException {
        try {
            Stored old = catalog.get(name.name());
            Layout layout = options.layout(old == null ? null : old.layout(), CodePage.LATIN_1);
            Map<String, byte[]> parts = new TreeMap<>(old == null ? Map.of() : old.parts());
            parts.put(Objects.requireNonNullElse(name.member(), WHOLE), convert(content, options, layout));
            catalog.put(name.name(), new Stored(layout, parts));
            return describe(name);
        } finally {
            importsEnded.incrementAndGet();
        }
    }

    @Override
    public DatasetInfo importLibrary(DatasetName name, ImportOptions options, Folder folder)
            throws IOException, CatalogException {
        Layout layout = options.layout(null, CodePage.LATIN_1);
        Map<String, byte[]> parts = new TreeMap<>();
        boolean more = true;
        while (more) {
            more = folder.next((member, content) -> parts.put(member, convert(content, options, layout)));
        }
        catalog.put(name.name(), new Stored(layout, parts));
        return describe(name);
    }

    @Override
    public RecordReader open(DatasetName name) throws CatalogException {
        Stored stored = stored(name);
        byte[] bytes = stored.parts().get(Objects.requireNonNullElse(name.member(), WHOLE));
        if (bytes == null) {
            throw new CatalogException(CatalogException.Reason.MEMBER_NOT_FOUND, name + " is not there");
        }
        return RecordReader.of(new ByteArrayInputStream(bytes), stored.layout());
    }

    @Override
    public void delete(DatasetName name) {
        catalog.remove(name.name());
    }

    @Override
    public DatasetEditor editor() {
        throw new UnsupportedOperationException("no command uses it");
    }

    private byte[] convert(InputStream content, ImportOptions options, Layout layout) throws IOException {
        if (fault != null) {
            throw fault;
        }
        var bytes = new ByteArrayOutputStream();
        try (RecordWriter out = RecordWriter.of(bytes, layout)) {
            Importer.copy(content, options, out);
        }
        return bytes.toByteArray();
    }

    private Stored stored(DatasetName name) throws CatalogException {
        if (!catalog.containsKey(name.name())) {
            throw new CatalogException(CatalogException.Reason.NOT_FOUND, name.name() + " is not cataloged");
        }
        return catalog.get(name.name());
    }

    private static DatasetInfo info(String name, Stored stored) {
        boolean library = !stored.parts().containsKey(WHOLE);
        return new DatasetInfo(
                name,
                library ? DatasetInfo.Organization.PO : DatasetInfo.Organization.PS,
                stored.layout().recfm(),
                stored.layout().lrecl(),
                stored.layout().codePage().name(),
                stored.parts().values().stream().mapToLong(part -> part.length).sum(),
                library ? stored.parts().size() : null,
                Instant.EPOCH);
    }
}
