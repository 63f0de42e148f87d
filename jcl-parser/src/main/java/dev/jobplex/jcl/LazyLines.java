package dev.jobplex.jcl;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lines that are made when they are first read. Nobody reads the listing of most conversions. */
final class LazyLines extends AbstractList<String> implements RandomAccess {
    private final Supplier<List<String>> maker;
    private volatile @Nullable List<String> made;

    LazyLines(Supplier<List<String>> maker) {
        this.maker = maker;
    }

    @Override
    public String get(int index) {
        return lines().get(index);
    }

    @Override
    public int size() {
        return lines().size();
    }

    private List<String> lines() {
        List<String> lines = made;
        if (lines == null) {
            lines = maker.get();
            made = lines;
        }
        return lines;
    }
}
