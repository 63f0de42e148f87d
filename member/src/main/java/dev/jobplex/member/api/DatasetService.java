package dev.jobplex.member.api;

import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.transfer.ImportOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Data sets, from outside any job. A change is made whole or not at all. Callers are shown the message of an
 * {@link ApiException}, a {@link CatalogException} or a {@link dev.jobplex.records.RecordException}.
 */
public interface DatasetService {
    /** The files of a folder, which can be read once and in order. */
    interface Folder {
        /** Reads the next file through {@code member}; false once the whole upload has arrived. */
        boolean next(MemberSink member) throws IOException, CatalogException;
    }

    /** Stores one file of a folder. The name is valid and has not come before. */
    interface MemberSink {
        void store(String memberName, InputStream content) throws IOException, CatalogException;
    }

    /**
     * Those that the caller may read, in the order of their names.
     *
     * @param pattern in upper case, as in ISPF 3.4; null for all
     * @param after the last name of the page before
     */
    List<DatasetInfo> list(@Nullable String pattern, @Nullable String after, int limit)
            throws IOException, CatalogException;

    /** The entry that a name stands for: for a member its library, for a relative generation that data set. */
    DatasetInfo describe(DatasetName name) throws IOException, CatalogException;

    List<DatasetInfo.Member> members(DatasetName library) throws IOException, CatalogException;

    /** Creates or replaces a sequential data set, a member (and if need be its library) or a generation. */
    DatasetInfo importFile(DatasetName name, ImportOptions options, InputStream content)
            throws IOException, CatalogException;

    /** Creates a library, or replaces one with all its members. */
    DatasetInfo importLibrary(DatasetName name, ImportOptions options, Folder folder)
            throws IOException, CatalogException;

    /** The records of a sequential data set, a member or a generation. */
    RecordReader open(DatasetName name) throws IOException, CatalogException;

    void delete(DatasetName name) throws IOException, CatalogException;

    DatasetEditor editor();
}
