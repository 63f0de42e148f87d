package dev.jobplex.initiator;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.Cluster;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.Entry;
import dev.jobplex.catalog.GenerationGroup;
import dev.jobplex.catalog.Generations;
import dev.jobplex.catalog.Intent;
import dev.jobplex.catalog.Temporaries;
import dev.jobplex.glm.Mode;
import dev.jobplex.initiator.DatasetAllocation.Creator;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.spool.SpoolFile;
import dev.jobplex.spool.SpoolPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds or creates what each DD statement of a step names. */
final class Allocator {
    private final StepScope scope;
    private int nextFile;

    Allocator(StepScope scope, int nextFile) {
        this.scope = scope;
        this.nextFile = nextFile;
    }

    /** The number that the next SYSOUT of the job will have. */
    int nextFile() {
        return nextFile;
    }

    AllocatedDd allocate(DdStatement dd) throws AllocationFailure {
        List<Allocation> entries = new ArrayList<>();
        for (DdEntry entry : dd.entries()) {
            String place = scope.place() + " " + dd.name();
            try {
                if (!PlaceholderLibraries.leavesOut(scope, dd.name(), entry)) {
                    entries.addAll(allocate(dd.name(), entry));
                }
            } catch (CatalogException e) {
                throw new AllocationFailure(
                        switch (e.reason()) {
                            case NOT_FOUND, MEMBER_NOT_FOUND -> "IEFA107I " + place + " - " + e.getMessage();
                            case DUPLICATE -> "IGD17101I " + place + " - DATA SET NOT DEFINED: " + e.getMessage();
                            case IN_USE ->
                                "IEF211I " + place + " - DATA SET RESERVATION UNSUCCESSFUL: " + e.getMessage();
                            case NOT_AUTHORIZED, NOT_EMPTY, INVALID ->
                                "IEF344I " + place + " - ALLOCATION FAILED: " + e.getMessage();
                        });
            }
        }
        if (entries.isEmpty()) {
            entries.add(new DummyAllocation(scope, Dcb.UNKNOWN));
        }
        if (entries.size() > 1
                && entries.stream().anyMatch(entry -> entry.vsam().isPresent())) {
            throw new AllocationFailure("IEF344I " + scope.place() + " " + dd.name()
                    + " - ALLOCATION FAILED: a VSAM data set cannot be part of a concatenation");
        }
        return new AllocatedDd(scope, dd.name(), entries);
    }

    private List<Allocation> allocate(String ddName, DdEntry entry) throws CatalogException, AllocationFailure {
        DdTarget target = entry.target();
        Dcb dcb = dcb(entry);
        if (target instanceof DdTarget.Permanent permanent) {
            return permanent(ddName, entry, permanent, dcb);
        }
        if (target instanceof DdTarget.Temporary temporary) {
            return List.of(dataset(ddName, entry, temporaryName(scope, temporary), temporary.member(), dcb));
        }
        if (target instanceof DdTarget.InStream data) {
            return List.of(new InStreamAllocation(scope, ddName, data, dcb));
        }
        if (target instanceof DdTarget.Sysout sysout) {
            return List.of(sysout(ddName, sysout, dcb));
        }
        if (target instanceof DdTarget.UnixFile file) {
            return List.of(new PathAllocation(scope, ddName, file, dcb));
        }
        return List.of(new DummyAllocation(scope, dcb));
    }

    static String temporaryName(StepScope scope, DdTarget.Temporary temporary) {
        return Temporaries.prefix(scope.job().id().toString()) + temporary.name();
    }

