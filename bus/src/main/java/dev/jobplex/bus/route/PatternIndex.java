package dev.jobplex.bus.route;

import dev.jobplex.busclient.protocol.Subject;
import dev.jobplex.busclient.protocol.SubjectPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Values filed under patterns, and found by subject at a cost that does not grow with the patterns that fail to match.
 * A value that is added twice under one pattern has to be removed twice. One thread at a time may use it.
 */
public final class PatternIndex<V> {
    private static final int MOST_CACHED = 4096;
    private static final int MOST_CACHED_VALUES = 1 << 20;

    private final Branch<V> root = new Branch<>();
    private Map<Subject, List<V>> cache = new HashMap<>();
    private int cachedValues;

    /** A level of the trie. Most are leaves with one value, so its parts are made on demand. */
    private static final class Branch<V> {
        @Nullable
        Map<String, Branch<V>> children;

        final List<V> values = new ArrayList<>(0);

        @Nullable
        Branch<V> child(String level) {
            return children == null ? null : children.get(level);
        }

        boolean isEmpty() {
            return values.isEmpty() && (children == null || children.isEmpty());
        }
    }

    public void add(SubjectPattern pattern, V value) {
        Branch<V> branch = root;
        for (String level : pattern.levels()) {
            if (branch.children == null) {
                branch.children = new HashMap<>(2);
            }
            branch = branch.children.computeIfAbsent(level, absent -> new Branch<>());
        }
        branch.values.add(value);
        dropCache();
    }

    /** Returns whether it was there. */
    public boolean remove(SubjectPattern pattern, V value) {
        dropCache();
        return remove(root, pattern.levels(), 0, value);
    }

    private boolean remove(Branch<V> branch, List<String> levels, int depth, V value) {
        if (depth == levels.size()) {
            return branch.values.remove(value);
        }
        Branch<V> child = branch.child(levels.get(depth));
        boolean removed = child != null && remove(child, levels, depth + 1, value);
        if (child != null && child.isEmpty() && branch.children != null) {
            branch.children.remove(levels.get(depth));
        }
        return removed;
    }

    private void dropCache() {
        if (!cache.isEmpty()) {
            cache = new HashMap<>();
            cachedValues = 0;
        }
    }

    public boolean isEmpty() {
        return root.isEmpty();
    }

    /** The values of all patterns that match, each once, in a list that never changes. */
    public List<V> match(Subject subject) {
        List<V> found = cache.get(subject);
        if (found == null) {
            found = find(subject.levels());
            if (cache.size() == MOST_CACHED || cachedValues >= MOST_CACHED_VALUES) {
                dropCache();
            }
            cachedValues += found.size();
            cache.put(subject, found);
        }
        return found;
    }

    private List<V> find(List<String> levels) {
        Set<V> found = new LinkedHashSet<>();
        collect(root, levels, 0, found);
        return List.copyOf(found);
    }

    private void collect(@Nullable Branch<V> branch, List<String> levels, int depth, Set<V> found) {
        if (branch == null) {
            return;
        }
        if (depth == levels.size()) {
            found.addAll(branch.values);
            return;
        }
        collect(branch.child(SubjectPattern.ALL_BELOW), levels, levels.size(), found);
        collect(branch.child(SubjectPattern.ONE_LEVEL), levels, depth + 1, found);
        collect(branch.child(levels.get(depth)), levels, depth + 1, found);
    }
}
