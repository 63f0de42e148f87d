package dev.jobplex.initiator;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.Disposition;
import dev.jobplex.catalog.Entry;
import dev.jobplex.catalog.Intent;
import dev.jobplex.catalog.Temporaries;
import dev.jobplex.initiator.DatasetAllocation.Creator;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.spool.DatasetMemory;
import dev.jobplex.spool.JobLog;
import dev.jobplex.spool.JobRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Carries out dispositions in a step's catalog. Each method returns what to log. */
final class Dispositions {
    private Dispositions() {}

    /** Decides and applies the disposition of a DD whose step has ended. */
    static String atStepEnd(StepScope scope, String name, Disp disp, Creator creator, boolean abnormal) {
        boolean temporary = Temporaries.isTemporary(name);
        Disposition disposition = Disposition.decide(
                DatasetAllocation.disposition(disp.normal()),
                DatasetAllocation.disposition(disp.abnormal()),
                abnormal,
                creator == Creator.THIS_STEP,
                creator == Creator.THIS_JOB,
                temporary);
        if (disposition == Disposition.PASS && !temporary) {
            scope.memory().pass(name, new DatasetMemory.Passed(creator != Creator.ANOTHER_JOB, disp.abnormal()));
        }
        Optional<String> refusal = refusal(scope.catalog(), name, disposition);
        refusal.ifPresent(scope.log()::message);
        return refusal.orElseGet(() -> apply(scope.catalog(), name, disposition, creator != Creator.ANOTHER_JOB));
    }

    static void authorize(CatalogTransaction catalog, String name, Disposition disposition) throws CatalogException {
        if (disposition == Disposition.DELETE) {
            catalog.authorize(Intent.ALTER, name);
        } else if (disposition == Disposition.CATLG
                && catalog.find(name).orElse(null) instanceof Dataset generation
                && generation.hasStatus(Dataset.Generation.Status.DEFERRED)) {
            catalog.authorizeRollIn(generation);
        }
    }

    /** As on z/OS, a disposition that is refused changes no step's code. */
    private static Optional<String> refusal(CatalogTransaction catalog, String name, Disposition disposition) {
        try {
            authorize(catalog, name, disposition);
            return Optional.empty();
        } catch (CatalogException refused) {
            return Optional.of((disposition == Disposition.DELETE
                            ? "IEF283I   " + JobLog.padded(name, 44) + " NOT DELETED 8"
                            : "IEF287I   " + JobLog.padded(name, 44) + " NOT ROLLED IN")
                    + " - " + refused.getMessage());
        }
    }

    static String apply(CatalogTransaction catalog, String name, Disposition disposition, boolean isNew) {
        if (disposition == Disposition.DELETE) {
            catalog.remove(name);
        }
        boolean rolledIn = disposition == Disposition.CATLG && catalog.rollIn(name);
        String done = switch (disposition) {
            case DELETE -> "DELETED";
            case PASS -> "PASSED";
            case KEEP, CATLG -> isNew || rolledIn ? "CATALOGED" : "KEPT";
        };
        return StepMessages.disposition(StepMessages.datasetName(name), done);
    }

    /** Disposes of what was passed and never received, and of every temporary data set. The job is as last committed. */
    static List<String> atJobEnd(CatalogTransaction catalog, JobRecord job, DatasetMemory memory, boolean abended) {
        List<String> lines = new ArrayList<>();
        new TreeMap<>(memory.passed()).forEach((name, passed) -> {
            Disposition third = abended ? DatasetAllocation.disposition(passed.abnormal()) : null;
            Disposition usual = passed.createdByJob() ? Disposition.DELETE : Disposition.KEEP;
            if (catalog.find(name).isPresent()) {
                Disposition chosen = third != null ? third : usual;
                lines.add(refusal(catalog, name, chosen)
                        .orElseGet(() -> apply(catalog, name, chosen, passed.createdByJob())));
            }
        });
        String prefix = Temporaries.prefix(job.id().toString());
        boolean firstCommit = job.run() == 1 && job.progress().next() == 0;
        for (Entry temporary : firstCommit ? catalog.addedStartingWith(prefix) : catalog.startingWith(prefix)) {
            lines.add(apply(catalog, temporary.name(), Disposition.DELETE, true));
        }
        return lines;
    }
}