    private Dcb dcb(DdEntry entry) throws CatalogException {
        var coded = entry.dcb();
        RecordFormat recfm = coded.recfm() == null
                ? null
                : RecordFormat.parse(coded.recfm())
                        .orElseThrow(() -> invalid("RECFM=" + coded.recfm() + " is not supported"));
        Dcb dcb = new Dcb(
                        recfm,
                        Objects.requireNonNullElse(coded.lrecl(), 0),
                        Objects.requireNonNullElse(coded.blksize(), 0))
                .orElse(model(entry) instanceof Dataset model ? model.dcb() : Dcb.UNKNOWN);
        try {
            dcb.complete(Layout.cards(scope.codePage()));
        } catch (IllegalArgumentException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
        return dcb;
    }

    private @Nullable Entry model(DdEntry entry) throws CatalogException {
        String name = entry.dcb().model();
        if (name == null) {
            return null;
        }
        scope.catalog().authorize(Intent.READ, name);
        return scope.catalog().find(name).orElseThrow(() -> notFound(name));
    }

    private Allocation sysout(String ddName, DdTarget.Sysout sysout, Dcb dcb) {
        String outputClass = Objects.requireNonNullElse(
                sysout.outputClass(), scope.job().terms().messageClass());
        if (!sysout.internalReader()
                && scope.services().rules().spool().outputClass(outputClass) == SpoolPolicy.OutputClass.DUMMY) {
            return new DummyAllocation(scope, dcb);
        }
        SpoolFile file = new SpoolFile(
                nextFile++,
                scope.step().jobStep(),
                scope.step().procStep(),
                ddName,
                outputClass,
                new SpoolFile.Keeping(sysout.hold(), sysout.purgeOnNormalEnd(), sysout.purgeOnAbnormalEnd()),
                scope.job().attempt());
        return new SysoutAllocation(scope, sysout, file, dcb);
    }

    private List<Allocation> permanent(String ddName, DdEntry entry, DdTarget.Permanent target, Dcb dcb)
            throws CatalogException {
        if (scope.jobLocks().limits().containsKey(target.name())) {
            // The job has the locks that the rules allowed when it started, and they may allow more by now.
            scope.locks().takeDynamic(target.name(), DatasetClaims.mode(entry.disp()));
        }
        if (target.generation() != null) {
            String name = scope.memory().resolve(scope.catalog(), target.name(), target.generation());
            return List.of(generation(ddName, entry, name, dcb));
        }
        if (!entry.disp().createsDataset()
                && scope.catalog().find(target.name()).orElse(null) instanceof GenerationGroup group) {
            if (target.member() != null) {
                throw invalid(group.name() + " is a generation data group, not a library");
            }
            return allGenerations(ddName, entry, group, dcb);
        }
        return List.of(dataset(ddName, entry, target.name(), target.member(), dcb));
    }

    private List<Allocation> allGenerations(String ddName, DdEntry entry, GenerationGroup group, Dcb dcb)
            throws CatalogException {
        List<Allocation> generations = new ArrayList<>();
        boolean fifo = entry.gdgOrder() == null ? group.fifo() : entry.gdgOrder() == DdEntry.GdgOrder.FIFO;
        for (String name : scope.catalog().inReadingOrder(group.name(), fifo)) {
            generations.add(generation(ddName, entry, name, dcb));
        }
        if (generations.isEmpty()) {
            // (MOD,DELETE) is how jobs empty a group that may be empty already.
            if (entry.disp().status() == Disp.Status.MOD && entry.disp().normal() == Disp.Action.DELETE) {
                return List.of(new DummyAllocation(scope, dcb));
            }
            throw new CatalogException(
                    CatalogException.Reason.NOT_FOUND,
                    "DATA SET " + group.name() + " NOT FOUND: the group has no generations");
        }
        return generations;
    }

    private Allocation generation(String ddName, DdEntry entry, String name, Dcb dcb) throws CatalogException {
        Mode mode = scope.locks().permitted(name, DatasetClaims.mode(entry.disp()));
        if (mode != null && !scope.jobLocks().holds(name, mode)) {
            scope.jobLocks().takeGeneration(scope.supervision(), name, mode);
            scope.catalog().refresh(name);
        }
        Allocation allocation = dataset(ddName, entry, name, null, dcb);
        if (mode != null) {
            scope.memory().locked(name, mode);
        }
        return allocation;
    }

    private Allocation dataset(String ddName, DdEntry entry, String name, @Nullable String member, Dcb dcb)
            throws CatalogException {
        Disp disp = entry.disp();
        boolean exists = scope.catalog()
                .find(name)
                .filter(found -> !(found instanceof GenerationGroup))
                .isPresent();
        Creator creator;
        if (disp.createsDataset() || (!exists && disp.status() == Disp.Status.MOD)) {
            create(entry, name, member != null, dcb);
            creator = Creator.THIS_STEP;
        } else if (exists) {
            creator = scope.memory().receive(name) ? Creator.THIS_JOB : Creator.ANOTHER_JOB;
        } else {
            throw notFound(StepMessages.datasetName(name));
        }
        return scope.catalog().dataset(name).isPresent()
                ? new DatasetAllocation(scope, ddName, name, member, disp, dcb, creator)
                : ClusterAllocation.of(scope, ddName, name, member, disp, creator);
    }

    private void create(DdEntry entry, String name, boolean hasMember, Dcb dcb) throws CatalogException {
        scope.catalog().authorize(Intent.ALTER, name);
        // Only a generation that another job left deferred may be reclaimed.
        boolean ours = Temporaries.isTemporary(name) || scope.memory().hasExclusive(name);
        if (ours && scope.catalog().find(name).isPresent()) {
            throw new CatalogException(
                    CatalogException.Reason.DUPLICATE,
                    StepMessages.datasetName(name) + " was used earlier in the job and has not been deleted");
        }
        Optional<Cluster> cluster = DdClusters.define(scope, name, entry.dcb(), model(entry));
        if (cluster.isPresent()) {
            new DynamicCatalog(scope).define(cluster.get());
            return;
        }
        Dataset model = model(entry) instanceof Dataset like ? like : null;
        boolean library = hasMember || entry.dcb().library() || (model != null && model.isLibrary());
        scope.catalog()
                .create(Dataset.empty(
                        name,
                        scope.services().clock().instant(),
                        library ? Dataset.Organization.PO : Dataset.Organization.PS,
                        dcb,
                        model == null ? scope.codePage() : model.codePage()));
        if (Generations.baseOf(name).isPresent()) {
            scope.memory().locked(name, Mode.EXCLUSIVE);
        }
    }

    private static CatalogException notFound(String name) {
        return new CatalogException(CatalogException.Reason.NOT_FOUND, "DATA SET " + name + " NOT FOUND");
    }

    private static CatalogException invalid(String message) {
        return new CatalogException(CatalogException.Reason.INVALID, message);
    }
}
