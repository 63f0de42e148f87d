package dev.jobplex.member.doctor;

import dev.jobplex.member.Home;
import dev.jobplex.member.doctor.Verdict.Check;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.Durable;
import dev.jobplex.store.Storage;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks the file systems that hold the state: their space, and whether syncs and locks can be relied on. */
final class DiskChecks {
    private static final long LITTLE_SPACE = 1L << 30;
    private static final Pattern IN_MEMORY = Pattern.compile("tmpfs|ramfs");
    private static final Pattern REMOTE = Pattern.compile("nfs4?|cifs|smb3|9p|vboxsf|fuse\\..*");

    private DiskChecks() {}

    /** The spool and the data may be mounts or links of their own. */
    static List<Verdict> ofHome(Home home) throws IOException {
        Storage storage = Storage.ofSingleMachine(home.path());
        Map<FileStore, Path> disks = new LinkedHashMap<>();
        for (Path folder : List.of(home.path(), storage.spool(), storage.data())) {
            Path nearest = HomeChecks.nearestTo(folder);
            disks.putIfAbsent(Files.getFileStore(nearest), nearest);
        }
        List<Verdict> verdicts = new ArrayList<>();
        for (Map.Entry<FileStore, Path> disk : disks.entrySet()) {
            verdicts.addAll(of(disk.getValue(), disk.getKey()));
        }
        String type = Files.getFileStore(HomeChecks.nearestTo(storage.spool())).type();
        if (REMOTE.matcher(type).matches()) {
            verdicts.add(Check.DISK.warning(
                    storage.spool() + " is on " + type + ", whose locks may not keep a second member out",
                    "keep the home folder on a local disk; only a cluster's data folder is meant to be shared"));
        }
        try {
            home.isLocked();
        } catch (IOException e) {
            verdicts.add(Check.DISK.error(
                    "no lock can be taken in " + home.path() + ": " + e.getMessage(),
                    "move the home folder to a local disk"));
        }
        return verdicts;
    }

    static List<Verdict> ofSharedData(Path data, Home home) throws IOException {
        if (data.normalize().startsWith(home.site().path().normalize())) {
            return List.of();
        }
        if (!Files.isDirectory(data) || !Files.isWritable(data)) {
            return List.of(Check.DISK.warning(
                    data + ", the setting cluster.data, is not a folder that you can write to",
                    "mount the cluster's shared folder there; only a new cluster's first member may make it"));
        }
        return of(data, Files.getFileStore(data));
    }

    private static List<Verdict> of(Path folder, FileStore disk) throws IOException {
        List<Verdict> verdicts = new ArrayList<>(List.of(space(folder, disk)));
        if (IN_MEMORY.matcher(disk.type()).matches()) {
            verdicts.add(Check.DISK.warning(
                    folder + " is in memory, so a restart of the machine loses every job and data set",
                    "move it to a disk"));
        }
        try {
            Durable.sync(folder);
        } catch (IOException e) {
            verdicts.add(Check.DISK.error(
                    folder + " cannot be synced: " + e.getMessage(), "move it to a file system such as ext4 or XFS"));
        }
        return verdicts;
    }

    private static Verdict space(Path folder, FileStore disk) throws IOException {
        long free = disk.getUsableSpace();
        String message = Verdict.megabytes(free) + " free on " + disk.type() + " at " + folder;
        String fix = "enlarge the disk, or free space with 'jobplex purge' and 'jobplex dataset delete'";
        if (free < DataFolder.RESERVE_BYTES) {
            return Check.DISK.error(message + ", so no step can write", fix);
        }
        return free < LITTLE_SPACE ? Check.DISK.warning("only " + message, fix) : Check.DISK.ok(message);
    }
}
