package dev.jobplex.bus.wire;

import dev.jobplex.bus.LinkSpec;
import dev.jobplex.bus.ServerOptions;
import dev.jobplex.bus.exchange.Texts;
import dev.jobplex.busclient.BusException;
import dev.jobplex.busclient.protocol.Handshake;
import dev.jobplex.busclient.protocol.Hello;
import dev.jobplex.busclient.protocol.Welcome;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The server's part in the handshake with one caller. */
final class Answer implements Line.Opening {
    private final Plant plant;
    private final Reception reception;
    private final Line line;
    private final Handshake.Answering handshake;
    private boolean greeted;

    Answer(Plant plant, Reception reception, Line line) {
        this.plant = plant;
        this.reception = reception;
        this.line = line;
        ServerOptions.Access access = plant.options().access();
        handshake = new Handshake.Answering(access.group(), access.secret());
    }

    @Override
    public void frame(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer frame = ByteBuffer.wrap(bytes, offset, length);
        try {
            if (greeted) {
                welcome(verify(frame));
            } else {
                greeted = true;
                challenge(handshake.challenge(frame));
            }
        } catch (BusException refusal) {
            line.refuse(refusal.reason(), String.valueOf(refusal.getMessage()));
        }
    }

    /** The wait comes before the proof. After it, a guesser would learn enough from the lack of a prompt welcome. */
    private void challenge(byte[] challenge) {
        Duration wait = isByTcp() ? reception.penalties().delayFor(line.peer().host()) : Duration.ZERO;
        if (wait.isZero()) {
            line.send(challenge);
        } else {
            plant.loop()
                    .schedule(() -> line.send(challenge), wait.toNanos(), TimeUnit.NANOSECONDS)
                    .addListener(sent -> {});
        }
    }

    private Hello verify(ByteBuffer proof) throws BusException, ProtocolException {
        try {
            return handshake.verify(proof);
        } catch (BusException wrong) {
            if (isByTcp()) {
                reception.penalties().noteFailure(line.peer().host());
            }
            throw wrong;
        }
    }

    private void welcome(Hello hello) throws BusException {
        if (hello instanceof Hello.Link link && link.cost() > LinkSpec.HIGHEST_COST) {
            throw new BusException(BusException.Reason.REFUSED, "a link costs at most " + LinkSpec.HIGHEST_COST);
        }
        reception.admit(line, hello);
        ServerOptions options = plant.options();
        line.send(handshake.welcome(new Welcome(
                options.name(), plant.incarnation(), options.limits().silence())));
        if (hello instanceof Hello.Link link) {
            // After the welcome, so that the caller too has proof of whom it has reached.
            plant.requireOther(link.server(), link.incarnation());
            line.establish(Line.Use.LINK, hello.silence(), why -> {});
            line.deliverTo(plant.switchboard().link(line, link.server(), link.incarnation(), link.cost()));
        } else if (hello instanceof Hello.Client client) {
            line.establish(Line.Use.CLIENT, hello.silence(), why -> {});
            line.deliverTo(plant.switchboard().client(line, client));
        }
    }

    private boolean isByTcp() {
        return line.peer().way() == Peer.Way.TCP;
    }

    /** A caller that goes without a word only wanted to know whether the port is open. */
    @Override
    public void closed(String why) {
        boolean mereProbe = !greeted && why.equals(Line.HUNG_UP);
        if (!mereProbe && !why.equals(Texts.STOPPING)) {
            reception.noteFailure(line.peer(), why);
        }
    }
}
