package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The processes that a test has started. A handle knows its process's start time, so a reused id is never killed. */
final class Processes implements AutoCloseable {
    private final Set<ProcessHandle> started = ConcurrentHashMap.newKeySet();
    private final Thread onInterrupt = new Thread(this::killAll);

    Processes() {
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    void own(ProcessHandle process) {
        started.add(process);
    }

    /** A zombie counts as ended, since a container's first process may never reap it. */
    static boolean runs(ProcessHandle process) {
        try {
            Path folder = Path.of("/proc", Long.toString(process.pid()));
            String status = Files.readString(folder.resolve("status"));
            // The first thread can be a zombie while others still hold the process's files.
            return process.isAlive() && !(status.contains("State:\tZ") && status.contains("Threads:\t1\n"));
        } catch (IOException gone) {
            return false;
        }
    }

    /** Finds daemons, which are nobody's children, by their current folder. */
    static List<ProcessHandle> workingIn(Path folder) {
        return ProcessHandle.allProcesses()
                .filter(process -> worksIn(process, folder))
                .filter(Processes::runs)
                .toList();
    }

    private static boolean worksIn(ProcessHandle process, Path folder) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                    .startsWith(folder);
        } catch (IOException goneOrForeign) {
            return false;
        }
    }

    static void awaitEnd(ProcessHandle process) {
        Patience.await("the end of process " + process.pid()).until(() -> !runs(process));
    }

    private void killAll() {
        for (ProcessHandle process : Set.copyOf(started)) {
            if (process.isAlive()) {
                process.descendants().forEach(this::own);
            }
        }
        started.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        killAll();
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        started.forEach(Processes::awaitEnd);
    }
}
