package dev.jobplex.cli;

import dev.jobplex.member.ZooKeeperNode;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "zookeeper", description = "Run one server of a ZooKeeper ensemble, until Ctrl-C or SIGTERM.")
final class ZooKeeperCommand implements Verb {
    @Parameters(paramLabel = "CONFIG", description = "A YAML file with id, servers, secret or secret-file, and data.")
    String config = "";

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        ZooKeeperNode.load(Path.of(config)).run(address -> context.terminal().note("ZooKeeper listens at " + address));
        return Exit.SUCCESS;
    }
}
