package dev.jobplex.clustertests.faults.agent;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Springs the armed traps, inside a member. */
public final class Traps {
    /** The exit code of a member that a trap has halted. */
    public static final int HALTED = 77;

    private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(2);

    /** The trap that would lose the reply to this thread's open transaction. */
    private static final ThreadLocal<@Nullable Trap> WRITING = new ThreadLocal<>();

    /** Set from a step's commit until the DEQ, which a job that never ran goes through as well. */
    private static final ThreadLocal<Boolean> COMMITTED = ThreadLocal.withInitial(() -> false);

    private static Path folder = Path.of("");

    private Traps() {}

    static void keepIn(Path traps) {
        folder = traps;
    }

    /** Returns true if the product's method is to be skipped. */
    public static boolean reach(String point, Object self, Object[] arguments) throws SQLException {
        try {
            return reach(Point.valueOf(point), self, arguments);
        } catch (ReflectiveOperationException | IOException e) {
            FaultAgent.giveUp(e);
            return false;
        }
    }

    private static boolean reach(Point point, Object self, Object[] arguments)
            throws SQLException, ReflectiveOperationException, IOException {
        switch (point) {
            case BEFORE_ENQ -> pauseRacer(self);
            case BEFORE_SYNC -> halt(Trap.HALT_BEFORE_SYNC);
            case AFTER_SYNC -> {
                halt(Trap.HALT_AFTER_SYNC);
                freeze(Trap.FREEZE_BEFORE_COMMIT);
            }
            case IN_COMMIT -> {
                WRITING.set(Trap.LOSE_STEP_REPLY);
                halt(Trap.HALT_IN_COMMIT);
                freeze(Trap.FREEZE_IN_COMMIT);
            }
            case DATABASE_COMMITTED -> loseReply((Connection) self);
            case AFTER_COMMIT -> {
                COMMITTED.set(true);
                halt(Trap.HALT_AFTER_COMMIT);
            }
            case BEFORE_DEQ -> {
                if (COMMITTED.get()) {
                    halt(Trap.HALT_BEFORE_DEQ);
                }
                COMMITTED.set(false);
            }
            case ATTEMPT_CHECK -> {
                return sabotaged(Trap.SKIP_ATTEMPT_CHECK);
            }
            case INCARNATION_CHECK -> {
                WRITING.set(Trap.LOSE_OTHER_REPLY);
                return sabotaged(Trap.SKIP_ATTEMPT_CHECK);
            }
            case RECONNECT -> {
                return sabotaged(Trap.SKIP_RELOAD) && goOnFromStaleMirror(self, arguments[0]);
            }
        }
        return false;
    }

    private static boolean springs(Trap trap) {
        return trap.armed(folder).renameTo(trap.sprung(folder));
    }

    private static boolean sabotaged(Trap trap) throws IOException {
        boolean armed = trap.armed(folder).exists();
        if (armed && !trap.sprung(folder).exists()) {
            trap.sprung(folder).createNewFile();
        }
        return armed;
    }

    private static void halt(Trap trap) {
        if (springs(trap)) {
            Runtime.getRuntime().halt(HALTED);
        }
    }

    /** Stops the whole process, and returns when the test has thawed it. */
    private static void freeze(Trap trap) throws IOException {
        if (springs(trap)) {
            new ProcessBuilder(
                            "sh", "-c", "kill -STOP " + ProcessHandle.current().pid())
                    .start()
                    .onExit()
                    .join();
        }
    }

    private static void loseReply(Connection connection) throws SQLException {
        Trap trap = WRITING.get();
        WRITING.remove();
        if (trap != null && springs(trap)) {
            connection.abort(Runnable::run);
            throw new SQLException("The fault agent has lost the reply to a commit", "08006");
        }
    }

    private static void pauseRacer(Object jobLocks) throws ReflectiveOperationException {
        if (field(jobLocks, "owner").get(jobLocks).toString().contains(Trap.RACER) && springs(Trap.PAUSE_BEFORE_ENQ)) {
            Path sprung = Trap.PAUSE_BEFORE_ENQ.sprung(folder).toPath();
            long began = System.nanoTime();
            while (Files.exists(sprung) && System.nanoTime() - began < LONGEST_PAUSE) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
            }
        }
    }

    /** Does all that a connection does, but takes the nodes that the mirror has for freshly read. */
    private static boolean goOnFromStaleMirror(Object mirror, Object session) throws ReflectiveOperationException {
        call(mirror, "disconnected");
        field(mirror, "session").set(mirror, session);
        field(mirror, "leftToLoad").setInt(mirror, 1);
        call(mirror, "countLoaded");
        return true;
    }

    private static Field field(Object target, String name) throws NoSuchFieldException {
        Field field = target.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static void call(Object target, String name) throws ReflectiveOperationException {
        Method method = target.getClass().getDeclaredMethod(name);
        method.setAccessible(true);
        method.invoke(target);
    }
}
