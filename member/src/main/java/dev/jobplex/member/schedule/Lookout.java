package dev.jobplex.member.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.access.AccessDenied;
import dev.jobplex.access.Authority;
import dev.jobplex.access.Level;
import dev.jobplex.access.Permission;
import dev.jobplex.catalog.CatalogTransaction;
import dev.jobplex.catalog.Cluster;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.Entry;
import dev.jobplex.catalog.Generations;
import dev.jobplex.engine.Supervision;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.DatasetRights;
import dev.jobplex.programs.Abend;
import dev.jobplex.programs.isolation.HostFile;
import dev.jobplex.programs.isolation.Rights;
import dev.jobplex.schedule.Trigger;
import dev.jobplex.store.FileSession;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/** Finds what a schedule watches, with its user's rights. It only reads, so no commit pays for being watched. */
final class Lookout {
    private static final int MOST_FILES = 10_000;

    private static final String RANK = "rank ";

    /** @param placed when it came to be where it is */
    record Found(Sighting sighting, Instant placed) {}

    private final Services services;
    private final Authority user;

    Lookout(Services services, Authority user) {
        this.services = services;
        this.user = user;
    }

    /** @throws AccessDenied if the user may not watch that */
    void requireRights(Trigger trigger) {
        if (trigger instanceof Trigger.Dataset dataset) {
            user.require(Level.READ, dataset.name());
        } else if (trigger instanceof Trigger.Generation generation) {
            user.require(Level.READ, generation.group());
        } else if (trigger instanceof Trigger.File && !user.has(Permission.PATHS)) {
            throw new AccessDenied(user.user() + " needs the permission paths to watch the host's files");
        }
    }

    /**
     * Oldest first.
     *
     * @throws AccessDenied if the user may not look
     * @throws NoSuchFileException if this member has no such folder
     */
    List<Found> look(Trigger trigger) throws IOException {
        requireRights(trigger);
        if (trigger instanceof Trigger.File file) {
            return files(file.glob());
        }
        try (FileSession files = services.data().session()) {
            CatalogTransaction catalog = services.catalog().begin(files);
            if (trigger instanceof Trigger.Generation generation) {
                return generations(catalog, generation.group());
            }
            return trigger instanceof Trigger.Dataset dataset ? dataset(catalog, dataset.name()) : List.of();
        }
    }

    /** Says for people why {@link #look} has failed. */
    static String problem(String member, IOException failure) {
        if (failure instanceof NoSuchFileException missing) {
            return member + " has no folder " + missing.getFile();
        }
        return member + " cannot look: "
                + (failure instanceof AccessDeniedException denied
                        ? "the jobs' Unix user may not read " + denied.getFile()
                        : failure.getMessage());
    }

    private List<Found> dataset(CatalogTransaction catalog, String name) {
        new DatasetRights(user).require(Level.READ, name, catalog);
        return catalog.find(name).stream()
                .map(entry -> new Found(new Sighting(name, stamp(entry)), entry.created()))
                .toList();
    }

    /** Files are never written again, so their ids stand for the records. A change of attributes is no arrival. */
    private static String stamp(Entry entry) {
        StringBuilder text = new StringBuilder(entry.created().toString());
        if (entry instanceof Dataset dataset) {
            dataset.content().files().forEach(file -> text.append(' ').append(file.id()));
            dataset.members().forEach((name, member) -> {
                text.append(' ').append(name);
                member.files().forEach(file -> text.append(' ').append(file.id()));
            });
        } else if (entry instanceof Cluster cluster && cluster.records() != null) {
            text.append(' ').append(cluster.records().data().id());
        }
        return UUID.nameUUIDFromBytes(text.toString().getBytes(UTF_8)).toString();
    }

    /** One that has been rolled off and kept counts too. */
    private List<Found> generations(CatalogTransaction catalog, String group) {
        return catalog.startingWith(group + ".G").stream()
                .filter(entry -> Generations.baseOf(entry.name()).equals(Optional.of(group)))
                .filter(entry -> entry instanceof Dataset && user.may(Level.READ, entry.name()))
                .map(Dataset.class::cast)
                .filter(each -> each.generation() != null && !each.hasStatus(Dataset.Generation.Status.DEFERRED))
                .sorted(Comparator.comparingLong(Lookout::rank))
                .map(each ->
                        new Found(new Sighting(each.name(), RANK + rank(each) + " " + each.created()), each.created()))
                .toList();
    }

    private static long rank(Dataset generation) {
        return Objects.requireNonNull(generation.generation()).rank();
    }

    /** A generation's place in its group; empty for anything else. */
    static OptionalLong rankOf(Sighting sighting) {
        String stamp = sighting.stamp();
        return stamp.startsWith(RANK)
                ? OptionalLong.of(Long.parseLong(stamp.substring(RANK.length(), stamp.lastIndexOf(' '))))
                : OptionalLong.empty();
    }

    private List<Found> files(String glob) throws IOException {
        int slash = glob.lastIndexOf('/');
        String mask = glob.substring(slash + 1);
        String prefix = glob.substring(0, slash + 1);
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + mask);
        // Senders write under a hidden name, and then rename.
        List<HostFile.Listed> files = reach(prefix)
                .regularFiles(name -> matcher.matches(name)
                        && (mask.startsWith(".") || !name.toString().startsWith(".")));
        if (files.size() > MOST_FILES) {
            throw new IOException("more than " + MOST_FILES + " files match " + glob);
        }
        return files.stream()
                .sorted(Comparator.comparing(HostFile.Listed::modified).thenComparing(HostFile.Listed::name))
                .map(file -> new Found(
                        new Sighting(prefix + file.name(), file.bytes() + " " + file.modified()), file.changed()))
                .toList();
    }

    private HostFile reach(String folder) throws IOException {
        try {
            return new Rights(user, services.rules().site().isolation(), new Supervision(), line -> {})
                    .reach(Path.of(folder));
        } catch (Abend refusal) {
            throw new AccessDenied(String.valueOf(refusal.getMessage()));
        } catch (InvalidPathException e) {
            throw new IOException("its locale cannot spell " + folder, e);
        }
    }
}
