package dev.jobplex.store;

import java.io.IOException;
import java.io.OutputStream;

/** Takes a backup piece by piece: the moment, each table, the tallies, and then each file. */
interface BackupParts {
    enum Kind {
        /** A {@link Snapshot.Moment} in JSON. */
        MOMENT,
        /** A {@link RowFile}. */
        TABLE,
        /** The {@link Tally} of the table before it, in JSON. */
        TALLY,
        FILE,
        /** A file that the receiver said it has. The part is empty. */
        KNOWN_FILE
    }

    interface Content {
        /** Leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }

    void add(Kind kind, String name, Content content) throws IOException;
}
