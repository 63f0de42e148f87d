package dev.jobplex.clustertests;

import dev.jobplex.glm.Claim;
import dev.jobplex.glm.Lifetime;
import dev.jobplex.glm.LockManager;
import dev.jobplex.glm.Owner;
import dev.jobplex.glm.Resource;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.locks.InterProcessLock;
import org.apache.curator.framework.recipes.locks.InterProcessMultiLock;
import org.apache.curator.framework.recipes.locks.InterProcessReadWriteLock;

/** One client's way to take a set of names exclusively. */
interface Locker {
    void acquire() throws IOException;

    /** Gives false, and holds nothing, if a name is taken. */
    boolean tryAcquire() throws IOException;

    void release() throws IOException;

    /** Each request is a new job's. */
    final class Enq implements Locker {
        private static final String LABEL = "datasets";

        private final LockManager manager;
        private final String jobName;
        private final List<Claim> claims;
        private int job;

        Enq(LockManager manager, String jobName, List<String> names) {
            this.manager = manager;
            this.jobName = jobName;
            claims = names.stream().map(Resource::dataset).map(Claim::exclusive).toList();
        }

        @Override
        public void acquire() {
            job++;
            manager.enq(owner(), LABEL, claims).granted().join();
        }

        @Override
        public boolean tryAcquire() {
            job++;
            return manager.tryEnq(owner(), LABEL, claims, Lifetime.JOB).granted();
        }

        @Override
        public void release() {
            manager.deq(owner(), LABEL);
        }

        private Owner owner() {
            return new Owner(jobName + job, jobName, 1);
        }
    }

    /** Curator's multi-lock of write locks, built once. */
    final class MultiLock implements Locker {
        private final InterProcessLock lock;

        MultiLock(CuratorFramework client, List<String> names) {
            lock = new InterProcessMultiLock(names.stream()
                    .<InterProcessLock>map(
                            name -> new InterProcessReadWriteLock(client, "/curator/" + name).writeLock())
                    .toList());
        }

        @Override
        public void acquire() throws IOException {
            call(() -> {
                lock.acquire();
                return true;
            });
        }

        @Override
        public boolean tryAcquire() throws IOException {
            return call(() -> lock.acquire(0, TimeUnit.SECONDS));
        }

        @Override
        public void release() throws IOException {
            call(() -> {
                lock.release();
                return true;
            });
        }

        private static boolean call(Callable<Boolean> curator) throws IOException {
            try {
                return curator.call();
            } catch (Exception e) {
                throw new IOException("Curator: " + e, e);
            }
        }
    }
}
