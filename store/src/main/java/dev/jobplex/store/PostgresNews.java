package dev.jobplex.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hints between members, by LISTEN and NOTIFY. The first after a quiet spell goes out at once, and later ones are merged,
 * by the sender and again by the receiver. They stay out of transactions, whose commits NOTIFY would serialize.
 */
final class PostgresNews implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresNews.class);
    private static final long MILLIS_BETWEEN_HINTS = 25;
    private static final long MILLIS_BETWEEN_CONNECTS = 200;

    private final PostgresConnector connector;
    private final Store store;
    private final String signature = Fence.newId();
    private final Set<News> unsent = EnumSet.noneOf(News.class);
    private @Nullable Thread sender;
    private @Nullable Thread receiver;
    private volatile Consumer<News> listener = news -> {};
    private volatile @Nullable Connection listening;
    private volatile boolean closed;

    PostgresNews(PostgresConnector connector, Store store) {
        this.connector = connector;
        this.store = store;
    }

    synchronized void announce(News news) {
        if (sender == null) {
            sender = start(this::sendUntilClosed, "news-sender");
        }
        if (unsent.add(news)) {
            LockSupport.unpark(sender);
        }
    }

    synchronized void listen(Consumer<News> replacement) {
        listener = replacement;
        if (receiver == null) {
            receiver = start(this::receiveUntilClosed, "news-receiver");
        }
    }

    private static Thread start(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private void sendUntilClosed() {
        while (!closed) {
            String words = takeUnsent();
            if (words.isEmpty()) {
                LockSupport.park();
                continue;
            }
            try {
                store.read(sql -> sql.one("SELECT pg_notify('jobplex', ?)", row -> true, signature + " " + words));
            } catch (StoreException e) {
                LOG.debug("A hint to the other members is lost: {}", e.getMessage());
            }
            pause(MILLIS_BETWEEN_HINTS);
        }
    }

    private synchronized String takeUnsent() {
        String words = unsent.stream().map(News::name).collect(Collectors.joining(" "));
        unsent.clear();
        return words;
    }

    private void receiveUntilClosed() {
        while (!closed) {
            try (Connection connection = connector.connect()) {
                listening = connection;
                new Sql(connection).update("LISTEN jobplex");
                // Anything may have been announced while nobody listened.
                deliver(EnumSet.allOf(News.class));
                receive(connection);
            } catch (SQLException | StoreException e) {
                LOG.debug("Hints from the other members are not arriving: {}", e.getMessage());
                pause(MILLIS_BETWEEN_CONNECTS);
            }
        }
    }

    private void receive(Connection connection) throws SQLException {
        while (!closed) {
            PGNotification[] arrived = connection
                    .unwrap(PGConnection.class)
                    .getNotifications(connector.timeouts().idleTransaction());
            if (arrived.length == 0) {
                // Silence is also what a vanished server sounds like.
                new Sql(connection).one("SELECT 1", row -> true);
            }
            deliver(fromOthers(arrived));
        }
    }

    private Set<News> fromOthers(PGNotification[] notifications) {
        Set<News> heard = EnumSet.noneOf(News.class);
        for (PGNotification notification : notifications) {
            List<String> words = List.of(notification.getParameter().split(" ", -1));
            for (News news : News.values()) {
                if (words.contains(news.name()) && !words.contains(signature)) {
                    heard.add(news);
                }
            }
        }
        return heard;
    }

    private void deliver(Set<News> heard) {
        for (News news : heard) {
            try {
                listener.accept(news);
            } catch (RuntimeException e) {
                LOG.warn("The hint {} could not be acted on", news, e);
            }
        }
        if (!heard.isEmpty()) {
            pause(MILLIS_BETWEEN_HINTS);
        }
    }

    private void pause(long millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        for (long left = end - System.nanoTime(); left > 0 && !closed; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        LockSupport.unpark(sender);
        Connection connection = listening;
        if (connection != null) {
            try {
                connection.abort(Runnable::run);
            } catch (SQLException e) {
                LOG.debug("The listening connection did not close cleanly", e);
            }
        }
    }
}
