package dev.jobplex.catalog;

import dev.jobplex.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The committed entries that match a pattern, a page at a time. Only the names of other entries are read. */
public record CatalogPages(Store store, NamePattern pattern) {
    private static final int NAMES_AT_FIRST = 100;
    private static final int NAMES_AT_ONCE = 1000;

    /**
     * Up to {@code limit} entries whose names follow {@code last}, in name order.
     *
     * @param byName spares the reading of entries that {@code wanted} would reject
     */
    public List<Entry> after(String last, int limit, Predicate<String> byName, Predicate<Entry> wanted) {
        return from(last + " ", limit, byName, wanted);
    }

    /** As {@link #after}, but with the entry named {@code first}. */
    public List<Entry> from(String first, int limit, Predicate<String> byName, Predicate<Entry> wanted) {
        List<Entry> page = new ArrayList<>();
        String least = first.compareTo(pattern.prefix()) > 0 ? first : pattern.prefix();
        int asked = limit <= NAMES_AT_FIRST ? NAMES_AT_FIRST : NAMES_AT_ONCE;
        while (page.size() < limit) {
            List<String> names = namesFrom(least, asked);
            List<String> matching = names.stream()
                    .filter(name -> !Temporaries.isTemporary(name) && pattern.matches(name) && byName.test(name))
                    .toList();
            int at = 0;
            while (at < matching.size() && page.size() < limit) {
                int end = at + Math.min(matching.size() - at, limit - page.size());
                entries(matching.subList(at, end)).stream().filter(wanted).forEach(page::add);
                at = end;
            }
            if (names.size() < asked) {
                break;
            }
            least = names.get(names.size() - 1) + " ";
            asked = NAMES_AT_ONCE;
        }
        return page;
    }

    private List<String> namesFrom(String least, int count) {
        return store.read(sql -> CatalogRows.namesFrom(sql, least, pattern.prefix(), count));
    }

    private List<Entry> entries(List<String> names) {
        return store.read(sql -> CatalogRows.entries(sql, names));
    }
}
