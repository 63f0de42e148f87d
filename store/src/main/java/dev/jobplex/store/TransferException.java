package dev.jobplex.store;

import java.io.IOException;
import java.nio.file.Path;

/** Why a backup, a restore or a migration does not go on. The message is for the user. */
public final class TransferException extends IOException {
    private static final long serialVersionUID = 1L;

    private final boolean unusableBackup;

    private TransferException(String message, boolean unusableBackup) {
        super(message);
        this.unusableBackup = unusableBackup;
    }

    static TransferException refused(String message) {
        return new TransferException(message, false);
    }

    static TransferException unusable(String message) {
        return new TransferException(message, true);
    }

    static TransferException damaged(Path backup, String what) {
        return unusable("the backup in " + backup + " is damaged: " + what);
    }

    /** Whether the fault is the backup folder's, and not the site's. */
    public boolean isUnusableBackup() {
        return unusableBackup;
    }
}
