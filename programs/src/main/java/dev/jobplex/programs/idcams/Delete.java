package dev.jobplex.programs.idcams;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.Cluster;
import dev.jobplex.catalog.ClusterPart;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.catalog.Entry;
import dev.jobplex.catalog.GenerationGroup;
import dev.jobplex.catalog.Intent;
import dev.jobplex.catalog.NamePattern;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.programs.Preview;
import dev.jobplex.programs.StepCatalog;
import dev.jobplex.programs.StepContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DELETE. An entry that cannot be deleted gives code 8 and does not stop the others. */
record Delete(List<Target> targets, EntryTypes types, boolean force, boolean erase) implements Command {
    private static final Set<Keyword> KEYWORDS = EntryTypes.keywordsAnd(
            Keyword.PURGE,
            Keyword.NOPURGE,
            Keyword.FORCE,
            Keyword.NOFORCE,
            Keyword.MASK,
            Keyword.NOMASK,
            Keyword.ERASE,
            Keyword.NOERASE,
            Keyword.SCRATCH,
            Keyword.FILE,
            Keyword.CATALOG);

    /** Entries, or with a pattern for {@code members} the members of one library. */
    record Target(EntryName entries, @Nullable String members) {}

    static Delete parse(List<Parameter> parameters) throws SyntaxError {
        if (parameters.isEmpty()) {
            throw SyntaxError.missing("THE NAME OF THE ENTRY");
        }
        Options options = new Options("DELETE", parameters.subList(1, parameters.size()), KEYWORDS);
        boolean mask = options.flag(Keyword.MASK, Keyword.NOMASK);
        Parameter first = parameters.get(0);
        List<Target> targets = new ArrayList<>();
        for (Parameter name : first.word().isEmpty() && !first.values().isEmpty() ? first.values() : List.of(first)) {
            targets.add(target(name.text(), mask));
        }
        if (mask && targets.size() > 1) {
            throw SyntaxError.badItem(targets.get(1).entries().text(), "MASK TAKES ONE NAME");
        }
        return new Delete(
                targets,
                EntryTypes.of(options),
                options.flag(Keyword.FORCE, Keyword.NOFORCE),
                options.flag(Keyword.ERASE, Keyword.NOERASE));
    }

    private static Target target(String text, boolean mask) throws SyntaxError {
        int open = text.indexOf('(');
        if (open < 0) {
            return new Target(mask ? EntryName.mask(text) : EntryName.generic(text), null);
        }
        String library = text.substring(0, open);
        Parameter.datasetName(library + EntryName.withoutWildcards(text.substring(open)));
        return new Target(new EntryName(library), text.substring(open + 1, text.length() - 1));
    }

    @Override
    public int run(StepContext step, Listing listing) throws IOException {
        boolean complete = true;
        for (Target target : targets) {
            // Generations go before their base, which must be empty, and components only with what they belong to.
            boolean several = EntryName.hasWildcard(target.entries().text());
            List<Entry> entries = target.entries().findIn(step.catalog()).stream()
                    .filter(types::include)
                    .filter(entry -> !(several && entry instanceof ClusterPart part && part.isComponent()))
                    .sorted(Comparator.comparing(EntryType::of))
                    .toList();
            if (entries.isEmpty()) {
                listing.notFound(target.entries().text());
                listing.print("IDC0551I ** ENTRY " + target.entries().text() + " NOT DELETED");
                complete = false;
            }
            for (Entry entry : entries) {
                step.supervision().checkRunning();
                String members = target.members();
                complete &= members == null
                        ? deleteEntry(entry, step.catalog(), listing)
                        : deleteMembers(entry, members, step.catalog(), listing);
            }
        }
        return complete ? 0 : ERROR;
    }

