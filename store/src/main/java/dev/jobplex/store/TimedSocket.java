package dev.jobplex.store;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.net.SocketFactory;

/**
 * A socket whose timeout also holds for writing. Without it, a statement too large for the send buffer would wait for a
 * vanished server for many minutes, and for a frozen one for ever.
 */
final class TimedSocket extends Socket {
    /** The driver makes this by name, and asks only for unconnected sockets. */
    public static final class Factory extends SocketFactory {
        @Override
        public Socket createSocket() {
            return new TimedSocket();
        }

        @Override
        public Socket createSocket(String host, int port) throws IOException {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) throws IOException {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
            throw onlyUnconnected();
        }

        private static SocketException onlyUnconnected() {
            return new SocketException("only unconnected sockets are made here");
        }
    }

    private static final int BYTES_AT_ONCE = 1 << 16;
    private static final long NANOS_BETWEEN_LOOKS = TimeUnit.MILLISECONDS.toNanos(500);

    /** The sockets that are being written to, and by when. */
    private static final Map<TimedSocket, Long> DEADLINES = new ConcurrentHashMap<>();

    static {
        Thread watch = new Thread(TimedSocket::closeOverdue, "spool-write-timeouts");
        watch.setDaemon(true);
        watch.start();
    }

    private volatile boolean overdue;

    private static void closeOverdue() {
        while (true) {
            LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
            DEADLINES.forEach((socket, deadline) -> {
                if (System.nanoTime() - deadline > 0) {
                    socket.giveUp();
                }
            });
        }
    }

    private void giveUp() {
        overdue = true;
        try {
            close();
        } catch (IOException e) {
            DEADLINES.remove(this);
        }
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return new FilterOutputStream(super.getOutputStream()) {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int done = 0; done < length; done += BYTES_AT_ONCE) {
                    writeInTime(out, bytes, offset + done, Math.min(BYTES_AT_ONCE, length - done));
                }
            }
        };
    }

    private void writeInTime(OutputStream out, byte[] bytes, int offset, int length) throws IOException {
        int millis = getSoTimeout();
        if (millis > 0) {
            DEADLINES.put(this, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis));
        }
        try {
            out.write(bytes, offset, length);
        } catch (SocketException e) {
            throw overdue ? new SocketTimeoutException("Write timed out") : e;
        } finally {
            DEADLINES.remove(this);
        }
    }
}
