package dev.jobplex.glm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.zookeeper.AddWatchMode;
import org.apache.zookeeper.AsyncCallback.MultiCallback;
import org.apache.zookeeper.AsyncCallback.VoidCallback;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.MultiOperationRecord;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooDefs.OpCode;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;
import org.apache.zookeeper.server.DataTree.ProcessTxnResult;
import org.apache.zookeeper.server.PrepRequestProcessor;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.RequestProcessor;
import org.apache.zookeeper.server.RequestProcessor.RequestProcessorException;
import org.apache.zookeeper.server.RequestRecord;
import org.apache.zookeeper.server.ZKDatabase;

/**
 * A ZooKeeper server for one lock manager, which runs each call on the caller's thread. It has no socket and no thread,
 * since hand-overs cost several times what a transaction does. The manager's lock guards all of it.
 */
final class InProcessZooKeeper implements Dialer {
    private final Listener listener;
    private final MemoryOnlyServer server = new MemoryOnlyServer(acl());
    private final ZKDatabase database = server.getZKDatabase();
    private final Transactions transactions = new Transactions(server);
    private final Queue<Runnable> pending = new ArrayDeque<>();

    InProcessZooKeeper(Listener listener) {
        this.listener = listener;
    }

    @Override
    public void dial() {
        Line line = new Session(server.openEndlessSession());
        pending.add(() -> listener.answered(line));
    }

    @Override
    public void stop() {
        // Dialling never has to wait.
    }

    @Override
    public void deliverPending() {
        for (Runnable next = pending.poll(); next != null; next = pending.poll()) {
            next.run();
        }
    }

    /** Nobody else can reach the server. */
    @Override
    public List<ACL> acl() {
        return ZooDefs.Ids.OPEN_ACL_UNSAFE;
    }

    @Override
    public String toString() {
        return "this process";
    }

    private OpResult read(Op op) {
        try {
            Stat stat = new Stat();
            return op.getType() == OpCode.getChildren
                    ? new OpResult.GetChildrenResult(database.getChildren(op.getPath(), stat, null))
                    : new OpResult.GetDataResult(database.getData(op.getPath(), stat, null), stat);
        } catch (KeeperException.NoNodeException e) {
            return new OpResult.ErrorResult(e.code().intValue());
        }
    }

    private static int firstError(List<OpResult> results) {
        for (OpResult result : results) {
            if (result instanceof OpResult.ErrorResult error && error.getErr() != Code.OK.intValue()) {
                return error.getErr();
            }
        }
        return Code.OK.intValue();
    }

    /** The server's own checking of a transaction, less its thread. */
    private static final class Transactions extends PrepRequestProcessor {
        private final MemoryOnlyServer server;

        Transactions(MemoryOnlyServer server) {
            super(server, new RequestProcessor() {
                @Override
                public void processRequest(Request checked) {
                    // The caller applies it, and so gets the results.
                }

                @Override
                public void shutdown() {
                    // Nothing was started.
                }
            });
            this.server = server;
        }

        List<OpResult> run(long session, List<Op> ops) {
            RequestRecord record = RequestRecord.fromRecord(new MultiOperationRecord(ops));
            Request request = new Request(null, session, 0, OpCode.multi, record, List.of());
            try {
                pRequest(request);
            } catch (RequestProcessorException e) {
                throw new IllegalStateException(e);
            }
            List<OpResult> results = new ArrayList<>(ops.size());
            for (ProcessTxnResult result : server.processTxn(request).multiResult) {
                results.add(
                        switch (result.type) {
                            case OpCode.check -> new OpResult.CheckResult();
                            case OpCode.create -> new OpResult.CreateResult(result.path);
                            case OpCode.delete -> new OpResult.DeleteResult();
                            case OpCode.setData -> new OpResult.SetDataResult(result.stat);
                            case OpCode.error -> new OpResult.ErrorResult(result.err);
                            default -> throw new IllegalStateException("a result of type " + result.type);
                        });
            }
            return results;
        }
    }

    private final class Session implements Line, Watcher {
        private final long id;

        Session(long id) {
            this.id = id;
        }

        @Override
        public long sessionId() {
            return id;
        }

        @Override
        public void multi(List<Op> ops, MultiCallback reply) {
            List<OpResult> results = ops.get(0).getKind() == Op.OpKind.READ
                    ? ops.stream().map(InProcessZooKeeper.this::read).toList()
                    : transactions.run(id, ops);
            pending.add(() -> reply.processResult(firstError(results), null, null, results));
        }

        @Override
        public void sync(String path, VoidCallback reply) {
            pending.add(() -> reply.processResult(Code.OK.intValue(), path, null));
        }

        @Override
        public void watch(String path, VoidCallback reply) {
            database.addWatch(path, this, AddWatchMode.PERSISTENT_RECURSIVE.getMode());
            sync(path, reply);
        }

        @Override
        public void process(WatchedEvent event) {
            pending.add(() -> listener.event(this, event));
        }

        @Override
        public void hangUp() {
            // The server goes with its lock manager.
        }

        @Override
        public Future<Void> closed() {
            return CompletableFuture.completedFuture(null);
        }
    }
}
