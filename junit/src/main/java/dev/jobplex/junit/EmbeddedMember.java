package dev.jobplex.junit;

import dev.jobplex.records.ZosName;
import dev.jobplex.step.StepProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A real member in the tests' JVM, on a temporary home folder. Register it with {@code @RegisterExtension}: in a static
 * field it serves a class, and in an instance field one test. Any thread may use it.
 */
public final class EmbeddedMember implements BeforeAllCallback, BeforeEachCallback {
    private final Setup setup;
    private final boolean shared;
    private @Nullable TemporarySite site;
    private int leases;

    private EmbeddedMember(Setup setup, boolean shared) {
        this.setup = setup;
        this.shared = shared;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Starts nothing. */
    public static final class Builder {
        private final List<String> proclibs = new ArrayList<>();
        private final List<String> linklist = new ArrayList<>();
        private final Map<String, Class<? extends StepProgram>> steps = new HashMap<>();
        private final StringBuilder settings = new StringBuilder();
        private boolean shared;

        private Builder() {}

        /** Adds lines to jobplex.yaml. */
        public Builder settings(String yaml) {
            settings.append(yaml).append(yaml.endsWith("\n") ? "" : "\n");
            return this;
        }

        /** Adds a place for procedures: a folder if it has a slash, or else a cataloged library. */
        public Builder proclib(String library) {
            proclibs.add(Setup.library(library));
            return this;
        }

        /** Adds a place for programs: a folder if it has a slash, or else a cataloged library. */
        public Builder linklist(String library) {
            linklist.add(Setup.library(library));
            return this;
        }

        /** Puts a class at the head of the link list. It runs in a process of its own, on the tests' class path. */
        public Builder program(String name, Class<? extends StepProgram> type) {
            if (!ZosName.isValid(name)) {
                throw new IllegalArgumentException("'" + name
                        + "' is not a program's name: use 1 to 8 capitals, digits, $, # or @, and no digit first");
            }
            steps.put(name, type);
            return this;
        }

        /** Keeps the member until all tests have run, for every class that registers the same object. */
        public Builder shared() {
            shared = true;
            return this;
        }

        public EmbeddedMember build() {
            return new EmbeddedMember(new Setup(settings.toString(), proclibs, linklist, steps), shared);
        }
    }

    /** A sequential data set, library, member, generation or cluster, which need not exist. */
    public Dataset dataset(String name) {
        return new Dataset(site(), name);
    }

    /** Runs one job, given as text, as {@link #run(Jcl)} does. */
    public JobResult run(String jcl) {
        return run(Jcl.text(jcl));
    }

    /**
     * Runs one job to its end. An abend or a JCL error is a result like any other.
     *
     * @throws AssertionError if the time runs out, after cancelling the job
     * @throws IllegalArgumentException if the JCL holds no job, several, or a job group
     */
    public JobResult run(Jcl jcl) {
        jcl.requireOneJob();
        return runAll(jcl).get(0);
    }

    /** Submits all the jobs together, and gives their results in the same order. */
    public List<JobResult> runAll(Jcl jcl) {
        return JobRun.run(site(), jcl);
    }

    /** The home folder, which JOBPLEX_HOME can name for commands while a debugger holds the test. */
    public Path home() {
        return site().home();
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        lease(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        lease(context);
    }

    /** The member runs while any context holds a lease, so nested and parallel classes need no special case. */
    private synchronized void lease(ExtensionContext context) throws IOException {
        if (site == null) {
            site = TemporarySite.start(setup);
        }
        (shared ? context.getRoot() : context)
                .getStore(ExtensionContext.Namespace.create(this))
                .put(new Object(), new Lease());
        leases++;
    }

    private synchronized void release() throws IOException {
        TemporarySite running = site();
        if (--leases == 0) {
            site = null;
            running.close();
        }
    }

    private synchronized TemporarySite site() {
        if (site == null) {
            throw new IllegalStateException("the member is not running: its field needs @RegisterExtension,"
                    + " and must be static if @BeforeAll or @AfterAll uses it");
        }
        return site;
    }

    /** JUnit before 5.13 closes only a CloseableResource, and later ones warn of one that is not AutoCloseable. */
    @SuppressWarnings("deprecation")
    private final class Lease implements AutoCloseable, ExtensionContext.Store.CloseableResource {
        @Override
        public void close() throws IOException {
            release();
        }
    }
}
