package dev.jobplex.rnl;

import dev.jobplex.rnl.RnlEntry.Rnl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inclusion, exclusion and RESERVE conversion lists, which decide whether a request is local or global. */
public final class ResourceNameLists {
    /** No lists: every request keeps the scope it asked for. */
    public static final ResourceNameLists NONE = new ResourceNameLists(List.of());

    private final List<RnlEntry> entries;
    private final SortedSet<String> statements = new TreeSet<>();

    private ResourceNameLists(List<RnlEntry> entries) {
        this.entries = List.copyOf(entries);
        entries.forEach(entry -> statements.add(entry.statement()));
    }

    /** Reads a member of RNLDEF statements, reporting all of its errors at once. */
    public static ResourceNameLists read(Path file) throws RnlException {
        return parse(file.toString(), MemberText.read(file));
    }

    /** A member's text, in whichever encoding it was saved. */
    public static String text(Path file) throws RnlException {
        return MemberText.read(file);
    }

    public static String text(String fileName, InputStream in) throws IOException, RnlException {
        return MemberText.read(fileName, in);
    }

    /** Parses RNLDEF statements; errors name the given file. */
    public static ResourceNameLists parse(String fileName, String text) throws RnlException {
        return new ResourceNameLists(RnlParser.parse(fileName, text));
    }

    /** Any match in a list has the same effect, so the order and type of entries do not rank them. */
    public Decision decide(RequestKind kind, String qname, String rname) {
        if (Qnames.isAlwaysGlobal(qname)) {
            return Decision.GLOBAL;
        }
        boolean excluded = lists(Rnl.EXCL, qname, rname);
        return switch (kind) {
            case SYSTEM -> !excluded && lists(Rnl.INCL, qname, rname) ? Decision.GLOBAL : Decision.LOCAL;
            case SYSTEMS -> excluded ? Decision.LOCAL : Decision.GLOBAL;
            case RESERVE -> {
                if (excluded) {
                    yield Decision.LOCAL_WITH_RESERVE;
                }
                yield lists(Rnl.CON, qname, rname) ? Decision.GLOBAL : Decision.GLOBAL_WITH_RESERVE;
            }
        };
    }

    /** RNLDEF statements that parse back to these lists, the same whatever their order, comments and duplicates were. */
    public String text() {
        return statements.stream().map(statement -> statement + "\n").collect(Collectors.joining());
    }

    /** A line for each statement that only one of the two has, such as {@code only in SYSA: RNLDEF ...}. */
    public List<String> differences(ResourceNameLists other, String thisName, String otherName) {
        return Stream.concat(missingFrom(other, thisName), other.missingFrom(this, otherName))
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResourceNameLists lists && statements.equals(lists.statements);
    }

    @Override
    public int hashCode() {
        return statements.hashCode();
    }

    private Stream<String> missingFrom(ResourceNameLists other, String thisName) {
        return statements.stream()
                .filter(statement -> !other.statements.contains(statement))
                .map(statement -> "only in " + thisName + ": " + statement);
    }

    private boolean lists(Rnl list, String qname, String rname) {
        for (String spelling : Qnames.spellings(qname)) {
            for (RnlEntry entry : entries) {
                if (entry.list() == list && entry.matches(spelling, rname)) {
                    return true;
                }
            }
        }
        return false;
    }
}
