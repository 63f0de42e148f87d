package dev.jobplex.glm;

import java.util.List;
import java.util.concurrent.Future;
import org.apache.zookeeper.AsyncCallback.MultiCallback;
import org.apache.zookeeper.AsyncCallback.VoidCallback;
import org.apache.zookeeper.Op;

/** One ZooKeeper session. No call blocks, and replies and events come one at a time, in order. */
interface Line {
    long sessionId();

    /** Either reads, or the changes of one transaction. */
    void multi(List<Op> ops, MultiCallback reply);

    void sync(String path, VoidCallback reply);

    /** Has the dialer's listener told of every later change at or below the path. */
    void watch(String path, VoidCallback reply);

    /** Ends the session after the calls already made. Does not wait, as the server may be silent. */
    void hangUp();

    Future<Void> closed();
}
