package dev.jobplex.clustertests;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Slurm with one node of eight slots, on loopback, tuned for short jobs. All its files are in the site's folder. */
final class Slurm {
    /** An epilog that does nothing makes Slurm six times as fast, since its end sets off the scheduler. */
    private static final String SETTINGS = """
            ClusterName=bench
            SlurmctldHost=localhost
            SlurmctldPort=%1$d
            SlurmdPort=%2$d
            CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
            SlurmUser=%3$s
            SlurmdUser=%3$s
            AuthType=auth/munge
            AuthInfo=socket=%4$s/munge.socket
            PluginDir="%5$s"
            StateSaveLocation=%4$s/state
            SlurmdSpoolDir=%4$s/node
            SlurmctldPidFile=%4$s/slurmctld.pid
            SlurmdPidFile=%4$s/slurmd.pid
            SlurmctldLogFile=%4$s/slurmctld.log
            SlurmdLogFile=%4$s/slurmd.log
            SlurmctldDebug=error
            SlurmdDebug=error
            MailProg=/bin/true
            SchedulerType=sched/builtin
            SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1,default_queue_depth=16
            Epilog=/bin/true
            EpilogMsgTime=1
            ProctrackType=proctrack/pgid
            TaskPlugin=task/none
            MpiDefault=none
            JobAcctGatherType=jobacct_gather/none
            JobCompType=jobcomp/filetxt
            JobCompLoc=%4$s/ended
            MinJobAge=2
            MaxJobCount=1000000
            SelectType=select/cons_tres
            SelectTypeParameters=CR_CPU
            SlurmdParameters=config_overrides
            NodeName=localhost CPUs=%6$d
            PartitionName=all Nodes=localhost Default=YES
            """;

    private static final Duration POLL = Duration.ofMillis(5);

    private final Site site;
    private final Path root;
    private final Path ended;
    private final List<Command> daemons = new ArrayList<>();

    Slurm(Site site) throws IOException, InterruptedException {
        this.site = site;
        root = DebianPackages.unpack(
                site, "slurmctld", "slurmd", "slurm-client", "slurm-wlm-basic-plugins", "munge", "libmunge2");
        ended = Files.createFile(site.folder().resolve("ended"));
        configure();
        startMunge();
        start(program("sbin/slurmctld-wlm"), "-D");
        start(program("sbin/slurmd-wlm"), "-D", "-d", program("sbin/slurmstepd-wlm"));
        Patience.await("Slurm's node").pollInterval(Duration.ofMillis(200)).until(() -> {
            requireDaemons();
            return call(program("bin/sinfo"), "--noheader", "--format=%T")
                    .out()
                    .strip()
                    .equals("idle");
        });
        // The first job waits for seconds.
        time(1);
    }

    private void configure() throws IOException {
        List<Path> libraries;
        try (Stream<Path> paths = Files.walk(root)) {
            libraries = paths.filter(path -> path.getFileName().toString().matches(".*-linux-gnu.*|slurm-wlm"))
                    .toList();
        }
        Path plugins = libraries.stream()
                .filter(path -> path.endsWith("slurm-wlm") && Files.exists(path.resolve("auth_munge.so")))
                .findAny()
                .orElseThrow();
        List<Integer> ports = SparePorts.take(2);
        String user = System.getProperty("user.name");
        site.file(
                "slurm.conf",
                SETTINGS.formatted(ports.get(0), ports.get(1), user, site.folder(), plugins, JobLoad.SLOTS));
        // The plugin for version 2 would ask systemd for a scope, although no job here gets a cgroup.
        site.file("cgroup.conf", "CgroupPlugin=cgroup/v1\n");
        site.file("job", "#!/bin/sh\ntrue\n");
        site.setVariable("SLURM_CONF", site.folder().resolve("slurm.conf").toString());
        site.setVariable(
                "LD_LIBRARY_PATH", libraries.stream().map(Path::toString).collect(Collectors.joining(":")));
    }

    private void startMunge() throws IOException, InterruptedException {
        String files = site.folder() + "/munge";
        call(program("sbin/mungekey"), "--create", "--keyfile=" + files + ".key")
                .succeeds();
        daemons.add(site.spawn(List.of(
                program("sbin/munged"),
                "--foreground",
                // Otherwise it demands that every user can reach its socket.
                "--force",
                "--num-threads=10",
                "--origin=127.0.0.1",
                "--socket=" + files + ".socket",
                "--key-file=" + files + ".key",
                "--pid-file=" + files + ".pid",
                "--seed-file=" + files + ".seed")));
        Patience.await("munged").until(() -> {
            requireDaemons();
            return Files.exists(Path.of(files + ".pid"));
        });
    }

    /** A daemon listens on what its host's name resolves to, so it gets a namespace in which that name is localhost. */
    private void start(String... daemon) throws IOException {
        List<String> words = new ArrayList<>(List.of("unshare", "--uts"));
        if (!Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0)) {
            words.addAll(List.of("--map-current-user", "--keep-caps"));
        }
        words.addAll(List.of("sh", "-c", "hostname localhost && exec \"$@\"", "sh"));
        words.addAll(List.of(daemon));
        Command started = site.spawn(words);
        daemons.add(started);
        Patience.await("the port of " + daemon[0]).until(() -> {
            requireDaemons();
            return !Listeners.portsOf(started.process().toHandle()).isEmpty();
        });
    }

    private void requireDaemons() throws IOException {
        for (Command daemon : daemons) {
            if (!daemon.process().isAlive()) {
                throw new IOException(daemon.words() + " has ended: "
                        + Files.readString(daemon.err()).strip());
            }
        }
    }

    /** The seconds from the first submit until the last job is logged as ended. Each must have succeeded. */
    double time(int jobs) throws IOException, InterruptedException {
        // More submitters make it no faster.
        var submits = new Xargs(site, jobs, 1, program("bin/sbatch"), "--quiet", "--output=/dev/null", "job");
        List<String> endings = new ArrayList<>();
        double seconds;
        try (BufferedReader log = Files.newBufferedReader(ended)) {
            log.transferTo(Writer.nullWriter());
            seconds = Figures.secondsOf(() -> {
                submits.run();
                Patience.await("Slurm's jobs")
                        .atMost(Patience.BUILD)
                        .pollInterval(POLL)
                        .until(() -> {
                            requireDaemons();
                            log.lines().forEach(endings::add);
                            return endings.size() >= jobs;
                        });
            });
        }
        for (String ending : endings) {
            if (!ending.contains(" JobState=COMPLETED ")) {
                throw new IOException("a job failed: " + ending);
            }
        }
        return seconds;
    }

    private String program(String path) {
        return root.resolve("usr").resolve(path).toString();
    }

    private Result call(String... words) throws IOException, InterruptedException {
        return site.spawn(List.of(words)).finish();
    }
}
