package dev.jobplex.initiator;

import dev.jobplex.catalog.Content;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.Disposition;
import dev.jobplex.catalog.Intent;
import dev.jobplex.jcl.model.Disp;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Dd;
import dev.jobplex.programs.DirectOutput;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordWriter;
import dev.jobplex.store.NewFile;
import dev.jobplex.store.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A data set or a member, permanent or temporary. It always works on the step's current version. */
final class DatasetAllocation implements Allocation {
    /** Who made the data set, which decides its default dispositions. */
    enum Creator {
        THIS_STEP,
        THIS_JOB,
        ANOTHER_JOB
    }

    private final StepScope scope;
    private final String ddName;
    private final String name;
    private final @Nullable String member;
    private final Disp disp;
    private final Dcb coded;
    private final Creator creator;
    private final Map<Path, DatasetClone> clones = new ConcurrentHashMap<>();

    DatasetAllocation(
            StepScope scope,
            String ddName,
            String name,
            @Nullable String member,
            Disp disp,
            Dcb coded,
            Creator creator) {
        this.scope = scope;
        this.ddName = ddName;
        this.name = name;
        this.member = member;
        this.disp = disp;
        this.coded = coded;
        this.creator = creator;
    }

    /** Its name in the catalog. */
    String name() {
        return name;
    }

    @Nullable
    String member() {
        return member;
    }

    String ddName() {
        return ddName;
    }

    boolean isShared() {
        return disp.status() == Disp.Status.SHR;
    }

    boolean isEbcdic() {
        return scope.catalog()
                .dataset(name)
                .filter(dataset -> dataset.codePage().isEbcdic())
                .isPresent();
    }

    String displayName() {
        return StepMessages.datasetName(name) + (member == null ? "" : "(" + member + ")");
    }

    boolean isLibrary() {
        return current().isLibrary();
    }

    void authorize(Intent intent) {
        OpenAuthority.require(scope, ddName, intent, name);
    }

    /** Makes the step its one writer. */
    void lockForWriting() {
        authorize(Intent.UPDATE);
        scope.locks().takeForWriting(List.of(name));
    }

    /** The only way to its records and members, so it is here that READ is checked. */
    Dataset dataset() {
        authorize(Intent.READ);
        return current();
    }

    private Dataset current() {
        return scope.catalog().dataset(name).orElseThrow(() -> Allocation.deleted(scope, ddName, displayName()));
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
        Dcb stored = scope.catalog().dataset(name).map(Dataset::dcb).orElse(Dcb.UNKNOWN);
        // The longest line of a file of lines is no record length for another format.
        boolean reformatted = stored.recfm() == RecordFormat.LSEQ && coded.recfm() != null;
        return reformatted ? coded : coded.orElse(stored);
    }

    @Override
    public boolean appends() {
        return disp.status() == Disp.Status.MOD;
    }

    @Override
    public Optional<Layout> inputLayout() {
        Dataset dataset = dataset();
        Layout stored = dataset.layout();
        if (dcb().equals(Dcb.UNKNOWN)) {
            return Optional.empty();
        }
        Layout wanted = dcb().complete(stored.recfm() == RecordFormat.LSEQ ? Layout.cards(stored.codePage()) : stored);
        if (stored.recfm().isVariable() && wanted.recfm().isVariable()) {
            return Optional.of(wanted.lrecl() < stored.lrecl() ? stored : wanted);
        }
        boolean free = stored.recfm() == RecordFormat.LSEQ || stored.recfm() == RecordFormat.U;
        if (!free && wanted.recfm() != RecordFormat.U && !wanted.isStoredLike(stored) && dataset.bytes() > 0) {
            throw unlike(stored, wanted);
        }
        return Optional.of(wanted);
    }

    @Override
    public RecordReader openInput() {
        return open(sequential(), member)
                .orElseThrow(() -> OpenFailure.NO_MEMBER.abend(scope, ddName, "there is no member " + displayName()));
    }

    /** Empty if there is no such member. */
    Optional<RecordReader> open(Dataset dataset, @Nullable String source) {
        Content content = dataset.contentOf(source);
        if (content == null) {
            return Optional.empty();
        }
        Layout stored = dataset.layout();
        Layout wanted = inputLayout().orElse(stored);
        boolean lines = stored.recfm() == RecordFormat.LSEQ && wanted.recfm() != RecordFormat.U;
        return Optional.of(RecordReader.of(scope.files().open(content.files()), lines ? stored : wanted));
    }

    /** The data set, provided that the DD names something that has records. */
    private Dataset sequential() {
        Dataset dataset = dataset();
        if (dataset.isLibrary() == (member == null)) {
            throw OpenFailure.WRONG_ORGANIZATION.abend(
                    scope,
                    ddName,
                    StepMessages.datasetName(name)
                            + (member == null ? " is a library, so name a member" : " is not a library"));
        }
        return dataset;
    }

