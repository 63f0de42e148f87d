package dev.jobplex.programs.idcams;

import dev.jobplex.catalog.AlternateIndex;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.Cluster;
import dev.jobplex.catalog.ClusterPart;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.catalog.Entry;
import dev.jobplex.catalog.GenerationGroup;
import dev.jobplex.catalog.Intent;
import dev.jobplex.catalog.Tuning;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.programs.Preview;
import dev.jobplex.programs.StepCatalog;
import dev.jobplex.programs.StepContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** ALTER. An entry that cannot be altered gives code 8 and does not stop the others. */
record Alter(
        EntryName entries, @Nullable String member, Optional<String> newName, Attributes attributes, Options options)
        implements Command {
    private static final Set<Keyword> OF_A_GROUP = Keyword.set("LIMIT EMPTY NOEMPTY SCRATCH NOSCRATCH FIFO LIFO");
    private static final Set<Keyword> OTHERS = Keyword.set("NEWNAME ROLLIN KEYS RECORDSIZE REUSE NOREUSE UPGRADE"
            + " NOUPGRADE UNIQUEKEY NONUNIQUEKEY SHAREOPTIONS FREESPACE ERASE NOERASE UPDATE NOUPDATE UNINHIBIT"
            + " BUFFERSPACE WRITECHECK NOWRITECHECK ADDVOLUMES REMOVEVOLUMES STORAGECLASS MANAGEMENTCLASS ACCOUNT LOG"
            + " LOGSTREAMID FRLOG BWO EXCEPTIONEXIT NULLIFY OWNER FOR TO PURGE NOPURGE FILE CATALOG");

    static Alter parse(List<Parameter> parameters) throws SyntaxError {
        if (parameters.size() < 2) {
            throw SyntaxError.missing(parameters.isEmpty() ? "THE NAME OF THE ENTRY" : "WHAT TO ALTER");
        }
        Set<Keyword> allowed = EnumSet.copyOf(OTHERS);
        allowed.addAll(OF_A_GROUP);
        Options options = new Options("ALTER", parameters.subList(1, parameters.size()), allowed);
        options.oneOf(Keyword.EMPTY, Keyword.NOEMPTY);
        options.oneOf(Keyword.SCRATCH, Keyword.NOSCRATCH);
        options.oneOf(Keyword.FIFO, Keyword.LIFO);
        options.oneOf(Keyword.NEWNAME, Keyword.ROLLIN);
        options.numbers(Keyword.LIMIT, 1, 1, 1, GenerationGroup.LARGEST_EXTENDED_LIMIT);
        String text = parameters.get(0).text();
        Optional<String> newName = options.optional(Keyword.NEWNAME);
        if (newName.isPresent()) {
            String name = newName.get();
            Parameter.datasetName(
                    EntryName.hasWildcard(name)
                            ? EntryName.withoutWildcards(EntryName.generic(name).text())
                            : name);
            if (stars(name) != stars(text)) {
                throw SyntaxError.badItem(name, "NEWNAME NEEDS AS MANY * AS THE NAME OF THE ENTRY");
            }
        }
        if (!text.contains("(")) {
            return new Alter(EntryName.generic(text), null, newName, Attributes.of(options), options);
        }
        DatasetName member = Parameter.datasetName(text);
        options.required(Keyword.NEWNAME);
        return new Alter(new EntryName(member.name()), member.member(), newName, Attributes.of(options), options);
    }

    private static int stars(String name) {
        return Collections.frequency(EntryName.qualifiers(name), "*");
    }

    @Override
    public int run(StepContext step, Listing listing) throws IOException, Failure {
        List<Entry> found = entries.findIn(step.catalog());
        if (found.isEmpty()) {
            listing.notFound(entries.text());
            listing.print("IDC0532I ** ENTRY " + entries.text() + " NOT ALTERED");
            return ERROR;
        }
        int code = 0;
        for (Entry entry : found) {
            step.supervision().checkRunning();
            try {
                alter(entry, step.catalog(), listing);
                listing.print(
                        member == null
                                ? "IDC0531I ENTRY " + entry.name() + " ALTERED"
                                : "IDC0535I MEMBER " + member + " RENAMED");
            } catch (CatalogException e) {
                listing.print(Failure.of(e).lines());
                listing.print(
                        member == null
                                ? "IDC0532I ** ENTRY " + entry.name() + " NOT ALTERED"
                                : "IDC0534I ** MEMBER " + member + " NOT RENAMED");
                code = ERROR;
            }
        }
        return code;
    }

    private void alter(Entry entry, StepCatalog catalog, Listing listing) throws IOException, CatalogException {
        String name = entry.name();
        catalog.authorize(member == null ? Intent.ALTER : Intent.UPDATE, name);
        boolean vsam = entry instanceof Cluster || entry instanceof ClusterPart;
        boolean forGroup = OF_A_GROUP.stream().anyMatch(options::has);
        if ((forGroup && !(entry instanceof GenerationGroup))
                || (!attributes.isEmpty() && !vsam)
                || (options.has(Keyword.ROLLIN) && !(entry instanceof Dataset))) {
            throw invalid("a parameter does not apply to " + name + ", whose type is " + EntryType.of(entry));
        }
        DatasetName renamed = newName.isPresent() ? DatasetName.parse(filledIn(newName.get(), name)) : null;
        if (vsam && member == null && (renamed == null || renamed.member() == null)) {
            catalog.alter(
                    name, cluster -> altered(cluster, name).renamed(name, renamed == null ? name : renamed.name()));
        } else if (renamed != null) {
            catalog.rename(new DatasetName(name, member, null), renamed);
        } else if (options.has(Keyword.ROLLIN)) {
            catalog.rollIn(name);
        } else if (forGroup && entry instanceof GenerationGroup group) {
            GenerationGroup changed = altered(group);
            for (Dataset gone : catalog.alter(changed)) {
                listing.print("IDC01839I GENERATION DATA SET " + gone.name() + " WAS ROLLED OFF AND "
                        + (changed.scratch() ? "DELETED" : "RECATALOGED"));
            }
        }
    }

    /** Each * of the new name stands for what the corresponding * of the old one matched. */
    private String filledIn(String pattern, String name) {
        List<String> generic = EntryName.qualifiers(entries.text());
        Iterator<String> matched = IntStream.range(0, generic.size())
                .filter(at -> generic.get(at).equals("*"))
                .mapToObj(EntryName.qualifiers(name)::get)
                .iterator();
        return EntryName.qualifiers(pattern).stream()
                .map(qualifier -> qualifier.equals("*") ? matched.next() : qualifier)
                .collect(Collectors.joining("."));
    }

    private GenerationGroup altered(GenerationGroup group) throws CatalogException {
        int limit = options.list(Keyword.LIMIT).stream()
                .mapToInt(given -> (int) given.number().orElseThrow())
                .findFirst()
                .orElse(group.limit());
        if (limit > GenerationGroup.LARGEST_LIMIT && !group.extended()) {
            throw invalid("the limit of a group that is not EXTENDED is at most " + GenerationGroup.LARGEST_LIMIT);
        }
        return new GenerationGroup(
                group.name(),
                group.created(),
                limit,
                flag(Keyword.EMPTY, Keyword.NOEMPTY, group.empty()),
                flag(Keyword.SCRATCH, Keyword.NOSCRATCH, group.scratch()),
                flag(Keyword.FIFO, Keyword.LIFO, group.fifo()),
                group.extended());
    }

    private boolean flag(Keyword on, Keyword off, boolean otherwise) {
        return options.has(on) || (otherwise && !options.has(off));
    }

    /** What is said of a component goes for the cluster or alternate index that it belongs to, and the reverse. */
    private Cluster altered(Cluster cluster, String name) throws CatalogException {
        ClusterPart named = cluster.part(name).orElse(null);
        if (named != null && named.type() == ClusterPart.Type.PATH && !attributes.isEmpty()) {
            throw invalid("a parameter does not apply to " + name + ", which is a path");
        }
        String owner = named == null ? null : named.index();
        Cluster changed = owner == null
                ? cluster.withDefinition(altered(cluster))
                : cluster.withIndex(altered(cluster.index(owner).orElseThrow()));
        changed.definition().check();
        for (AlternateIndex index : changed.indexes()) {
            index.key().check(changed.definition().longestRecord());
        }
        List<ClusterPart> tuned = named != null && named.isComponent()
                ? List.of(named)
                : Stream.of(ClusterPart.Type.DATA, ClusterPart.Type.INDEX)
                        .flatMap(type -> cluster.partsOf(owner, type).stream())
                        .toList();
        List<ClusterPart> parts = new ArrayList<>();
        for (ClusterPart part : cluster.parts()) {
            Tuning tuning = part.tuning();
            boolean holdsRecords = owner == null && part.type() == ClusterPart.Type.DATA;
            int longest = holdsRecords ? changed.definition().longestRecord() : 0;
            parts.add(
                    tuning != null && tuned.contains(part)
                            ? part.withTuning(attributes.applyTo(tuning, longest))
                            : part);
        }
        return changed.withParts(parts);
    }

    private Cluster.Definition altered(Cluster cluster) throws CatalogException {
        if (attributes.has(Keyword.UPGRADE) || attributes.has(Keyword.UNIQUEKEY)) {
            throw invalid("UPGRADE, UNIQUEKEY and their opposites apply only to an alternate index");
        }
        if (attributes.has(Keyword.KEYS) && cluster.definition().key() == null) {
            throw invalid(cluster.name() + " has no key");
        }
        if ((attributes.has(Keyword.KEYS) || attributes.has(Keyword.RECORDSIZE)) && cluster.records() != null) {
            throw invalid("KEYS and RECORDSIZE cannot change once " + cluster.name() + " has been loaded");
        }
        return attributes.applyTo(cluster.definition());
    }

    private AlternateIndex altered(AlternateIndex index) throws CatalogException {
        AlternateIndex changed = attributes.applyTo(index);
        if (index.entries() != null && (attributes.has(Keyword.KEYS) || (changed.unique() && !index.unique()))) {
            throw invalid("KEYS and UNIQUEKEY cannot be set once " + index.name() + " has been built");
        }
        return changed;
    }

    private static CatalogException invalid(String message) {
        return new CatalogException(CatalogException.Reason.INVALID, message);
    }

    @Override
    public void foresee(Preview step) {
        if (newName.isEmpty()) {
            entries.foresee(step, null, Access.UPDATE, true, "ALTER");
        } else if (EntryName.hasWildcard(entries.text())) {
            step.barrier("renames whatever matches " + entries.text());
        } else {
            String[] renamed = newName.get().split("[()]", -1);
            step.renames(entries.text(), renamed[0]);
            entries.foresee(step, member, Access.DELETE, true, "ALTER");
            new EntryName(renamed[0])
                    .foresee(step, renamed.length > 1 ? renamed[1] : null, Access.CREATE, false, "ALTER");
        }
    }
}
