package dev.jobplex.cli;

import dev.jobplex.member.Settings;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.PlexMember;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run a cluster on this machine, or a server of ZooKeeper or Flink.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            ClusterCommand.Up.class,
            ClusterCommand.Status.class,
            ClusterCommand.Down.class,
            ClusterCommand.Start.class,
            ClusterCommand.Stop.class,
            ZooKeeperCommand.class,
            FlinkCommand.JobManager.class,
            FlinkCommand.TaskManager.class
        })
final class ClusterCommand {
    enum Engine {
        THREADS,
        FLINK
    }

    static final class InitiatorsOption {
        @Option(names = "--initiators", paramLabel = "N", description = "How many jobs a member may run at once.")
        @Nullable
        Integer count;

        @Nullable
        Integer checked() {
            if (count != null && (count < 0 || count > Settings.MOST_INITIATORS)) {
                throw ApiException.badInput(
                        "--initiators must be from 0 to " + Settings.MOST_INITIATORS + ", not " + count);
            }
            return count;
        }
    }

    @Command(
            name = "up",
            description = {
                "Start PostgreSQL, three ZooKeeper servers and the members SYSA, SYSB and so on.",
                "Whatever is running already is left as it is."
            })
    static final class Up implements Verb {
        @Option(names = "--members", paramLabel = "N", description = "How many (default: as before, or 3).")
        @Nullable
        Integer members;

        @Option(
                names = "--engine",
                paramLabel = "threads|flink",
                description = "With flink, also start a JobManager, and a TaskManager for each member"
                        + " (default: as before, or threads).")
        @Nullable
        Engine engine;

        @Mixin
        InitiatorsOption initiators;

        @Mixin
        JsonOption json;

        @Override
        public int run(Context context) throws IOException, InterruptedException {
            int most = Settings.LOCAL_MEMBERS.size();
            if (members != null && (members < 1 || members > most)) {
                throw ApiException.badInput("--members must be from 1 to " + most + ", not " + members);
            }
            LocalCluster cluster = LocalCluster.of(context, "up");
            cluster.up(members, initiators.checked(), engine == null ? null : engine == Engine.FLINK);
            String named = Settings.load(context.home()).name();
            if (!cluster.member(named).isEnrolled()) {
                context.terminal()
                        .warn("no member has the settings' name; 'jobplex cluster start " + named + "' adds it");
            }
            ClusterStatus.print(cluster, json, context.terminal());
            if (engine == Engine.FLINK) {
                context.terminal()
                        .note("A step runs on Flink with APT_CONFIG_FILE="
                                + cluster.flink().configurationFile());
            }
            return Exit.SUCCESS;
        }
    }

    @Command(name = "status", description = "Show the members and servers.")
    static final class Status implements Verb {
        @Mixin
        JsonOption json;

        @Override
        public int run(Context context) throws IOException {
            if (!context.isRemote() && context.hasSeveralMembers()) {
                ClusterStatus.print(new LocalCluster(context), json, context.terminal());
                return Exit.SUCCESS;
            }
            if (context.findMember().isEmpty() && !Settings.load(context.home()).namesServers()) {
                throw Unreachable.forGood(noCluster(context) + "; start one with 'jobplex cluster up'");
            }
            PlexMember[] members = context.member().call(Request.of("GET", "members"), PlexMember[].class);
            if (json.wanted) {
                context.terminal().printJson(members);
            } else {
                var table = new Table("NAME", "STATE", "HOST", "PID", "ADDRESS");
                for (PlexMember member : members) {
                    table.add(member.name(), member.state(), member.host(), member.pid(), member.url());
                }
                context.terminal().println(table.toString());
            }
            return Exit.SUCCESS;
        }
    }

    @Command(
            name = "down",
            description = {"Stop the members and servers.", "Running jobs finish first, and all data is kept."})
    static final class Down implements Verb {
        @Mixin
        NowOption now;

        @Override
        public int run(Context context) throws IOException, InterruptedException {
            LocalCluster cluster = LocalCluster.of(context, "down");
            if (cluster.exists()) {
                cluster.down(now.how());
            } else {
                cluster.refuseNamedServers();
                context.terminal().note("jobplex: " + noCluster(context));
            }
            return Exit.SUCCESS;
        }
    }

    @Command(name = "start", description = "Start one member, new or stopped, and any server that is missing.")
    static final class Start implements Verb {
        @Parameters(paramLabel = "MEMBER", description = "Its name, or that of a process of Flink's.")
        String name = "";

        @Mixin
        InitiatorsOption initiators;

        @Mixin
        JsonOption json;

        @Override
        public int run(Context context) throws IOException, InterruptedException {
            LocalCluster cluster = LocalCluster.of(context, "start");
            if (LocalFlink.isServerName(name)) {
                cluster.startFlink(name);
            } else {
                cluster.startMember(Settings.memberName(name), initiators.checked());
            }
            ClusterStatus.print(cluster, json, context.terminal());
            return Exit.SUCCESS;
        }
    }

    @Command(name = "stop", description = "Stop one member, once its running jobs have finished.")
    static final class Stop implements Verb {
        @Parameters(
                paramLabel = "MEMBER",
                description = "Its name, or that of a process of Flink's, which ends at once.")
        String name = "";

        @Mixin
        NowOption now;

        @Override
        public int run(Context context) throws IOException, InterruptedException {
            LocalCluster cluster = LocalCluster.of(context, "stop");
            if (!cluster.exists()) {
                cluster.refuseNamedServers();
            }
            if (LocalFlink.isServerName(name)) {
                cluster.flink().stop(cluster.flink().find(name));
            } else {
                cluster.stopMember(Settings.memberName(name), now.how());
            }
            return Exit.SUCCESS;
        }
    }

    private static String noCluster(Context context) {
        return "there is no cluster on " + context.home().path();
    }
}
