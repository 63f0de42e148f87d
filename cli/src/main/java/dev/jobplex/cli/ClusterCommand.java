package dev.jobplex.cli;

import picocli.CommandLine.Command;

@Command(
        description = "Run a cluster on this machine, or a ZooKeeper server.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {ZooKeeperCommand.class})
final class ClusterCommand {}