    private boolean deleteEntry(Entry entry, StepCatalog catalog, Listing listing) throws IOException {
        try {
            if (force && entry instanceof GenerationGroup) {
                deleteWithGenerations(entry, catalog, listing);
            } else {
                remove(entry, catalog, listing);
            }
            return true;
        } catch (CatalogException e) {
            switch (e.reason()) {
                case NOT_FOUND -> listing.notFound(entry.name());
                case NOT_EMPTY ->
                    listing.print("IDC3014I CATALOG ERROR: THE GROUP HAS GENERATIONS; FORCE DELETES THEM");
                case NOT_AUTHORIZED -> listing.print(Failure.of(e).lines());
                default -> listing.print("IDC3014I CATALOG ERROR: " + e.getMessage());
            }
            listing.print("IDC0551I ** ENTRY " + entry.name() + " NOT DELETED");
            return false;
        }
    }

    /** Tries the base first, so that a group which another job holds loses no generation. */
    private void deleteWithGenerations(Entry group, StepCatalog catalog, Listing listing)
            throws IOException, CatalogException {
        try {
            remove(group, catalog, listing);
        } catch (CatalogException e) {
            if (e.reason() != CatalogException.Reason.NOT_EMPTY) {
                throw e;
            }
            List<Dataset> generations = catalog.generations(group.name());
            for (Dataset generation : generations) {
                catalog.authorize(Intent.ALTER, generation.name());
            }
            for (Dataset generation : generations) {
                remove(generation, catalog, listing);
            }
            remove(group, catalog, listing);
        }
    }

    private void remove(Entry entry, StepCatalog catalog, Listing listing) throws IOException, CatalogException {
        List<Entry> family =
                catalog.cluster(entry.name()).map(Cluster::withDependants).orElse(List.of(entry));
        catalog.delete(new DatasetName(entry.name(), null, null));
        for (Entry gone :
                family.stream().sorted(Comparator.comparing(EntryType::of)).toList()) {
            if (catalog.find(gone.name()).isEmpty()) {
                listing.print("IDC0550I ENTRY (" + EntryType.of(gone).letter() + ") " + gone.name() + " DELETED");
            }
        }
        if (erase) {
            listing.print("         ERASE HAS NO EFFECT: THE FILES ARE REMOVED BUT NOT OVERWRITTEN");
        }
    }

    private static boolean deleteMembers(Entry entry, String pattern, StepCatalog catalog, Listing listing)
            throws IOException {
        try {
            catalog.authorize(Intent.UPDATE, entry.name());
        } catch (CatalogException e) {
            return notDeleted(pattern, Failure.of(e).lines(), listing);
        }
        if (!(entry instanceof Dataset library) || !library.isLibrary()) {
            return notDeleted(pattern, List.of("IDC3330I ** " + entry.name() + " IS NOT A LIBRARY"), listing);
        }
        List<String> members = library.members().keySet().stream()
                .filter(member -> new NamePattern(pattern).matches(member))
                .toList();
        if (members.isEmpty() && !pattern.equals("*")) {
            return notDeleted(pattern, List.of("IDC3330I ** " + pattern + " NOT FOUND IN " + entry.name()), listing);
        }
        for (String member : members) {
            try {
                catalog.delete(new DatasetName(entry.name(), member, null));
                listing.print("IDC0549I MEMBER " + member + " DELETED");
            } catch (CatalogException e) {
                return notDeleted(member, List.of("IDC3330I ** " + e.getMessage()), listing);
            }
        }
        return true;
    }

    private static boolean notDeleted(String member, List<String> cause, Listing listing) throws IOException {
        listing.print(cause);
        listing.print("IDC0548I ** MEMBER " + member + " NOT DELETED");
        return false;
    }

    @Override
    public void foresee(Preview step) {
        for (Target target : targets) {
            String members = target.members();
            boolean several = members != null && EntryName.hasWildcard(members);
            target.entries()
                    .foresee(step, several ? null : members, several ? Access.UPDATE : Access.DELETE, false, "DELETE");
        }
    }
}
