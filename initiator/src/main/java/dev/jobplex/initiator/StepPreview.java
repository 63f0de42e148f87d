package dev.jobplex.initiator;

import dev.jobplex.catalog.DatasetName;
import dev.jobplex.initiator.Touch.Subject;
import dev.jobplex.jcl.model.DdEntry;
import dev.jobplex.jcl.model.DdStatement;
import dev.jobplex.jcl.model.DdTarget;
import dev.jobplex.jcl.model.Executable;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.Step;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.plan.Footprint.Barrier;
import dev.jobplex.plan.Footprint.Kind;
import dev.jobplex.programs.Preview;
import dev.jobplex.programs.Program;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the program of one step, and those that it calls, what they may do. */
final class StepPreview implements Preview {

    private static final Set<String> LIBRARIES = Set.of("STEPLIB", "SYSEXEC", "SYSPROC");
    private static final int MOST_CALLS = 1000;

    private final JobSurvey job;
    private final SurveyScope list;
    private final Step step;
    private final String owner;
    private final ProgramSearch search;
    private final Map<String, Access> written = new HashMap<>();
    private final Set<String> called = new HashSet<>();

    /** The program that is being asked, and then its callers. */
    private final Deque<String> chain = new ArrayDeque<>();

    private Access others = Access.READ;
    private int openConditions;

    /** The library of a TSO CALL, for as long as that lasts. */
    private @Nullable String taskLibrary;

    StepPreview(JobSurvey job, Job converted, Step step, String owner) {
        this.job = job;
        this.list = job.list();
        this.step = step;
        this.owner = owner;
        search = new ProgramSearch(
                list,
                step.dd("STEPLIB").orElse(converted.joblib()),
                place -> add(place, Access.READ, false, "LINKLIST"));
    }

    void survey() {
        Executable wanted = step.program();
        if (wanted instanceof Executable.InLibrary reference
                && reference.library() instanceof DdTarget.Permanent library) {
            add(Subject.of(library), Access.READ, true, "PGM");
        }
        boolean found = ask(
                wanted.name(),
                () -> wanted instanceof Executable.InLibrary reference
                        ? search.in(reference.library(), wanted.name())
                        : search.find(wanted.name(), null));
        if (!found) {
            chain.push(wanted.name());
            barrier("is not found");
        }
        for (DdStatement dd : step.dds()) {
            boolean feedsReader = dd.entries().stream()
                    .anyMatch(entry -> entry.target() instanceof DdTarget.Sysout sysout && sysout.internalReader());
            if (feedsReader && accessTo(dd.name()).changes()) {
                job.add(new Barrier(step.name(), wanted.name(), "submits jobs through the internal reader"));
            }
        }
    }

    private interface Lookup {
        Optional<Program> find() throws IOException;
    }

    private boolean ask(String name, Lookup lookup) {
        chain.push(name);
        Program program = null;
        try {
            program = lookup.find().orElse(null);
            if (program == null) {
                return false;
            }
            program.foresee(this);
        } catch (IOException unknown) {
            if (program != null && program.staysWithinItsDds()) {
                updatesAnyDd();
            } else {
                barrier("cannot be foreseen: " + unknown.getMessage());
            }
        } finally {
            chain.pop();
        }
        return true;
    }

    /** What the programs may do with a DD. No program is taken to write to the libraries of its code unless it says so. */
    Access accessTo(String dd) {
        boolean parameters = dd.equals(step.parmDd()) && others == Access.REFER;
        Access usual = LIBRARIES.contains(dd) || parameters ? Access.READ : others;
        return usual == Access.UPDATE ? usual : written.getOrDefault(dd, usual);
    }

    @Override
    public String owner() {
        return owner;
    }

    @Override
    public String parm() throws IOException {
        requireMain("its PARM");
        String dd = step.parmDd();
        if (dd == null) {
            return step.parm();
        }
        Text text = text(dd);
        return text.lines().stream()
                .map(line -> RunningStep.parmText(line, text.layout()))
                .collect(Collectors.joining())
                .replace("&&", "&");
    }

    private void requireMain(String what) throws Unknown {
        if (chain.size() > 1) {
            throw new Unknown(what + " depends on " + chain.getLast());
        }
    }

