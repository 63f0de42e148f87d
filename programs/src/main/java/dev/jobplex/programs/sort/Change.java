package dev.jobplex.programs.sort;

import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that is done to a record: PARSE, BUILD, OVERLAY, FINDREP or the PUSH of a group. */
interface Change {
    /**
     * Where a change works.
     *
     * @param input the layout of the longest record that can reach it
     * @param output the layout of the statement's results
     * @param fill for the fields that a short record lacks, or null if that is an error
     * @param lenient whether fields beyond a fixed record are filled too
     */
    record Setting(
            String statement,
            Layout input,
            Layout output,
            @Nullable Byte fill,
            boolean lenient,
            Encoding encoding) {
        /** The bytes in front of the data of an input record. */
        int prefix() {
            return Row.prefixOf(input);
        }
    }

    /** The longest record that it makes of one of that length. */
    int lengthAfter(int length, RecordFormat recfm);

    /** Whether its result depends on earlier records. */
    default boolean keepsState() {
        return false;
    }

    /** The result serves one thread. */
    Consumer<Workbench> bind(Setting setting);

    /** The length of a record that holds all the fields. */
    static int reachOf(Stream<Span> spans) {
        return spans.mapToInt(Span::end).max().orElse(0);
    }
}
