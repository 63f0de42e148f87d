package dev.jobplex.store;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's rows, one at a time and in no particular order. */
interface Rows extends Closeable {
    List<String> columns();

    /** Each value is null, a Long, a Boolean, a String or a byte array. Null after the last row. */
    @Nullable
    List<@Nullable Object> next() throws IOException;
}
