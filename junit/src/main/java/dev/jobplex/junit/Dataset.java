package dev.jobplex.junit;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.member.api.DatasetInfo;
import dev.jobplex.member.api.DatasetService;
import dev.jobplex.member.api.MemberNames;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import dev.jobplex.records.transfer.Exporter;
import dev.jobplex.records.transfer.ImportOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A name in the member's catalog. Each write creates or replaces its content, whole or not at all, by the rules of
 * {@code jobplex dataset import}. A refusal is an {@link IllegalArgumentException}.
 */
public final class Dataset {
    private interface Request<T> {
        T ask(DatasetService catalog, DatasetName parsed) throws IOException, CatalogException;
    }

    private final TemporarySite site;
    private final String name;
    private final @Nullable String recfm;
    private final @Nullable Integer lrecl;

    Dataset(TemporarySite site, String name) {
        this(site, name, null, null);
    }

    private Dataset(TemporarySite site, String name, @Nullable String recfm, @Nullable Integer lrecl) {
        this.site = site;
        this.name = name;
        this.recfm = recfm;
        this.lrecl = lrecl;
    }

    /** The same data set, to be written in this format. Without one it keeps its own, and new text is LSEQ. */
    public Dataset format(String recfm, int lrecl) {
        return new Dataset(site, name, recfm, lrecl);
    }

    /** Writes a record for each line. */
    public void writeText(String text) {
        var bytes = new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        call((catalog, parsed) -> catalog.importFile(parsed, options(false, null), bytes));
    }

    /** Writes records that have no RDW and no line end. A short fixed one is padded with blanks. */
    public void writeRecords(List<byte[]> records) {
        call((catalog, parsed) -> write(catalog, parsed, records, null));
    }

    /** The same, for records whose text is in another code page than the site's, such as IBM037. */
    public void writeRecords(List<byte[]> records, Charset codePage) {
        call((catalog, parsed) -> write(catalog, parsed, records, codePage));
    }

    /** Copies a text file, or a folder of them as a library. */
    public void importText(Path source) {
        call((catalog, parsed) -> copy(catalog, parsed, source, options(false, null)));
    }

    /** Copies the bytes of a file, or of a folder's files as a library. With no format it is RECFM=U. */
    public void importBinary(Path source) {
        call((catalog, parsed) -> copy(catalog, parsed, source, options(true, null)));
    }

    /** The same, for data whose text is in another code page than the site's. */
    public void importBinary(Path source, Charset codePage) {
        call((catalog, parsed) -> copy(catalog, parsed, source, options(true, codePage)));
    }

    /** A line for each record, without the trailing blanks of a fixed one. */
    public List<String> lines() {
        return call((catalog, parsed) -> {
            var text = new ByteArrayOutputStream();
            try (RecordReader in = catalog.open(parsed)) {
                Exporter.text(in, text);
            }
            return lines(text);
        });
    }

    /** Only a line feed ends a line, since a record may hold a carriage return. */
    static List<String> lines(ByteArrayOutputStream utf8) {
        List<String> lines = List.of(utf8.toString(StandardCharsets.UTF_8).split("\n", -1));
        return lines.get(lines.size() - 1).isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
    }

    /** The records' bytes, with no RDW and no line end. */
    public List<byte[]> records() {
        return call((catalog, parsed) -> {
            List<byte[]> records = new ArrayList<>();
            try (RecordReader in = catalog.open(parsed)) {
                for (byte[] record = in.next(); record != null; record = in.next()) {
                    records.add(record);
                }
            }
            return records;
        });
    }

    public boolean exists() {
        return call((catalog, parsed) -> entry(catalog, parsed).isPresent()
                && (parsed.member() == null
                        || catalog.members(parsed).stream()
                                .anyMatch(member -> member.name().equals(parsed.member()))));
    }

    /** Does nothing if it does not exist. */
    public void delete() {
        if (exists()) {
            call((catalog, parsed) -> {
                catalog.delete(parsed);
                return parsed;
            });
        }
    }

    @Override
    public String toString() {
        return name;
    }

    private <T> T call(Request<T> request) {
        return site.call(name, desk -> request.ask(desk.datasets(), DatasetName.parse(name)));
    }

    private ImportOptions options(boolean binary, @Nullable Charset codePage) throws RecordException {
        return ImportOptions.parse(recfm, lrecl, binary, codePage == null ? null : codePage.name());
    }

    private static Optional<DatasetInfo> entry(DatasetService catalog, DatasetName parsed)
            throws IOException, CatalogException {
        try {
            return Optional.of(catalog.describe(parsed));
        } catch (CatalogException e) {
            if (e.reason() == CatalogException.Reason.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private DatasetInfo write(
            DatasetService catalog, DatasetName parsed, List<byte[]> records, @Nullable Charset codePage)
            throws IOException, CatalogException {
        Layout existing = entry(catalog, parsed).map(Dataset::layout).orElse(null);
        Layout layout = options(true, codePage).layout(existing, site.codePage());
        if (recfm == null && layout.recfm() == RecordFormat.U) {
            throw new RecordException("it has no record format yet; give one with format(recfm, lrecl)");
        }
        var stored = new ByteArrayOutputStream();
        try (RecordWriter out = RecordWriter.of(stored, layout)) {
            for (byte[] record : records) {
                out.write(record);
            }
        }
        var options = new ImportOptions(layout.recfm(), layout.lrecl(), true, codePage);
        return catalog.importFile(parsed, options, new ByteArrayInputStream(stored.toByteArray()));
    }

    private static @Nullable Layout layout(DatasetInfo entry) {
        return entry.recfm() == null || entry.lrecl() == null || entry.encoding() == null
                ? null
                : new Layout(entry.recfm(), entry.lrecl(), CodePage.named(entry.encoding()));
    }

    private static DatasetInfo copy(DatasetService catalog, DatasetName parsed, Path source, ImportOptions options)
            throws IOException, CatalogException {
        if (!Files.isDirectory(source)) {
            try (InputStream in = Files.newInputStream(source)) {
                return catalog.importFile(parsed, options, in);
            }
        }
        var names = new MemberNames();
        try (Stream<Path> entries = Files.list(source)) {
            Iterator<Path> files = entries.filter(
                            file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .iterator();
            return catalog.importLibrary(
                    parsed, options, member -> files.hasNext() && store(files.next(), names, member));
        }
    }

    private static boolean store(Path file, MemberNames names, DatasetService.MemberSink member)
            throws IOException, CatalogException {
        if (!Files.isRegularFile(file)) {
            throw new RecordException(file + " is not a file, so it cannot be a member of a library");
        }
        try (InputStream in = Files.newInputStream(file)) {
            member.store(names.claim(file.getFileName().toString()), in);
        } catch (RecordException e) {
            throw new RecordException(file + ": " + e.getMessage());
        }
        return true;
    }
}
