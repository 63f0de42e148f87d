package dev.jobplex.member;

import dev.jobplex.access.Authority;
import dev.jobplex.access.Level;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.CatalogException.Reason;
import dev.jobplex.catalog.CatalogPages;
import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.catalog.Cluster;
import dev.jobplex.catalog.ClusterPart;
import dev.jobplex.catalog.Content;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.Dataset.Organization;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.catalog.Entry;
import dev.jobplex.catalog.GenerationGroup;
import dev.jobplex.catalog.NamePattern;
import dev.jobplex.catalog.Table;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.DatasetEditor;
import dev.jobplex.member.api.DatasetInfo;
import dev.jobplex.member.api.DatasetService;
import dev.jobplex.programs.vsam.ClusterReader;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import dev.jobplex.records.transfer.ImportOptions;
import dev.jobplex.records.transfer.Importer;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.NewFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The catalog, in the words of the API. Reading takes no lock: it sees one committed version throughout. */
final class Datasets implements DatasetService {
    private final Services services;
    private final Authority caller;
    private final DatasetRights rights;

    Datasets(Services services, Authority caller) {
        this.caller = caller;
        this.services = services;
        rights = new DatasetRights(caller);
    }

    @Override
    public List<DatasetInfo> list(@Nullable String pattern, @Nullable String after, int limit) throws CatalogException {
        try (FileSession files = services.data().session()) {
            CatalogTransaction catalog = services.catalog().begin(files);
            return new CatalogPages(services.store(), NamePattern.parse(pattern == null ? "" : pattern))
                            .after(
                                    after == null ? "" : after,
                                    limit,
                                    name -> caller.may(Level.READ, name),
                                    entry -> !(entry instanceof ClusterPart part && part.isComponent())
                                            && rights.mayRead(entry))
                            .stream()
                            .flatMap(entry -> info(entry, catalog).stream())
                            .toList();
        }
    }

    @Override
    public DatasetInfo describe(DatasetName name) throws CatalogException {
        try (FileSession files = services.data().session()) {
            CatalogTransaction catalog = services.catalog().begin(files);
            return info(rights.readable(catalog, name), catalog).orElseThrow(() -> notCataloged(name));
        }
    }

    @Override
    public List<DatasetInfo.Member> members(DatasetName library) throws CatalogException {
        try (FileSession files = services.data().session()) {
            return as(Organization.PO, rights.readable(services.catalog().begin(files), library))
                    .members()
                    .entrySet()
                    .stream()
                    .map(member -> new DatasetInfo.Member(
                            member.getKey(), member.getValue().bytes()))
                    .toList();
        }
    }

    @Override
    public DatasetInfo importFile(DatasetName name, ImportOptions options, InputStream content)
            throws IOException, CatalogException {
        try (DatasetChange change = new DatasetChange(services, caller)) {
            String absolute = change.lock(name, Level.UPDATE);
            if (name.member() == null && change.catalog().cluster(absolute).isPresent()) {
                return Clusters.importInto(
                        absolute, options, content, change, services.rules().site());
            }
            Dataset before = target(change, absolute, name.member() == null ? Organization.PS : Organization.PO);
            Layout layout = before.members().isEmpty()
                    ? options.layout(knownLayout(before), site())
                    : options.memberLayout(before.layout());
            requireAlterToChange(before, layout, change);
            Dataset after = before.written(name.member(), copy(content, options, layout, change), layout);
            return save(change, after, "imported " + new DatasetName(absolute, name.member(), null));
        }
    }

    @Override
    public DatasetInfo importLibrary(DatasetName name, ImportOptions options, Folder folder)
            throws IOException, CatalogException {
        if (name.member() != null) {
            throw new CatalogException(Reason.INVALID, "a folder becomes a library, so " + name + " cannot hold it");
        }
        try (DatasetChange change = new DatasetChange(services, caller)) {
            Dataset before = target(change, change.lock(name, Level.UPDATE), Organization.PO);
            Layout layout = options.layout(knownLayout(before), site());
            requireAlterToChange(before, layout, change);
            Map<String, Content> members = new HashMap<>();
            boolean more = true;
            while (more) {
                more = folder.next((member, content) -> members.put(member, copy(content, options, layout, change)));
            }
            return save(
                    change,
                    new Dataset(
                            before.name(),
                            before.created(),
                            Organization.PO,
                            Dcb.of(layout),
                            layout.codePage(),
                            Content.EMPTY,
                            members,
                            before.generation()),
                    "imported " + members.size() + " members as " + before.name());
        }
    }

    /** The data set to be written, which is created if there is none. */
    private Dataset target(DatasetChange change, String absolute, Organization organization) throws CatalogException {
        CatalogTransaction catalog = change.catalog();
        if (catalog.find(absolute).isEmpty()) {
            change.require(Level.ALTER, absolute);
            catalog.create(Dataset.empty(absolute, services.clock().instant(), organization, Dcb.UNKNOWN, site()));
        }
        return as(organization, catalog.find(absolute).orElseThrow());
    }

    private static void requireAlterToChange(Dataset dataset, Layout layout, DatasetChange change) {
        Layout known = knownLayout(dataset);
        if (known != null && !known.equals(layout)) {
            change.require(Level.ALTER, dataset.name());
        }
    }

