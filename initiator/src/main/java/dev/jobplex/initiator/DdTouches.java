package dev.jobplex.initiator;

import dev.jobplex.catalog.ClusterPart;
import dev.jobplex.initiator.Touch.Subject;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.DdTarget.PathOption;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.plan.Footprint.Kind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Adds what allocation and dispositions do to what a program does with the DDs of one job. */
final class DdTouches {
    private final SurveyScope list;
    private final Consumer<Touch> sink;
    private final Map<Subject, Touch> newAndPassed = new LinkedHashMap<>();

    DdTouches(SurveyScope list, Consumer<Touch> sink) {
        this.list = list;
        this.sink = sink;
    }

    void add(String step, DdStatement dd, Access byProgram) {
        for (DdEntry entry : dd.entries()) {
            String model = entry.dcb().model();
            if (model != null) {
                sink.accept(new Touch(Subject.dataset(model, null), Access.READ, true, step, dd.name()));
            }
            if (entry.target() instanceof DdTarget.Permanent target) {

                dataset(
                        entry,
                        new Touch(
                                Subject.of(target),
                                byProgram,
                                !PlaceholderLibraries.mayBeAbsent(entry),
                                step,
                                dd.name()));
            } else if (entry.target() instanceof DdTarget.UnixFile file && !HostPaths.isSinkOrSource(file.path())) {
                file(file, new Touch(Subject.file(file.path()), byProgram, false, step, dd.name()));
            }
        }
    }

    private void dataset(DdEntry entry, Touch use) {
        Disp disp = entry.disp();
        Subject whole =
                new Subject(Kind.DATASET, use.name(), null, use.subject().generation());
        boolean extended = disp.status() == Disp.Status.MOD;
        boolean deleted = disp.normal() == Disp.Action.DELETE;
        newAndPassed.computeIfPresent(
                whole, (subject, deletion) -> disp.normal() == Disp.Action.PASS ? deletion : null);
        if (disp.createsDataset()) {
            noteCluster(entry, use.name());
            sink.accept(use.on(whole).as(Access.CREATE, false));
            if (use.subject().member() != null && use.access().changes()) {
                sink.accept(use.as(Access.WRITE, false));
            }
            deleted |= disp.normal() == null;
            if (disp.normal() == Disp.Action.PASS) {
                newAndPassed.put(whole, use.on(whole).as(Access.DELETE, false));
            }
        } else if (extended) {
            noteCluster(entry, use.name());
            if (!deleted || use.access() != Access.REFER) {
                // It is created if it is absent.
                sink.accept(use.as(Access.UPDATE, false));
            }
        } else {
            existing(use);
        }
        if (deleted) {
            // The disposition is the data set's, even if the DD names a member.
            boolean keepsGroup = whole.generation() == null && list.catalog().isGroup(whole.name());
            sink.accept(use.on(whole).as(keepsGroup ? Access.UPDATE : Access.DELETE, false));
        } else if (!disp.createsDataset() && mayChangeTheCatalog(disp, whole)) {
            sink.accept(use.on(whole).as(Access.UPDATE, use.needed() && !extended));
        }
    }

    /** An absent member is no fault until it is read. */
    private void existing(Touch use) {
        if (use.subject().member() != null && use.access() != Access.READ) {
            sink.accept(use.on(Subject.dataset(use.name(), null)).as(Access.REFER, true));
            sink.accept(use.as(use.access(), false));
        } else {
            boolean keepsSome = use.access() == Access.WRITE
                    && (list.wholes().mayBeCluster(use.name()) || list.catalog().isLibrary(use.name()));
            sink.accept(keepsSome ? use.as(Access.UPDATE, use.needed()) : use);
        }
    }

    /** CATLG rolls a deferred generation in. */
    private static boolean mayChangeTheCatalog(Disp disp, Subject whole) {
        return disp.abnormal() == Disp.Action.DELETE
                || (whole.isGeneration()
                        && (disp.normal() == Disp.Action.CATLG || disp.abnormal() == Disp.Action.CATLG));
    }

    private void noteCluster(DdEntry entry, String name) {
        String model = entry.dcb().model();
        if (entry.dcb().vsam().organization() != null
                || (model != null && list.wholes().mayBeCluster(model))) {
            Stream.of(ClusterPart.Type.DATA, ClusterPart.Type.INDEX)
                    .forEach(type -> list.wholes().join(ClusterPart.componentName(name, type, taken -> false), name));
        }
    }

    /** ORDONLY does not bind a script, which gets the path itself, so the program's word stands. */
    private void file(DdTarget.UnixFile file, Touch use) {
        Set<PathOption> options = file.options();
        boolean truncated = options.contains(PathOption.OTRUNC) && !options.contains(PathOption.ORDONLY);
        boolean mayBeNew = options.contains(PathOption.OCREAT);
        if (truncated) {
            sink.accept(use.as(Access.WRITE, !mayBeNew));
        } else if (mayBeNew
                || (file.deleteOnAbnormalEnd() && !file.deleteOnNormalEnd())
                || (use.access().changes() && options.contains(PathOption.OAPPEND))) {
            sink.accept(use.as(Access.UPDATE, !mayBeNew));
        } else {
            sink.accept(use.as(use.access(), use.access() == Access.READ || !options.isEmpty()));
        }
        if (file.deleteOnNormalEnd()) {
            sink.accept(use.as(Access.DELETE, false));
        }
    }

    /** What the job has created and only passed goes with it. */
    void endJob() {
        newAndPassed.values().forEach(sink);
    }
}
