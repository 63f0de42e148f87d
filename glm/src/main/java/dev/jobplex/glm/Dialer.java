package dev.jobplex.glm;

import java.util.List;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.data.ACL;

/** Opens sessions with ZooKeeper. Its {@code toString} says where that is, for messages. */
interface Dialer {
    /** Called in order with the line's replies, and on no lock of the dialer. */
    interface Listener {
        void answered(Line line);

        void event(Line line, WatchedEvent event);
    }

    /** Tries until a session is open. */
    void dial();

    /** Dials no more. A line that has answered stays open. */
    void stop();

    /** Passes on the replies and events that have no thread of their own to do so. */
    void deliverPending();

    /** What every node must be given. */
    List<ACL> acl();
}
