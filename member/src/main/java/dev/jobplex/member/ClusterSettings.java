package dev.jobplex.member;

import dev.jobplex.glm.ZooKeeperAccess;
import dev.jobplex.store.PostgresAccess;
import java.nio.file.Path;
import java.time.Duration;

/**
 * What the members of a cluster share.
 *
 * @param data the shared folder, absolute
 */
public record ClusterSettings(PostgresAccess database, ZooKeeperAccess zooKeeper, Path data, Duration failureTimeout) {}
