package dev.jobplex.bus.exchange;

import dev.jobplex.busclient.BusException;
import java.util.function.Consumer;

/** Is told once, on the server's thread, how a piece of work has ended. That may be before the call returns. */
public interface Outcome {
    void done();

    void failed(BusException why);

    static Outcome of(Runnable onDone, Consumer<BusException> onFailure) {
        return new Outcome() {
            @Override
            public void done() {
                onDone.run();
            }

            @Override
            public void failed(BusException why) {
                onFailure.accept(why);
            }
        };
    }
}
