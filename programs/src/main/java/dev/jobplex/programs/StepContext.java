package dev.jobplex.programs;

import dev.jobplex.access.Authority;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.engine.Supervision;
import dev.jobplex.jcl.model.Dcb;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.records.RecordReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One running step, as its program sees it. Any of the step's threads may call it. */
public interface StepContext {
    String jobName();

    String jobId();

    String owner();

    /** What the job may do, as of the step's start. */
    Authority authority();

    /** The member that runs the step. */
    String systemName();

    /** {@code STEP} or {@code STEP.PROCSTEP}. */
    String stepName();

    String programName();

    /** PARM, or the text of PARMDD; empty if there is neither. */
    String parm();

    /** The exported JCL symbols. */
    Map<String, String> symbols();

    /** In the order coded or allocated. A JOBLIB is not among them. */
    List<Dd> dds();

    Optional<Dd> dd(String name);

    StepCatalog catalog();

    /** What PGM= would find under that name in this step. */
    Optional<Program> program(String name) throws IOException;

    /**
     * Runs another program with this step's DDs, and returns its code. It has a scratch folder and exposed files of its
     * own. However it ends, the files that it left open are closed and what its processes wrote is taken over.
     *
     * @throws Abend if it fails in any way; the caller may go on unless the supervision says that the step is stopped
     */
    int call(Program program, String name, String parm) throws IOException;

    /** This step with DDs that replace their namesakes, for the programs that are called from the result. */
    StepContext withDds(List<Dd> replacements);

    /** This step with an allocated DD as its task library, which {@link #program} searches first. */
    StepContext withLibrary(Dd library);

    /**
     * Adds a DD, as dynamic allocation does. Its ENQs are conditional and last until the step's commit.
     *
     * @throws CatalogException DUPLICATE if the DD name is in use, IN_USE naming the holder, or else INVALID
     */
    Dd allocate(DdStatement dd) throws IOException, CatalogException;

    /** Adds a DD as {@code SYSOUT=*}. */
    default Dd allocateSysout(String name) throws IOException, CatalogException {
        DdTarget spool = new DdTarget.Sysout(null, false, null, false, false, false, Map.of());
        return allocate(new DdStatement(name, List.of(new DdEntry(0, spool, Disp.NONE, Dcb.NONE, null))));
    }

    /**
     * Closes a DD, applies its normal disposition or else {@code disposition}, and removes it. What it sent to the
     * internal reader enters the queue with the step's commit, even if the step abends later.
     *
     * @return the names of the jobs that it submitted
     * @throws CatalogException NOT_FOUND if there is no such DD, IN_USE if it cannot be deleted, or INVALID if the
     *     internal reader refuses its cards
     */
    List<String> free(String ddName, Disp.@Nullable Action disposition) throws IOException, CatalogException;

    /** Makes the step the one writer of a DD's data set and moves it on to the newest version, as OPEN UPDAT needs. */
    void lockForUpdate(Dd dataset);

    /**
     * Replaces the content of a DD's data set or member, even under MOD. Unlike a writer it stores all the records or
     * none, so that a step that is stopped meanwhile cuts nothing off.
     */
    void rewrite(Dd dataset, RecordReader records) throws IOException;

    Site site();

    Supervision supervision();

    /** A folder of the step's own, created on the first call and removed when the step ends. */
    Path scratch() throws IOException;

    /** The place for the folder in which its processes start. The caller creates it, and it goes when the step ends. */
    Path workingFolder() throws IOException;

    /** Adds a line to JESYSMSG. */
    void log(String line);

    /** Adds a line to the system log: the member's log and the job's JESMSGLG. */
    default void systemLog(String line) {
        log(line);
    }
}
