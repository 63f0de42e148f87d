package dev.jobplex.bus.durable;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.bus.route.MessageKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final int ENTRY = 44;
    private static final Journal.Sizes SMALL_SEGMENTS = new Journal.Sizes(1 << 20, 4 * ENTRY);

    @TempDir
    Path folder;

    private static Kept message(int number) {
        return new Kept(7, number, "/a", "S1", "%03d".formatted(number).getBytes(UTF_8));
    }

    private static List<Kept> messages(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(JournalTest::message).toList();
    }

    private static List<String> texts(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj("%03d"::formatted).toList();
    }

    private Journal open() throws IOException {
        return new Journal(folder, SMALL_SEGMENTS);
    }

    private Journal filled(int count) throws IOException {
        Journal journal = open();
        messages(1, count).forEach(one -> journal.append(List.of(one)));
        return journal;
    }

    private static List<Entry> entries(Journal journal) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Place place = journal.taken();
                place.isBefore(journal.end());
                place = entries.get(entries.size() - 1).end()) {
            entries.addAll(journal.read(place, 100));
        }
        return entries;
    }

    private static List<String> waiting(Journal journal) throws IOException {
        return entries(journal).stream()
                .map(entry -> entry instanceof Entry.Message found
                        ? new String(found.message().body(), UTF_8)
                        : ((Entry.Gap) entry).why())
                .toList();
    }

    private List<Path> segments() throws IOException {
        return Folders.files(folder, ".log");
    }

    @Test
    void takenSegmentsAreDeletedAndTheirMessagesStillKnown() throws IOException {
        Journal journal = filled(10);
        assertThat(segments()).hasSize(3);
        journal.take(entries(journal).get(8).end());
        assertThat(segments()).hasSize(1);

        journal = open();
        assertThat(journal.append(List.of(message(2), message(10), message(11), message(11))))
                .containsOnlyNulls();
        assertThat(waiting(journal)).isEqualTo(texts(10, 11));
        assertThat(journal.end().messages() - journal.taken().messages()).isEqualTo(2);
    }

    @Test
    void damageIsAGapThatNamesItsPlaceAndCostsOnlyItsOwnMessage() throws IOException {
        filled(10);
        Path old = segments().get(0);
        Path last = segments().get(2);
        Folders.flip(old, Format.HEADER + ENTRY + 5);
        Folders.flip(last, Format.HEADER + 2 * ENTRY - 1);
        Files.delete(segments().get(1));

        Journal journal = open();
        journal.append(messages(11, 11));

        assertThat(waiting(journal))
                .containsExactly(
                        "001",
                        old + " is damaged at byte 60; 44 bytes of messages are lost",
                        "003",
                        "004",
                        old + " has nothing after byte 192; 176 bytes of messages are lost",
                        "009",
                        last + " is damaged at byte 60; 44 bytes of messages are lost",
                        "011");
    }

    @Test
    void aSegmentThatLostSyncedBytesIsDamagedNotTorn() throws IOException {
        filled(3);
        Path only = segments().get(0);
        Files.write(only, Arrays.copyOf(Files.readAllBytes(only), Format.HEADER + ENTRY + 9));

        Journal journal = open();
        journal.append(messages(4, 4));

        assertThat(waiting(open()))
                .containsExactly("001", only + " is damaged at byte 60; 88 bytes of messages are lost", "004");
    }

    @Test
    void withoutItsCursorItDeliversAgainRatherThanLose() throws IOException {
        Journal journal = filled(7);
        journal.take(entries(journal).get(4).end());
        Files.write(folder.resolve("cursor"), new byte[3]);

        journal = open();
        journal.append(messages(7, 8));

        assertThat(waiting(journal)).isEqualTo(texts(5, 8));
        assertThat(journal.end().messages() - journal.taken().messages()).isEqualTo(4);
    }

    @Test
    void atItsLimitItRefusesAndLeavesOneGap() throws IOException {
        var journal = new Journal(folder, new Journal.Sizes(2 * ENTRY, ENTRY));

        assertThat(journal.append(messages(1, 3)))
                .containsExactly(null, null, "its journal is at the limit of 88 bytes");
        assertThat(journal.append(messages(4, 4))).doesNotContainNull();
        assertThat(waiting(journal))
                .containsExactly("001", "002", "messages were refused while the journal was at its limit of 88 bytes");

        journal.take(journal.end());
        assertThat(journal.append(messages(5, 5))).containsOnlyNulls();
        assertThat(waiting(journal)).containsExactly("005");
    }

    @Test
    void onceFullItRefusesUntilATenthIsFree() throws IOException {
        var journal = new Journal(folder, new Journal.Sizes(100 * ENTRY, 100 * ENTRY));
        journal.append(messages(1, 101));

        journal.take(entries(journal).get(5).end());
        assertThat(journal.append(messages(102, 102))).doesNotContainNull();
        journal.take(entries(journal).get(9).end());
        assertThat(journal.append(messages(103, 112))).containsOnlyNulls();
    }

    @Test
    void aWriteThatFailsLeavesAGapEvenAfterARestart() throws IOException {
        Journal journal = filled(4);
        Path obstacle = Files.createDirectory(folder.resolve("marks.new"));

        List<String> refusals = journal.append(messages(4, 5));
        assertThat(refusals.get(0)).isNull();
        assertThat(refusals.get(1)).startsWith("its disk cannot be written: " + obstacle);

        Files.delete(obstacle);
        journal = open();
        journal.append(messages(6, 6));
        assertThat(waiting(journal))
                .endsWith("004", "messages were refused while the server could not write to its disk", "006");
    }

    @Test
    void aWriteThatFailsLeavesNoGapForAMessageThatWillBeOfferedAgain() throws IOException {
        Journal journal = filled(4);
        Path obstacle = Files.createDirectory(folder.resolve("marks.new"));
        var fifth = List.of(new Kept(7, 5, "/a", "S1", message(5).body(), MessageKind.FROM_OUTBOX));
        assertThat(journal.append(fifth)).doesNotContainNull();

        Files.delete(obstacle);
        journal.append(fifth);

        assertThat(waiting(journal)).isEqualTo(texts(1, 5));
    }

    @Test
    void aLackOfMemoryRefusesAndLeavesAGapAsAFailedWriteDoes() throws IOException {
        Journal journal = filled(1);
        List<Kept> second = new AbstractList<>() {
            private boolean failed;

            @Override
            public Kept get(int index) {
                if (!failed) {
                    failed = true;
                    throw new OutOfMemoryError("Java heap space");
                }
                return message(2);
            }

            @Override
            public int size() {
                return 1;
            }
        };

        assertThat(journal.append(second)).containsExactly("its disk cannot be written: Java heap space");
        journal.append(messages(3, 3));

        assertThat(waiting(journal))
                .containsExactly("001", "messages were refused while the server could not write to its disk", "003");
    }

    @Test
    void aChoreThatRunsOutOfMemoryIsAnswered() throws IOException {
        List<String> failures = new CopyOnWriteArrayList<>();
        var disk = new Disk(BusFolder.open(folder, SMALL_SEGMENTS));
        disk.submit(
                bus -> {
                    throw new OutOfMemoryError("Java heap space");
                },
                Runnable::run,
                failures::add);
        disk.close();

        assertThat(failures).containsExactly("Java heap space");
    }

    /** The power fails during an append, of which any bytes may have reached the disk. Its publisher sends it again. */
    @Test
    void afterAnyCrashEachMessageIsThereOnceAndInOrder(@TempDir Path scratch) throws IOException {
        for (int seed = 0; seed < Integer.getInteger("durable.seeds", 3); seed++) {
            var random = new Random(seed);
            folder = Files.createDirectory(scratch.resolve("seed" + seed));
            Journal journal = open();
            int taken = 0;
            for (int acknowledged = 0; acknowledged < 80; ) {
                int last = acknowledged + 1 + random.nextInt(5);
                if (random.nextInt(3) == 0) {
                    crashWhileAppending(journal, messages(acknowledged + 1, last), random, scratch.resolve("cursor"));
                    journal = open();
                    assertThat(waiting(journal)).as("seed %d", seed).containsAll(texts(taken + 1, acknowledged));
                }
                assertThat(journal.append(messages(Math.max(1, acknowledged - random.nextInt(9)), last)))
                        .containsOnlyNulls();
                acknowledged = last;
                assertThat(waiting(journal)).as("seed %d", seed).isEqualTo(texts(taken + 1, acknowledged));
                int count = random.nextInt(acknowledged - taken);
                if (count > 0) {
                    journal.take(entries(journal).get(count - 1).end());
                    taken += count;
                }
            }
        }
    }

    private void crashWhileAppending(Journal journal, List<Kept> batch, Random random, Path spare) throws IOException {
        Path cursor = folder.resolve("cursor");
        Files.copy(cursor, spare, StandardCopyOption.REPLACE_EXISTING);
        journal.append(batch);
        Files.copy(spare, cursor, StandardCopyOption.REPLACE_EXISTING);
        Path segment = segments().get(segments().size() - 1);
        byte[] bytes = Files.readAllBytes(segment);
        int before = bytes.length - batch.size() * ENTRY;
        int synced = before == Format.HEADER ? 0 : before;
        int tear = synced + random.nextInt(bytes.length - synced + 1);
        if (random.nextBoolean()) {
            bytes = Arrays.copyOf(bytes, tear);
        } else {
            Arrays.fill(bytes, tear, Math.min(bytes.length, tear + random.nextInt(60)), (byte) 0);
        }
        Files.write(segment, bytes);
    }
}
