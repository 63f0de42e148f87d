package dev.jobplex.initiator;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.CatalogException.Reason;
import dev.jobplex.catalog.Disposition;
import dev.jobplex.catalog.Temporaries;
import dev.jobplex.glm.Mode;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.spool.NewJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The DDs that a step has now: those of its JCL and those allocated since, less those freed. */
final class StepDds {
    /** What z/OS's largest task I/O table holds. */
    private static final int MOST_DDS = 3273;

    private static final int MOST_SYSOUTS = 10_000;

    private final StepScope scope;
    private final Allocator allocator;
    private final DynamicCatalog catalog;
    private final List<AllocatedDd> current = new CopyOnWriteArrayList<>();
    private final List<SysoutAllocation> sysouts = new CopyOnWriteArrayList<>();
    private final List<NewJob> submitted = new ArrayList<>();

    StepDds(StepScope scope, int nextFile) {
        this.scope = scope;
        this.allocator = new Allocator(scope, nextFile);
        this.catalog = new DynamicCatalog(scope);
    }

    DynamicCatalog catalog() {
        return catalog;
    }

    List<AllocatedDd> current() {
        return current;
    }

    Optional<AllocatedDd> find(String name) {
        return current.stream().filter(dd -> dd.name().equals(name)).findFirst();
    }

    /** Freed ones too, except those whose cards have become jobs. */
    List<SysoutAllocation> sysouts() {
        return sysouts;
    }

    /** Whether its cards have yet to go to the internal reader. */
    boolean feedsReader(SysoutAllocation sysout) {
        return sysout.target().internalReader()
                && current.stream().anyMatch(dd -> dd.entries().contains(sysout));
    }

    /** The jobs of the internal readers that have been freed. */
    synchronized List<NewJob> submitted() {
        return List.copyOf(submitted);
    }

    int nextFile() {
        return allocator.nextFile();
    }

    AllocatedDd allocateJoblib(DdStatement joblib) throws AllocationFailure {
        return allocator.allocate(joblib);
    }

    /** For a DD whose names the job holds. */
    AllocatedDd allocateCoded(DdStatement statement) throws AllocationFailure {
        AllocatedDd dd = allocator.allocate(statement);
        current.add(dd);
        for (Allocation entry : dd.entries()) {
            if (entry instanceof SysoutAllocation sysout) {
                sysouts.add(sysout);
            }
        }
        return dd;
    }

    synchronized AllocatedDd allocateDynamic(DdStatement statement) throws IOException, CatalogException {
        if (find(statement.name()).isPresent()) {
            throw new CatalogException(Reason.DUPLICATE, statement.name() + " is already allocated");
        }
        if (current.size() >= MOST_DDS) {
            throw new CatalogException(Reason.INVALID, "a step has at most " + MOST_DDS + " DDs at a time");
        }
        for (DdEntry entry : statement.entries()) {
            if (entry.target() instanceof DdTarget.Sysout && sysouts.size() >= MOST_SYSOUTS) {
                throw new CatalogException(Reason.INVALID, "a step has at most " + MOST_SYSOUTS + " SYSOUT files");
            }
            if (entry.target() instanceof DdTarget.Permanent dataset && isOrWillBe(dataset.name(), entry.disp())) {
                scope.locks().takeDynamic(dataset.name(), DatasetClaims.mode(entry.disp()));
            }
        }
        AllocatedDd dd;
        try {
            dd = allocateCoded(statement);
        } catch (AllocationFailure failure) {
            throw new CatalogException(Reason.INVALID, String.valueOf(failure.getMessage()));
        }
        for (Allocation entry : dd.entries()) {
            entry.begin();
        }
        return dd;
    }

    private boolean isOrWillBe(String name, Disp disp) {
        boolean mustExist = disp.status() == Disp.Status.OLD || disp.status() == Disp.Status.SHR;
        return !mustExist || catalog.find(name).isPresent();
    }

    /** Returns the names of the jobs that it submits. */
    synchronized List<String> free(AllocatedDd dd, Disp.@Nullable Action action) throws IOException, CatalogException {
        Disposition disposition = DatasetAllocation.disposition(action);
        for (Allocation entry : dd.entries()) {
            String name = catalogName(entry).orElse(null);
            if (disposition != null && name != null) {
                Dispositions.authorize(scope.catalog(), name, disposition);
            }
            if (disposition == Disposition.DELETE && name != null && !Temporaries.isTemporary(name)) {
                scope.locks().takeDynamic(name, Mode.EXCLUSIVE);
                if (scope.catalog().cluster(name).isPresent()) {
                    scope.locks().takeCluster(name, Mode.EXCLUSIVE);
                }
            }
        }
        current.remove(dd);
        for (Allocation entry : dd.entries()) {
            if (entry instanceof SysoutAllocation sysout && sysout.target().internalReader()) {
                return submit(sysout);
            }
            String name = catalogName(entry).orElse(null);
            if (disposition != null && name != null) {
                Dispositions.apply(scope.catalog(), name, disposition, false);
            } else {
                entry.dispose(false);
                // PATHDISP is outside the transaction anyway, and the next command may look for the file.
                entry.committed();
            }
        }
        return List.of();
    }

    /** Empty unless it is a data set or cluster that still exists. */
    private Optional<String> catalogName(Allocation entry) {
        return entry.catalogName().filter(found -> scope.catalog().find(found).isPresent());
    }

    private List<String> submit(SysoutAllocation sysout) throws IOException, CatalogException {
        List<NewJob> jobs = InternalReader.read(scope, sysout)
                .orElseThrow(() -> new CatalogException(
                        Reason.INVALID, "the internal reader refused the cards; JESYSMSG says why"));
        sysouts.remove(sysout);
        submitted.addAll(jobs);
        return jobs.stream().map(job -> job.header().name()).toList();
    }
}