    private static Content copy(InputStream content, ImportOptions options, Layout layout, DatasetChange change)
            throws IOException {
        NewFile file = change.files().create();
        try (RecordWriter out = RecordWriter.of(file, layout)) {
            Importer.copy(content, options, out);
        }
        return Content.EMPTY.followedBy(file.stored(), layout, change.files());
    }

    private static DatasetInfo save(DatasetChange change, Dataset dataset, String what) throws IOException {
        change.catalog().put(dataset);
        change.catalog().rollIn(dataset.name());
        change.commit(what);
        return info(dataset);
    }

    @Override
    public RecordReader open(DatasetName name) throws IOException, CatalogException {
        DatasetEditor.Version version = read(name);
        try {
            return new Download(version.records().open(), version);
        } catch (IOException | CatalogException | RuntimeException e) {
            version.close();
            throw e;
        }
    }

    DatasetEditor.Version read(DatasetName name) throws CatalogException {
        FileSession files = services.data().session();
        try {
            CatalogTransaction catalog = services.catalog().begin(files);
            Entry entry = rights.readable(catalog, name);
            Cluster cluster = catalog.cluster(entry.name()).orElse(null);
            if (cluster != null && name.member() == null) {
                Table table = cluster.records();
                return new DatasetEditor.Version(
                        () -> Clusters.open(
                                cluster, entry.name(), files, services.rules().site()),
                        DatasetEdits.tag(
                                table == null ? List.of() : List.of(table.data()),
                                ClusterReader.layoutOf(cluster, cluster.part(entry.name()))),
                        files::close);
            }
            Dataset dataset = as(name.member() == null ? Organization.PS : Organization.PO, entry);
            Content content = dataset.contentOf(name.member());
            if (content == null) {
                throw new CatalogException(Reason.MEMBER_NOT_FOUND, name.name() + " has no member " + name.member());
            }
            return new DatasetEditor.Version(
                    () -> RecordReader.of(files.open(content.files()), dataset.layout()),
                    DatasetEdits.tag(content.files(), dataset.layout()),
                    files::close);
        } catch (CatalogException | RuntimeException e) {
            files.close();
            throw e;
        }
    }

    @Override
    public void delete(DatasetName name) throws IOException, CatalogException {
        try (DatasetChange change = new DatasetChange(services, caller)) {
            String absolute = change.lock(name, name.member() == null ? Level.ALTER : Level.UPDATE);
            change.catalog().delete(absolute, name.member());
            change.commit("deleted " + new DatasetName(absolute, name.member(), null));
        }
    }

    @Override
    public DatasetEditor editor() {
        return new DatasetEdits(services, caller);
    }

    private CodePage site() {
        return services.rules().site().codePage();
    }

    private static @Nullable Layout knownLayout(Dataset dataset) {
        return dataset.dcb().describesRecords() ? dataset.layout() : null;
    }

    static CatalogException notCataloged(DatasetName name) {
        return new CatalogException(Reason.NOT_FOUND, name.name() + " is not cataloged");
    }

    static Dataset as(Organization wanted, Entry entry) throws CatalogException {
        if (entry instanceof Cluster || entry instanceof ClusterPart) {
            throw new CatalogException(
                    Reason.INVALID,
                    entry.name() + " is a VSAM data set, not "
                            + (wanted == Organization.PO ? "a library" : "a sequential one"));
        }
        if (!(entry instanceof Dataset dataset)) {
            throw new CatalogException(
                    Reason.INVALID,
                    entry.name() + " is a generation data group; name a generation, as in " + entry.name() + "(0)");
        }
        if (dataset.organization() != wanted) {
            throw new CatalogException(
                    Reason.INVALID,
                    entry.name() + (dataset.isLibrary() ? " is a library; name a member" : " is not a library"));
        }
        return dataset;
    }

    /** Empty for a part of a cluster that has been deleted since the entry was read. */
    private static Optional<DatasetInfo> info(Entry entry, CatalogTransaction catalog) {
        if (entry instanceof Dataset dataset) {
            return Optional.of(info(dataset));
        }
        if (entry instanceof GenerationGroup) {
            return Optional.of(new DatasetInfo(
                    entry.name(), DatasetInfo.Organization.GDG, null, null, null, 0, null, entry.created()));
        }
        return catalog.cluster(entry.name()).map(cluster -> Clusters.info(cluster, entry.name()));
    }

    private static DatasetInfo info(Dataset dataset) {
        return new DatasetInfo(
                dataset.name(),
                dataset.isLibrary() ? DatasetInfo.Organization.PO : DatasetInfo.Organization.PS,
                dataset.dcb().recfm(),
                dataset.dcb().lrecl() == 0 ? null : dataset.dcb().lrecl(),
                dataset.codePage().name(),
                dataset.bytes(),
                dataset.isLibrary() ? dataset.members().size() : null,
                dataset.created());
    }

    /** Closing it gives up the version too. */
    private record Download(RecordReader records, DatasetEditor.Version version) implements RecordReader {
        @Override
        public Layout layout() {
            return records.layout();
        }

        @Override
        public int read(byte[] buffer, int offset) throws IOException {
            return records.read(buffer, offset);
        }

        @Override
        public byte @Nullable [] next() throws IOException {
            return records.next();
        }

        @Override
        public void close() throws IOException {
            try (version) {
                records.close();
            }
        }
    }
}