    @Override
    public RecordWriter openOutput(Layout preferred) throws IOException {
        authorize(Intent.UPDATE);
        requireNoMemberToExtend(sequential());
        lockForWriting();
        Layout layout = dcb().complete(preferred);
        requireWritable(dataset(), member, layout);
        NewFile file = scope.files().create();
        return new WatchedWriter(
                RecordWriter.of(file, layout), layout, () -> {}, () -> store(member, file.stored(), layout));
    }

    /** Its records, if their files are in that layout as they stand. */
    Optional<Content> storedAs(Layout layout) {
        Dataset dataset = sequential();
        Layout stored = dataset.layout();
        boolean alike = stored.isStoredLike(layout)
                || (stored.recfm().isVariable() && layout.recfm().isVariable());
        return Optional.ofNullable(dataset.contentOf(member)).filter(content -> alike || content.bytes() == 0);
    }

    DirectOutput openDirect(Layout preferred, boolean extend) {
        lockForWriting();
        // EXTEND cannot add to a member, even one that this step has made.
        DatasetAllocation target = extend
                ? new DatasetAllocation(
                        scope, ddName, name, member, new Disp(Disp.Status.MOD, null, null), coded, Creator.ANOTHER_JOB)
                : this;
        Layout layout = dcb().complete(preferred);
        target.requireNoMemberToExtend(sequential());
        target.requireWritable(sequential(), member, layout);
        return new DirectOutput() {
            @Override
            public Layout layout() {
                return layout;
            }

            @Override
            public void store(List<Path> files) throws IOException {
                List<StoredFile> adopted = new ArrayList<>();
                for (Path file : files) {
                    adopted.add(scope.files().adopt(file));
                }
                target.store(member, adopted, layout);
            }
        };
    }

    /** Only a program that replaces members by name, as the binder does, can write an existing one under MOD. */
    void requireNoMemberToExtend(Dataset dataset) {
        if (appends() && member != null && creator != Creator.THIS_STEP && dataset.contentOf(member) != null) {
            throw new Abend(
                    "SB14",
                    4,
                    "IEC217I B14-04 " + scope.place() + " " + ddName + " - EXTEND or DISP=MOD cannot add to member "
                            + displayName() + ", which exists");
        }
    }

    /** New records must be stored like the records that stay. */
    void requireWritable(Dataset dataset, @Nullable String target, Layout layout) {
        Content replaced = appends() && target == null ? null : dataset.contentOf(target);
        long staying = dataset.bytes() - (replaced == null ? 0 : replaced.bytes());
        if (staying > 0 && !layout.isStoredLike(dataset.layout())) {
            throw unlike(dataset.layout(), layout);
        }
    }

    private Abend unlike(Layout stored, Layout wanted) {
        String difference = stored.codePage().equals(wanted.codePage())
                ? " has " + stored + ", not " + wanted
                : " is in " + stored.codePage().name() + ", not "
                        + wanted.codePage().name();
        return OpenFailure.WRONG_LAYOUT.abend(scope, ddName, StepMessages.datasetName(name) + difference);
    }

    /** Makes a finished file the content of the data set or of one member; under MOD, the end of the content. */
    void store(@Nullable String target, StoredFile file, Layout layout) throws IOException {
        store(target, List.of(file), layout);
    }

    private void store(@Nullable String target, List<StoredFile> files, Layout layout) throws IOException {
        // Two DDs of a step may close members of one library at the same time.
        synchronized (scope.catalog()) {
            Dataset dataset = dataset();
            Content content = appends() && target == null ? dataset.content() : Content.EMPTY;
            for (StoredFile file : files) {
                content = content.followedBy(file, layout, scope.files());
            }
            scope.catalog().put(dataset.written(target, content, layout));
        }
    }

    @Override
    public Path expose(Path place) throws IOException {
        if (member != null) {
            sequential();
        }
        DatasetClone made = new DatasetClone(scope, this, place);
        made.create();
        clones.put(place, made);
        return place;
    }

    boolean isChangedByProcess(Path exposed) throws IOException {
        DatasetClone clone = clones.get(exposed);
        return clone != null && clone.isChanged();
    }

    @Override
    public void collect(Path exposed) throws IOException {
        DatasetClone clone = clones.remove(exposed);
        if (clone != null) {
            if (!scope.catalog().allows(Intent.UPDATE, name) && clone.isChanged()) {
                authorize(Intent.UPDATE);
            }
            clone.collect();
        }
    }

    @Override
    public Optional<String> dispose(boolean abnormal) {
        return scope.catalog().dataset(name).map(found -> Dispositions.atStepEnd(scope, name, disp, creator, abnormal));
    }

    static @Nullable Disposition disposition(Disp.@Nullable Action action) {
        if (action == null) {
            return null;
        }
        return switch (action) {
            case DELETE -> Disposition.DELETE;
            case KEEP, UNCATLG -> Disposition.KEEP;
            case CATLG -> Disposition.CATLG;
            case PASS -> Disposition.PASS;
        };
    }
}