    @Override
    public Map<String, String> symbols() {
        return step.exportedSymbols();
    }

    @Override
    public boolean hasDd(String name) {
        return step.dd(name).isPresent();
    }

    @Override
    public Text text(String dd) throws IOException {
        requireMain(dd);
        if (hasDd(dd)
                && (written.containsKey(dd)
                        || entriesOf(dd).stream().anyMatch(entry -> entry.target() instanceof DdTarget.Temporary))) {
            throw new Unknown(dd + " is written by the job itself");
        }
        return new ControlText(list).of(dd, entriesOf(dd));
    }

    private List<DdEntry> entriesOf(String dd) {
        return step.dd(dd).map(DdStatement::entries).orElse(List.of());
    }

    @Override
    public void opensNothing() {
        if (chain.size() == 1) {
            others = Access.REFER;
        }
    }

    @Override
    public void writes(String dd) {
        written.putIfAbsent(dd, Access.WRITE);
        noteChanges(dd);
    }

    @Override
    public void updates(String dd) {
        written.put(dd, Access.UPDATE);
        noteChanges(dd);
    }

    /** At once, since another DD of the step may have control statements in the same data set. */
    private void noteChanges(String dd) {
        datasetsOf(dd).forEach(target -> job.noteChange(Subject.of(target)));
    }

    private Stream<DdTarget.Permanent> datasetsOf(String dd) {
        return entriesOf(dd).stream()
                .map(DdEntry::target)
                .filter(DdTarget.Permanent.class::isInstance)
                .map(DdTarget.Permanent.class::cast);
    }

    @Override
    public void writesMembers(String dd) {
        writes(dd);
        datasetsOf(dd)
                .forEach(target -> job.noteChange(new Subject(Kind.DATASET, target.name(), null, target.generation())));
    }

    @Override
    public void updatesAnyDd() {
        others = Access.UPDATE;
    }

    @Override
    public void reaches(DatasetName name, Access access, boolean needed, String via) {
        boolean keepsSome = access == Access.WRITE && list.wholes().mayBeCluster(name.name());
        // Such a test is there to spare what exists, so this counts as DISP=MOD does.
        boolean createsIfAbsent = access == Access.CREATE && openConditions > 0;
        // The library must exist, but not the member that is written.
        boolean makesMember = access == Access.WRITE && name.member() != null;
        if (makesMember) {
            add(Subject.dataset(name.name(), null), Access.REFER, needed, via);
        }
        add(
                Subject.dataset(name.name(), name.member()),
                keepsSome || createsIfAbsent ? Access.UPDATE : access,
                needed && !makesMember,
                via);
    }

    @Override
    public void reachesAll(String pattern, Access access, String via) {
        add(Subject.dataset(pattern, null), access, false, via);
    }

    @Override
    public void reachesFile(String path, Access access, String via) {
        add(Subject.file(path), access, access == Access.READ, via);
    }

    @Override
    public void conditionally(Runnable branch) {
        openConditions++;
        branch.run();
        openConditions--;
    }

    private void add(Subject subject, Access access, boolean needed, String via) {
        job.add(new Touch(subject, access, needed, step.name(), via));
    }

    @Override
    public void addsPart(String part, String cluster) {
        list.wholes().join(part, cluster);
    }

    @Override
    public void renames(String from, String to) {
        list.wholes().rename(from, to);
    }

    @Override
    public boolean calls(String program, @Nullable String library) {
        String first = library == null ? taskLibrary : library;
        String key = first + "(" + program + ")";
        if (called.contains(key)) {
            return true;
        }
        if (called.size() >= MOST_CALLS) {
            barrier("calls more than " + MOST_CALLS + " programs");
            return true;
        }
        called.add(key);
        String outer = taskLibrary;
        taskLibrary = first;
        boolean found = ask(program, () -> search.find(program, first));
        taskLibrary = outer;
        if (!found && list.vouched().contains(program)) {
            updatesAnyDd();
            return true;
        }
        if (!found) {
            called.remove(key);
        }
        return found;
    }

    @Override
    public void barrier(String why) {
        updatesAnyDd();
        if (chain.stream().noneMatch(list::isVouchedFor)) {
            job.add(new Barrier(step.name(), chain.element(), why));
        }
    }
}
