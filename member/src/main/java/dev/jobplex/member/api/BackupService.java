package dev.jobplex.member.api;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;

/** Sends a backup to the caller. No request names a folder on the member's machine. */
public interface BackupService {
    /** Leaves out the content of the data files that the caller knows. */
    void send(Set<String> known, OutputStream out) throws IOException;
}
