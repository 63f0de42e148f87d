package dev.jobplex.initiator;

import dev.jobplex.catalog.AlternateIndex;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.Cluster;
import dev.jobplex.catalog.ClusterPart;
import dev.jobplex.catalog.Intent;
import dev.jobplex.initiator.DatasetAllocation.Creator;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.VsamFile;
import dev.jobplex.programs.vsam.ClusterOutput;
import dev.jobplex.programs.vsam.ClusterReader;
import dev.jobplex.programs.vsam.OpenRefused;
import dev.jobplex.programs.vsam.Workspace;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import dev.jobplex.records.transfer.Exporter;
import dev.jobplex.store.StoredFile;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A cluster, by its own name or that of a part. It always works on the step's current version. */
final class ClusterAllocation implements Allocation, VsamFile {
    private final StepScope scope;
    private final String ddName;
    private final String name;
    private final Disp disp;
    private final Creator creator;
    private final List<ClusterOutput> outputs = new CopyOnWriteArrayList<>();
    private final Map<Path, ExposedFile> exposed = new ConcurrentHashMap<>();

    private ClusterAllocation(StepScope scope, String ddName, String name, Disp disp, Creator creator) {
        this.scope = scope;
        this.ddName = ddName;
        this.name = name;
        this.disp = disp;
        this.creator = creator;
    }

    /** Also takes the cluster if the job does not hold it, as when a path was defined after the job began. */
    static ClusterAllocation of(
            StepScope scope, String ddName, String name, @Nullable String member, Disp disp, Creator creator)
            throws CatalogException {
        if (member != null) {
            throw invalid(StepMessages.datasetName(name) + " is a VSAM data set, which has no members");
        }
        Cluster cluster = scope.locks().takeCluster(name, DatasetClaims.mode(disp));
        ClusterPart part = cluster.part(name).orElse(null);
        if (part != null && part.isComponent()) {
            if (disp.namesDelete() || part.type() == ClusterPart.Type.INDEX || part.index() != null) {
                throw invalid(name + " is a component; name " + (part.index() != null ? part.index() : part.cluster()));
            }
        }
        return new ClusterAllocation(scope, ddName, name, disp, creator);
    }

    private static CatalogException invalid(String message) {
        return new CatalogException(CatalogException.Reason.INVALID, message);
    }

    @Override
    public String name() {
        return StepMessages.datasetName(name);
    }

    @Override
    public Optional<ClusterPart> part() {
        return cluster().part(name);
    }

    @Override
    public void authorize(Intent intent) throws OpenRefused {
        try {
            scope.catalog().authorize(intent, name);
        } catch (CatalogException refusal) {
            throw new OpenRefused(
                    OpenRefused.Reason.NOT_AUTHORIZED,
                    "IEC161I 040(056,006)-002 " + scope.place() + " " + ddName + " - " + refusal.getMessage());
        }
    }

    @Override
    public Workspace workspace() {
        OpenAuthority.require(scope, ddName, Intent.READ, name);
        return new Workspace(scope.files(), scope.services().rules().site(), scope.supervision());
    }

    @Override
    public Cluster cluster() {
        return scope.catalog().cluster(name).orElseThrow(() -> Allocation.deleted(scope, ddName, name()));
    }

    @Override
    public Optional<AlternateIndex> path() {
        return part().map(ClusterPart::index).flatMap(cluster()::index);
    }

    @Override
    public void lockForUpdate() {
        OpenAuthority.require(scope, ddName, Intent.UPDATE, name);
        scope.locks().takeForWriting(List.of(cluster().name()));
    }

    @Override
    public Path locate(StoredFile file) throws IOException {
        OpenAuthority.require(scope, ddName, Intent.READ, name);
        return scope.files().intact(file);
    }

    @Override
    public StoredFile adopt(Path file) throws IOException {
        return scope.files().adopt(file);
    }

    @Override
    public void replace(Cluster cluster) {
        scope.catalog().put(cluster);
    }

    @Override
    public Optional<VsamFile> vsam() {
        return Optional.of(this);
    }

    @Override
    public Optional<String> catalogName() {
        return Optional.of(name);
    }

    @Override
    public Dd.Kind kind() {
        return Dd.Kind.DATASET;
    }

    @Override
    public Dcb dcb() {
        return scope.catalog().cluster(name).isEmpty() ? Dcb.UNKNOWN : Dcb.of(layout());
    }

    private Layout layout() {
        return ClusterReader.layoutOf(cluster(), part());
    }

    @Override
    public Optional<Layout> inputLayout() {
        return Optional.of(layout());
    }

    @Override
    public RecordReader openInput() throws IOException {
        try {
            return ClusterReader.open(this);
        } catch (OpenRefused e) {
            throw abend(e);
        }
    }

    @Override
    public RecordWriter openOutput(Layout preferred) throws IOException {
        try {
            boolean reset = disp.status() != Disp.Status.MOD
                    && part().isEmpty()
                    && cluster().definition().reuse();
            ClusterOutput output = ClusterOutput.open(this, preferred, reset);
            outputs.add(output);
            return output;
        } catch (OpenRefused e) {
            throw abend(e);
        }
    }

    private Abend abend(OpenRefused e) {
        String cause = String.valueOf(e.getMessage());
        return e.reason() == OpenRefused.Reason.NOT_AUTHORIZED
                ? OpenAuthority.abend(scope.place() + " " + ddName, cause)
                : OpenFailure.WRONG_ORGANIZATION.abend(scope, ddName, cause);
    }

    @Override
    public void abandonWriters() throws IOException {
        for (ClusterOutput output : outputs) {
            output.abandon();
        }
    }

    @Override
    public Path expose(Path place) throws IOException {
        try (OutputStream out = new FileOutputStream(place.toFile())) {
            // A script is handed every DD, so an index that awaits BLDINDEX must not stop it.
            if (path().filter(index -> index.entries() == null).isEmpty()) {
                try (RecordReader in = openInput()) {
                    Exporter.binary(in, out);
                }
            }
        }
        exposed.put(place, ExposedFile.of(place));
        return place;
    }

    @Override
    public void collect(Path place) throws IOException {
        ExposedFile file = exposed.remove(place);
        if (file != null && file.isChanged()) {
            throw new Abend(
                    "S002",
                    0x18,
                    "JPX140E " + scope.place() + " " + ddName + " - A PROCESS CANNOT CHANGE VSAM DATA SET " + name()
                            + ", WHICH STAYS AS IT WAS; WRITE A SEQUENTIAL DATA SET AND REPRO IT");
        }
    }

    @Override
    public Optional<String> dispose(boolean abnormal) {
        return scope.catalog().cluster(name).map(found -> Dispositions.atStepEnd(scope, name, disp, creator, abnormal));
    }
}
