package dev.jobplex.member;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A process, told apart from any later one that gets its pid.
 *
 * @param birth when it started, in a form that is only compared
 */
public record ProcessIdentity(long pid, String birth) {
    static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");
    private static final int THREADS_FIELD = 17;
    private static final int START_TICKS_FIELD = 19;

    static ProcessIdentity current() throws IOException {
        return of(ProcessHandle.current().pid())
                .orElseThrow(() -> new IOException("cannot tell when this process started"));
    }

    /** Empty if no such process lives. */
    public static Optional<ProcessIdentity> of(long pid) {
        return birthOf(pid).map(birth -> new ProcessIdentity(pid, birth));
    }

    /** Empty once it has ended, so that no signal goes to another. */
    public Optional<ProcessHandle> handle() {
        return ProcessHandle.of(pid).filter(ignored -> isAlive());
    }

    /** Whether SIGSTOP holds it. Without /proc that cannot be seen. */
    public boolean isFrozen() {
        try {
            return status(pid)[0].equals("T") && isAlive();
        } catch (IOException gone) {
            return false;
        }
    }

    /** The fields of /proc/PID/stat that follow the name. */
    private static String[] status(long pid) throws IOException {
        String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
        return stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    }

    public boolean isAlive() {
        return birthOf(pid).filter(birth::equals).isPresent();
    }

    /** Prefers /proc: ProcessHandle takes a zombie for alive, and its start time moves when the clock is set. */
    private static Optional<String> birthOf(long pid) {
        if (!Files.isReadable(BOOT_ID)) {
            return ProcessHandle.of(pid).flatMap(p -> p.info().startInstant()).map(Object::toString);
        }
        try {
            String[] afterName = status(pid);
            // The first thread can be a zombie while others still hold the process's ports and locks.
            boolean dead =
                    afterName[0].equals("X") || (afterName[0].equals("Z") && afterName[THREADS_FIELD].equals("1"));
            return dead
                    ? Optional.empty()
                    : Optional.of(Files.readAllLines(BOOT_ID).get(0) + "/" + afterName[START_TICKS_FIELD]);
        } catch (IOException gone) {
            return Optional.empty();
        }
    }
}
