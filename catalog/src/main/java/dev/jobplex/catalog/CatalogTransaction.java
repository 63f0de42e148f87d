package dev.jobplex.catalog;

import dev.jobplex.catalog.CatalogException.Reason;
import dev.jobplex.catalog.CatalogRows.Row;
import dev.jobplex.catalog.Dataset.Generation;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import dev.jobplex.store.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as one step sees it.
 *
 * <ul>
 *   <li>A name keeps the version that was first read, overlaid with the step's own changes.
 *   <li>The changes take effect together in {@link #commit}, and only if each replaces the version that was read.
 *   <li>Once it is {@link #guardedBy guarded}, it takes no change that its user may not make.
 * </ul>
 */
public final class CatalogTransaction {
    private final Store store;
    private final FileSession files;
    private final Consumer<StoreException> pause;
    private final Map<String, Optional<Row>> read = new HashMap<>();
    private final Map<String, Optional<Entry>> changed = new LinkedHashMap<>();
    private final Set<String> rollingIn = new LinkedHashSet<>();
    private volatile @Nullable Guard guard;

    CatalogTransaction(Store store, FileSession files, Consumer<StoreException> pause) {
        this.store = store;
        this.files = files;
        this.pause = pause;
    }

    /** From now on, every change needs the authority that RACF would ask for. */
    public CatalogTransaction guardedBy(Protection protection) {
        guard = new Guard(protection);
        return this;
    }

    public boolean allows(Intent intent, String name) {
        Guard own = guard;
        return own == null || own.allows(intent, Guard.namesOf(name, find(name).orElse(null)));
    }

    /** The same for an entry at hand, which saves looking it up. */
    public boolean allows(Intent intent, Entry entry) {
        Guard own = guard;
        return own == null || own.allows(intent, Guard.namesOf(entry.name(), entry));
    }

    /** For whoever is about to read an entry's records, or wants a refusal before the work for a change is done. */
    public void authorize(Intent intent, String name) throws CatalogException {
        Guard own = guard;
        if (own != null) {
            own.require(intent, Guard.namesOf(name, find(name).orElse(null)));
        }
    }

    /** Refuses a generation whose user could not make it part of its group, after those that are about to be. */
    public synchronized void authorizeRollIn(Dataset generation) throws CatalogException {
        Guard own = guard;
        String base = own == null ? null : Generations.baseOf(generation.name()).orElse(null);
        if (own != null && base != null && find(base).orElse(null) instanceof GenerationGroup group) {
            Stream<Dataset> earlier = rollingIn.stream()
                    .filter(each -> !each.equals(generation.name())
                            && Generations.baseOf(each).equals(Optional.of(base)))
                    .flatMap(each -> dataset(each).stream());
            own.requireRollIns(
                    group,
                    generations(base),
                    Stream.concat(earlier, Stream.of(generation)).toList());
        }
    }

    private void authorizeChange(String name, @Nullable Entry entry) throws CatalogException {
        Guard own = guard;
        if (own != null) {
            own.requireChange(name, find(name).orElse(null), entry);
        }
    }

    public synchronized Optional<Entry> find(String name) {
        Optional<Entry> own = changed.get(name);
        return own != null ? own : committed(name).map(Row::entry);
    }

    /** The data set of that name; a group's base is none. */
    public Optional<Dataset> dataset(String name) {
        return find(name).filter(Dataset.class::isInstance).map(Dataset.class::cast);
    }

    /** The cluster that has this name, or a part of this name. */
    public Optional<Cluster> cluster(String name) {
        String base = find(name).orElse(null) instanceof ClusterPart part ? part.cluster() : name;
        return find(base)
                .filter(Cluster.class::isInstance)
                .map(Cluster.class::cast)
                .filter(cluster -> base.equals(name) || cluster.part(name).isPresent());
    }

    public GenerationGroup group(String name) throws CatalogException {
        if (find(name).orElse(null) instanceof GenerationGroup group) {
            return group;
        }
        throw new CatalogException(Reason.NOT_FOUND, name + " is not a defined generation data group");
    }

    private Optional<Row> committed(String name) {
        return read.computeIfAbsent(
                name,
                unread -> patiently(() -> files.pin(
                        () -> store.read(sql -> CatalogRows.find(sql, name)),
                        row -> CatalogRows.files(row.map(Row::entry).orElse(null)))));
    }

    private <T> T patiently(Supplier<T> lookup) {
        while (true) {
            try {
                return lookup.get();
            } catch (StoreException e) {
                pause.accept(e);
            }
        }
    }

    /** Moves on to the newest committed version of a name that this step has not changed: for after a late ENQ. */
    public synchronized void refresh(String name) {
        if (!changed.containsKey(name)) {
            read.remove(name);
        }
    }

    /** For names and attributes only: to read the content of one of these, {@link #find} it. */
    public synchronized List<Entry> startingWith(String prefix) {
        Map<String, Entry> entries = new TreeMap<>();
        patiently(() -> store.read(sql -> CatalogRows.startingWith(sql, prefix)))
                .forEach(row -> entries.put(row.entry().name(), row.entry()));
        changed.forEach((name, entry) -> {
            if (name.startsWith(prefix)) {
                entry.ifPresentOrElse(own -> entries.put(name, own), () -> entries.remove(name));
            }
        });
        return List.copyOf(entries.values());
    }

    /** Like {@link #startingWith}, for a prefix under which nothing can have been committed. */
    public synchronized List<Entry> addedStartingWith(String prefix) {
        return changed.entrySet().stream()
                .filter(change -> change.getKey().startsWith(prefix))
                .sorted(Map.Entry.comparingByKey())
                .flatMap(change -> change.getValue().stream())
                .toList();
    }

    /** The active generations of a group, oldest first. */
    public List<Dataset> generations(String base) {
        return Generations.active(base, startingWith(base + ".G"));
    }

    /** The names of a group's active generations, in the order in which its base name alone reads them. */
    public List<String> inReadingOrder(String base, boolean oldestFirst) {
        List<String> names =
                new ArrayList<>(generations(base).stream().map(Dataset::name).toList());
        if (!oldestFirst) {
            Collections.reverse(names);
        }
        return names;
    }

    /** The name in the catalog, with a relative generation counted from the group as it is now. */
    public String absolute(DatasetName name) throws CatalogException {
        if (name.generation() == null) {
            return name.name();
        }
        List<Dataset> active = generations(group(name.name()).name());
        return Generations.resolve(
                name.name(), active.stream().map(Dataset::name).toList(), name.generation());
    }

    /**
     * Adds or replaces an entry.
     *
     * @throws NotAuthorized if the rules do not allow it
     */
    public synchronized void put(Entry entry) {
        Guard.insist(() -> authorizeChange(entry.name(), entry));
        change(entry.name(), entry);
    }

    /**
     * Whatever depends on the entry goes with it.
     *
     * @throws NotAuthorized if the rules do not allow it
     */
    public synchronized void remove(String name) {
        Guard.insist(() -> authorizeChange(name, null));
        cluster(name).ifPresent(cluster -> {
            cluster.parts().forEach(part -> change(part.name(), null));
            if (!cluster.name().equals(name)) {
                cluster.without(name).withDependants().forEach(entry -> change(entry.name(), entry));
            }
        });
        change(name, null);
        rollingIn.remove(name);
    }

    private void change(String name, @Nullable Entry entry) {
        if (committed(name).map(Row::entry).equals(Optional.ofNullable(entry))) {
            changed.remove(name);
        } else {
            changed.put(name, Optional.ofNullable(entry));
        }
    }

    /** Catalogs a new data set. One named like a generation of a defined group waits for {@link #rollIn}. */
    public synchronized void create(Dataset dataset) throws CatalogException {
        authorize(Intent.ALTER, dataset.name());
        Entry existing = find(dataset.name()).orElse(null);
        // SMS reuses a generation that an earlier job created and never rolled in.
        if (existing != null && !(existing instanceof Dataset old && old.hasStatus(Generation.Status.DEFERRED))) {
            throw new CatalogException(Reason.DUPLICATE, dataset.name() + " is already cataloged");
        }
        authorizeRollIn(dataset);
        boolean inGroup = Generations.baseOf(dataset.name())
                .flatMap(this::find)
                .filter(GenerationGroup.class::isInstance)
                .isPresent();
        put(inGroup ? dataset.withGeneration(new Generation(Generation.Status.DEFERRED, 0)) : dataset);
    }

    /** Catalogs a group, or a cluster with its parts. */
    public synchronized void define(Entry entry) throws CatalogException {
        replace(List.of(), entry.withDependants());
    }

    /** Catalogs a version of a cluster whose names may differ from those of the current one. */
    public synchronized void replace(Cluster current, Cluster changedCluster) throws CatalogException {
        replace(current.withDependants(), changedCluster.withDependants());
    }

    private void replace(List<Entry> before, List<Entry> after) throws CatalogException {
        Set<String> leaving = new HashSet<>();
        before.forEach(entry -> leaving.add(entry.name()));
        Set<String> arriving = new HashSet<>();
        for (Entry entry : after) {
            String name = entry.name();
            authorizeChange(name, entry);
            if (!arriving.add(name) || (!leaving.remove(name) && find(name).isPresent())) {
                throw new CatalogException(Reason.DUPLICATE, name + " is already cataloged");
            }
        }
        for (String name : leaving) {
            authorizeChange(name, null);
        }
        leaving.forEach(name -> change(name, null));
        after.forEach(entry -> change(entry.name(), entry));
    }

    /** Deletes a member, an entry with its dependants, or the base of a group that has no active generations. */
    public synchronized void delete(String name, @Nullable String member) throws CatalogException {
        Entry entry = find(name).orElseThrow(() -> new CatalogException(Reason.NOT_FOUND, name + " is not cataloged"));
        authorize(member == null ? Intent.ALTER : Intent.UPDATE, name);
        if (member != null) {
            if (!(entry instanceof Dataset library) || library.contentOf(member) == null) {
                throw new CatalogException(Reason.MEMBER_NOT_FOUND, name + " has no member " + member);
            }
            put(library.withoutMember(member));
        } else if (entry instanceof GenerationGroup && !generations(name).isEmpty()) {
            throw new CatalogException(Reason.NOT_EMPTY, "generation data group " + name + " still has generations");
        } else if (entry instanceof ClusterPart part && part.isComponent()) {
            throw new CatalogException(
                    Reason.INVALID,
                    name + " is a component, which is deleted with "
                            + Objects.requireNonNullElse(part.index(), part.cluster()));
        } else {
            remove(name);
        }
    }

    /** Makes a deferred generation part of its group at the commit, and says whether the name is one. */
    public synchronized boolean rollIn(String name) {
        boolean deferred = dataset(name)
                .filter(dataset -> dataset.hasStatus(Generation.Status.DEFERRED))
                .isPresent();
        if (deferred) {
            Guard.insist(() -> authorizeRollIn(dataset(name).orElseThrow()));
            rollingIn.add(name);
        }
        return deferred;
    }

    /** Forgets every change. */
    public synchronized void rollBack() {
        changed.clear();
        rollingIn.clear();
        read.clear();
    }

    /** Puts the new files on disk, ahead of {@link #commit}. */
    public synchronized void sync() throws IOException {
        files.sync(newFiles());
    }

    /**
     * Applies the changes in the caller's transaction.
     *
     * @return the generations that were rolled off
     * @throws VersionConflict if a name no longer has the version that was read
     * @throws NotAuthorized if a generation has come since, which the user may not roll off
     */
    public synchronized List<String> commit(Sql sql) {
        return commit(sql, ThreadLocalRandom.current().nextLong());
    }

    synchronized List<String> commit(Sql sql, long version) {
        Map<String, Long> current = lockedVersions(sql);
        for (String name : changed.keySet()) {
            if (!committed(name).map(Row::version).equals(Optional.ofNullable(current.get(name)))) {
                throw new VersionConflict(name);
            }
        }
        Map<Boolean, List<Entry>> byPresence =
                replacing().stream().collect(Collectors.partitioningBy(entry -> current.containsKey(entry.name())));
        CatalogRows.delete(sql, removed());
        CatalogRows.update(sql, byPresence.getOrDefault(true, List.of()), version);
        CatalogRows.insert(sql, byPresence.getOrDefault(false, List.of()), version);
        DataFolder.release(sql, CatalogRows.filesOnlyIn(replaced(), replacing()));
        files.keep(sql, newFiles());
        List<String> rolledOff = new ArrayList<>();
        rollingIn.forEach(name -> rolledOff.addAll(commitRollIn(sql, name, version)));
        return rolledOff;
    }

    synchronized Map<String, Long> lockedVersions(Sql sql) {
        Set<String> names = touched();
        CatalogRows.lock(sql, names);
        return CatalogRows.versions(sql, names);
    }

    /** The names that a commit would change. */
    public synchronized Set<String> touched() {
        Set<String> names = new HashSet<>(changed.keySet());
        names.addAll(rollingIn);
        return names;
    }

    /**
     * Syncs and commits in a transaction of its own, with more work. See {@link LoneCommit} for a lost reply.
     *
     * @throws StoreException that is in doubt only if there was no finding out
     */
    public void commitAlone(Consumer<Sql> also) throws IOException {
        sync();
        new LoneCommit(store, this, also).run();
    }

    synchronized boolean showsChanges(Map<String, Long> versions, long version) {
        return versions.containsValue(version)
                || (versions.isEmpty() && replacing().isEmpty());
    }

    /** Works on the committed rows, since a job that names a generation absolutely holds no lock on its group. */
    private List<String> commitRollIn(Sql sql, String name, long version) {
        String base = Generations.baseOf(name).orElseThrow();
        Map<String, Entry> entries = new HashMap<>();
        CatalogRows.find(sql, base).ifPresent(row -> entries.put(base, row.entry()));
        CatalogRows.startingWith(sql, base + ".G")
                .forEach(row -> entries.put(row.entry().name(), row.entry()));
        if (entries.get(base) instanceof GenerationGroup group && entries.get(name) instanceof Dataset arriving) {
            Generations.RollIn result = Generations.rollIn(group, Generations.active(base, entries.values()), arriving);
            Guard own = guard;
            if (own != null) {
                Guard.insist(() -> own.requireRollIn(group, result));
            }
            CatalogRows.update(sql, result.updated(), version);
            CatalogRows.delete(
                    sql, result.scratched().stream().map(Dataset::name).toList());
            DataFolder.release(sql, CatalogRows.filesOnlyIn(List.copyOf(result.scratched()), List.of()));
            return Stream.concat(result.updated().stream(), result.scratched().stream())
                    .map(Dataset::name)
                    .filter(other -> !other.equals(name))
                    .toList();
        }
        return List.of();
    }

    private Collection<StoredFile> newFiles() {
        return CatalogRows.filesOnlyIn(replacing(), replaced());
    }

    private List<Entry> replaced() {
        return changed.keySet().stream()
                .flatMap(name -> committed(name).stream())
                .map(Row::entry)
                .toList();
    }

    private List<String> removed() {
        return changed.entrySet().stream()
                .filter(change -> change.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<Entry> replacing() {
        return changed.values().stream().flatMap(Optional::stream).toList();
    }
}
