package dev.jobplex.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.engine.config.Configuration;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ConductorTest {
    private static final Operator ENDLESS = player -> {
        while (true) {
            player.output(0).accept(new byte[8], 0, 8);
        }
    };

    @TempDir
    Path scratch;

    private final Supervision supervision = new Supervision();
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final AtomicInteger spills = new AtomicInteger();
    private final Flow flow = new Flow("T");

    private Conductor conductor(Configuration configuration, long memory, String... flags) {
        var variables = new Variables(Stream.of(flags).collect(Collectors.toMap(name -> name, name -> "1")));
        Scratch counted = () -> {
            spills.incrementAndGet();
            return scratch;
        };
        return new Conductor(
                Engine.alone(), configuration, variables, new Conductor.Step(supervision, memory, counted, log::add));
    }

    private Conductor conductor(int nodes, String... flags) {
        return conductor(Configuration.local(nodes), 20_000, flags);
    }

    private static Role sequential(Operator operator) {
        return Role.of(operator).placed(Placement.SEQUENTIAL);
    }

    /** Numbers in records of many lengths, some longer than a block. */
    private static Role numbers(int count) {
        return sequential(player -> {
            for (int number = 0; number < count; number++) {
                int length = Integer.BYTES + (number % 500 == 0 ? 3000 : number % 9);
                player.output(0)
                        .accept(ByteBuffer.allocate(length).putInt(number).array(), 0, length);
            }
        });
    }

    private static Role into(List<Integer> numbers) {
        return sequential(player -> player.input(0)
                .drainTo((data, offset, length) ->
                        numbers.add(ByteBuffer.wrap(data).getInt(offset))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"APT_RECORD_COUNTS", "APT_DISABLE_COMBINATION"})
    void parallelOperatorsKeepTheOrderOfASequentialSource(String flag) throws IOException {
        Role thinAndDouble = Role.combinable(player -> (data, offset, length) -> {
            for (int copy = 0; copy < ByteBuffer.wrap(data).getInt(offset) / 700 % 3; copy++) {
                player.output(0).accept(data, offset, length);
            }
        });
        List<Integer> seen = new ArrayList<>();
        var first =
                flow.add("first", thinAndDouble, flow.add("read", numbers(9000)).output(0));
        flow.add(
                "write",
                into(seen),
                flow.add("second", Role.of(Combinable.COPY), first.output(0)).output(0));

        conductor(3, flag).run(flow);

        assertThat(seen)
                .isEqualTo(IntStream.range(0, 9000)
                        .boxed()
                        .flatMap(number -> Collections.nCopies(number / 700 % 3, number).stream())
                        .toList());
        assertThat(spills).as("a plain pipeline only holds its producers back").hasValue(0);
    }

    @Test
    void noGraphDeadlocksAndEachGivesTheSameOrderOnEveryRun() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            List<Integer> seen = new ArrayList<>();
            List<Integer> again = new ArrayList<>();
            long expected = playRandomGraph(seed, seen);
            playRandomGraph(seed, again);
            assertThat(seen).as("seed %d", seed).hasSize((int) expected).isEqualTo(again);
        }
        assertThat(spills).hasValueGreaterThan(20);
        assertThat(scratch).isEmptyDirectory();
    }

    /** Forks, and joins that read their last port first. Gives the number of records that must arrive. */
    private long playRandomGraph(int seed, List<Integer> seen) throws IOException {
        var random = new Random(seed);
        var graph = new Flow("G");
        List<Flow.Port> open =
                new ArrayList<>(List.of(graph.add("read", numbers(1500)).output(0)));
        List<Long> counts = new ArrayList<>(List.of(1500L));
        Role backwards = Role.of(player -> {
            for (int port = player.inputs().size() - 1; port >= 0; port--) {
                player.input(port).drainTo(player.output(0));
            }
        });
        for (int step = 0; step < 6 || open.size() > 1; step++) {
            boolean fork = step < 6 && (open.size() == 1 || random.nextBoolean());
            List<Flow.Port> inputs = new ArrayList<>();
            List<Need> needs = new ArrayList<>();
            long count = 0;
            while (inputs.size() < (fork ? 1 : 2)) {
                int chosen = random.nextInt(open.size());
                inputs.add(open.remove(chosen));
                count += counts.remove(chosen);
                Need need = random.nextBoolean() ? Need.ANY : Need.partitioned(Partitioner.Plain.RANDOM);
                needs.add(need.collected(Collector.Plain.values()[random.nextInt(3)]));
            }
            Role role = (fork ? Role.of(Combinable.COPY) : backwards)
                    .needing(needs)
                    .placed(Placement.PARALLEL.withPlayers(random.nextInt(4)));
            var stage = graph.add("op" + step, role, inputs);
            for (int port = 0; port < (fork ? 2 : 1); port++) {
                open.add(stage.output(port));
                counts.add(count);
            }
        }
        graph.add("write", into(seen), open);
        conductor(1 + random.nextInt(4)).run(graph);
        return counts.get(0);
    }

    @Test
    void scoreShowsCombinationPartitionersAndBuffers() throws IOException {
        var fork = flow.add(
                "fork", Role.of(Combinable.COPY), flow.add("read", numbers(5)).output(0));
        var pass = flow.add("pass", Role.of(Combinable.COPY), fork.output(0));
        flow.add("join", sequential(player -> {}), pass.output(0), fork.output(1));

        conductor(2, "APT_DUMP_SCORE", "APT_STARTUP_STATUS", "APT_PM_SHOW_PIDS", "APT_UNHEARD_OF")
                .run(flow);

        assertThat(String.join("\n", log))
                .contains("""
                        ##I main_program: This step has 3 datasets:
                        ds0: {op0[1p] (sequential read)
                              eAny<>eCollectAny
                              op1[2p] (parallel fork)}
                        ds1: {op1[2p] (parallel pass)
                              eAny>>eCollectAny buffer(0)
                        """)
                .contains("""
                        op1[2p] {(parallel APT_CombinedOperatorController:
                              (fork)
                              (pass)
                            )
                            on nodes ( node1[op1,p0] node2[op1,p1] )}
                        """)
                .contains("It runs 4 processes on 2 nodes.", "without effect: APT_UNHEARD_OF")
                .contains("node2: section leader started on localhost", "fork,1: player started on node2")
                .contains("fork,1: player on node2 has PID "
                        + ProcessHandle.current().pid());
        log.clear();
        conductor(2, "APT_DUMP_SCORE", "APT_DISABLE_COMBINATION").run(flow);
        assertThat(log).contains("It runs 6 processes on 2 nodes.", "      eSame=>eCollectAny");
    }

    @Test
    void poolsDecideWhereAStageRunsAndSpills() throws IOException {
        Path disk = Files.createDirectory(scratch.resolve("fast"));
        var configuration = Configuration.parse("""
                { node "a" { fastname "localhost" }
                  node "b" { fastname "127.0.0.1" pools "io" resource scratchdisk "%s" { pools "sort" } } }
                """.formatted(disk), "test");
        Operator where = player -> {
            Path file = Files.createFile(player.scratch().folder().resolve("left behind"));
            player.result(player.node().name() + " " + file.getParent().getParent());
        };
        var usual = flow.add("usual", Role.of(where));
        var pooled = flow.add("pooled", Role.of(where).placed(Placement.PARALLEL.on(List.of("b"))));

        Outcome outcome = conductor(configuration, 1 << 20).run(flow);

        assertThat(outcome.results(usual, String.class)).containsExactly("a " + scratch);
        assertThat(outcome.results(pooled, String.class)).containsExactly("b " + disk);
        assertThat(disk).isEmptyDirectory();
        Files.delete(disk);
        assertThatThrownBy(() -> conductor(configuration, 1 << 20).run(flow))
                .hasMessage("node b: the scratch disk " + disk + " is not a folder on 127.0.0.1");
    }

    @Test
    void scratchOfAnEndedProcessIsRemovedByTheNextStep() throws Exception {
        var configuration =
                Configuration.parse("{ node \"localhost\" { resource scratchdisk \"" + scratch + "\" } }", "test");
        var stage = flow.add(
                "spill",
                Role.of(player -> player.result(player.scratch().folder().toFile())));
        String own = conductor(configuration, 1 << 20)
                .run(flow)
                .results(stage, File.class)
                .get(0)
                .getName();
        Process ended = new ProcessBuilder("true").start();
        ended.waitFor();
        Path dead = scratch.resolve(own.replace("-" + ProcessHandle.current().pid() + "-", "-" + ended.pid() + "-"));
        Files.createFile(Files.createDirectory(dead).resolve("run"));
        Path live = Files.createDirectory(scratch.resolve(own));

        conductor(configuration, 1 << 20).run(flow);

        assertThat(dead).doesNotExist();
        assertThat(live).exists();
    }

    @Test
    void otherHostsNeedARunner() {
        flow.add("idle", Role.of(player -> {}));
        var configuration = Configuration.parse("{ node \"n\" { fastname \"far.invalid\" } }", "test");
        assertThatThrownBy(() -> conductor(configuration, 1 << 20).run(flow))
                .isInstanceOf(FlowException.class)
                .hasMessageContaining("far.invalid");
    }

    @Test
    void consumerThatEndsEarlyDoesNotBlockItsProducer() throws IOException {
        flow.add(
                "quit", Role.of(player -> {}), flow.add("read", numbers(50_000)).output(0));

        Progress figures = conductor(2).run(flow).progress();

        assertThat(figures.links().get(0).rows()).isEqualTo(50_000);
        assertThat(log).anyMatch(line -> line.matches("read:0 +50000 +[0-9.]+  read > quit"));
    }

    @Test
    void failedPlayerEndsTheOthersClosesEveryIntakeAndLeavesNoScratch() {
        var full = new IOException("disk full");
        List<Thread> threads = new CopyOnWriteArrayList<>();
        var closed = new AtomicInteger();
        var started = new CountDownLatch(3);
        Role spilling = Role.combinable(player -> {
            threads.add(Thread.currentThread());
            Files.createTempFile(player.scratch().folder(), "run", "");
            started.countDown();
            return new Combinable.Intake() {
                @Override
                public void accept(byte[] data, int offset, int length) {}

                @Override
                public void close() {
                    closed.incrementAndGet();
                }
            };
        });
        flow.add("spill", spilling, flow.add("endless", Role.of(ENDLESS)).output(0));
        flow.add("fail", sequential(player -> {
            started.await();
            throw full;
        }));

        assertThatThrownBy(() -> conductor(3).run(flow)).isSameAs(full);
        assertThat(threads).hasSize(3).noneMatch(Thread::isAlive);
        assertThat(closed).hasValue(3);
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void figuresShowWhileAFlowRunsAndAStopEndsIt() {
        var cancel = new IllegalStateException("cancelled");
        flow.add(
                "drop",
                Role.of(Combinable.COPY),
                flow.add("endless", sequential(ENDLESS)).output(0));
        var watcher = CompletableFuture.runAsync(() -> {
            try {
                Awaitility.await()
                        .until(() -> supervision.progress().stream()
                                .map(progress -> progress.operators().get(1))
                                .anyMatch(drop -> drop.running() == 2 && drop.rowsIn() > 0 && drop.cpuMillis() > 0));
            } finally {
                supervision.stop(cancel);
            }
        });

        assertThatThrownBy(() -> conductor(2).run(flow)).isSameAs(cancel);
        watcher.join();
        assertThat(supervision.progress()).isEmpty();
        assertThat(supervision.cpuTime()).isPositive();
        assertThat(Thread.interrupted()).isFalse();
    }
}
