package dev.jobplex.programs.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;

/** Reads /proc, through java.io because an interrupt would close a channel in the middle of a clean-up. */
final class Proc {
    /** USER_HZ is 100 on every architecture that Java runs on. */
    private static final long NANOS_PER_TICK = 10_000_000;

    private static final int BLOCK = 2048;

    /** The first is missing from some kernels, and the second may be a container's stale imitation. */
    private static final String LAST_PID =
            new File("/proc/sys/kernel/ns_last_pid").canRead() ? "sys/kernel/ns_last_pid" : "loadavg";

    private Proc() {}

    /**
     * One look at a process.
     *
     * @param started in ticks since boot; with the pid it identifies the process
     * @param cpuNanos its own time and that of the children it has waited for
     * @param thread whether the pid is that of a further thread, which /proc knows but does not list
     */
    record Status(
            int pid, int parent, int session, long started, long cpuNanos, boolean running, int nice, boolean thread) {
        static Status parse(int pid, String stat) {
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 37);
            long ticks = 0;
            for (int i = 11; i <= 14; i++) {
                ticks += Long.parseLong(fields[i]);
            }
            // A process whose first thread has ended shows as a zombie while its other threads work on.
            boolean running = !"ZX".contains(fields[0]) || Integer.parseInt(fields[17]) > 1;
            return new Status(
                    pid,
                    Integer.parseInt(fields[1]),
                    Integer.parseInt(fields[3]),
                    Long.parseLong(fields[19]),
                    ticks * NANOS_PER_TICK,
                    running,
                    Integer.parseInt(fields[16]),
                    fields[35].equals("-1"));
        }

        /** As it was when it had finished its work. */
        Status finished(long reportedNanos) {
            return new Status(pid, parent, session, started, Math.max(reportedNanos, cpuNanos), false, nice, thread);
        }

        boolean isSameProcess(Status other) {
            return pid == other.pid && started == other.started;
        }

        /** Sends SIGKILL, unless the pid has passed to another process. The handle checks that once more. */
        void kill() {
            ProcessHandle.of(pid)
                    .filter(handle -> status(pid).filter(this::isSameProcess).isPresent())
                    .ifPresent(ProcessHandle::destroyForcibly);
        }
    }

    static int[] pids() {
        String[] names = new File("/proc").list();
        return names == null
                ? new int[0]
                : Arrays.stream(names)
                        .filter(name -> Character.isDigit(name.charAt(0)))
                        .mapToInt(Integer::parseInt)
                        .toArray();
    }

    static Optional<Status> status(long pid) {
        String stat = read(pid + "/stat");
        return stat.isEmpty() ? Optional.empty() : Optional.of(Status.parse((int) pid, stat));
    }

    /** The limits of a process and the priority of its session, as text that is good only for comparing. */
    static String allowances(int pid) {
        return read(pid + "/limits") + read(pid + "/autogroup");
    }

    /** Cheaper than a look at the status, if most are gone. */
    static boolean exists(int pid) {
        return new File("/proc/" + pid).exists();
    }

    static Optional<Status> self() {
        return status(ProcessHandle.current().pid());
    }

    /** The pid that the kernel gave out last, or 0 if it does not tell. */
    static int lastPid() {
        String load = read(LAST_PID).strip();
        return load.isEmpty() ? 0 : Integer.parseInt(load.substring(load.lastIndexOf(' ') + 1));
    }

    /** A file under /proc; empty if its process has gone or is another user's. */
    static String read(String file) {
        try (InputStream in = new FileInputStream("/proc/" + file)) {
            StringBuilder text = new StringBuilder();
            byte[] block = new byte[BLOCK];
            for (int count = in.read(block); count > 0; count = in.read(block)) {
                text.append(new String(block, 0, count, ISO_8859_1));
            }
            return text.toString();
        } catch (IOException e) {
            return "";
        }
    }
}
