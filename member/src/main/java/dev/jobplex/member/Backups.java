package dev.jobplex.member;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.BackupService;
import dev.jobplex.store.BackupSource;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.Storage;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import dev.jobplex.store.TransferException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;

/** Reads a backup while jobs run. Files that they release meanwhile stay until it has been sent. */
record Backups(Storage storage, Store store, DataFolder data) implements BackupService {
    @Override
    public void send(Set<String> known, OutputStream out) throws IOException {
        DataFolder.Hold hold = data.holdCollection();
        try (hold) {
            new BackupSource(storage, store).send(known, out);
        } catch (TransferException e) {
            throw new ApiException(ApiException.Kind.CONFLICT, String.valueOf(e.getMessage()), e);
        } catch (StoreException e) {
            throw new ApiException(ApiException.Kind.UNAVAILABLE, String.valueOf(e.getMessage()), e);
        }
    }
}
