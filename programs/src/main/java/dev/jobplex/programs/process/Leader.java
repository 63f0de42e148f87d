package dev.jobplex.programs.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** The shell that leads a session while one {@link Launch} runs in it. Only {@link #kill} is for other threads. */
interface Leader {
    ProcessTree tree();

    /** Standard input of a process that holds a conversation. */
    OutputStream input();

    InputStream output();

    /** Not to be used if the streams are merged. */
    InputStream error();

    /** Lets the shell start the program. */
    void begin();

    /** Whether the program, or the shell, has ended. */
    boolean awaitEnd(long millis) throws InterruptedException;

    /** Once it has ended. */
    Report report() throws IOException;

    /** Only the shell: the rest is found by {@link #end}. */
    void kill();

    /** Kills what is left of the launch, and returns the pids of the processes that cannot be killed. */
    List<Integer> end();
}
