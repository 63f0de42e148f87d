package dev.jobplex.programs;

import dev.jobplex.catalog.DatasetName;
import dev.jobplex.plan.Footprint.Access;
import dev.jobplex.records.Layout;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A step that has not run, to which its program tells what it may do. Telling too much only costs time, and telling too
 * little lets jobs overlap that must not. A DD counts as read unless the program says otherwise, and DDs that the step
 * lacks may be named.
 */
public interface Preview {
    /** Something that the program goes by cannot be told before the run. The message starts with its name. */
    final class Unknown extends IOException {
        private static final long serialVersionUID = 1L;

        public Unknown(String message) {
            super(message);
        }
    }

    /** The records of a DD, as text. */
    record Text(List<String> lines, Layout layout) {}

    String owner();

    String parm() throws IOException;

    /** The exported JCL symbols. */
    Map<String, String> symbols();

    boolean hasDd(String name);

    /** Empty for an absent DD, and {@link Unknown} for one that may change first, even by what this step has told. */
    Text text(String dd) throws IOException;

    /** It opens no DD at all. */
    void opensNothing();

    /** It may open the DD for output. */
    void writes(String dd);

    /** It may change what the DD holds, and keep some of it. */
    void updates(String dd);

    /** It may store any member in the DD's library, whichever the DD names. */
    void writesMembers(String dd);

    void updatesAnyDd();

    /** It reaches a data set by its name, under a lock that it does not wait for. */
    void reaches(DatasetName name, Access access, boolean needed, String via);

    /** It reaches whatever matches a {@link dev.jobplex.catalog.NamePattern}. */
    void reachesAll(String pattern, Access access, String via);

    /** It reaches a file of the host by its absolute path. */
    void reachesFile(String path, Access access, String via);

    /** It does what {@code branch} tells only if a test of its own says so. */
    void conditionally(Runnable branch);

    /** It gives a cluster, which may be named by another of its parts, a further name. */
    void addsPart(String part, String cluster);

    /** If {@code from} is a name of a cluster, {@code to} becomes one. */
    void renames(String from, String to);

    /**
     * It may run another program, with a PARM and control statements that cannot be told.
     *
     * @param library searched before the step's own
     * @return false if there is no such program
     */
    boolean calls(String program, @Nullable String library);

    /** It may do anything; {@code why} follows the program's name in a sentence. */
    void barrier(String why);
}
