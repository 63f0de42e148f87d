package dev.jobplex.bus.exchange;

import dev.jobplex.busclient.BusException;

/** Takes the one answer to a request, on the server's thread. */
interface Answer {
    void give(String text);

    void fail(BusException why);

    /** An outcome that gives this text when it is done. */
    default Outcome after(String text) {
        return Outcome.of(() -> give(text), this::fail);
    }
}
