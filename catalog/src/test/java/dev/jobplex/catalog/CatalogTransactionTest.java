package dev.jobplex.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.jobplex.records.CodePage;
import dev.jobplex.records.Dcb;
import dev.jobplex.records.Layout;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.NewFile;
import dev.jobplex.store.PrivatePostgres;
import dev.jobplex.store.Sql;
import dev.jobplex.store.Store;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(CatalogTransactionTest.Database.class)
class CatalogTransactionTest {
    enum Database {
        H2,
        POSTGRES
    }

    private static final Layout LINES = Layout.lines(CodePage.LATIN_1);

    @TempDir
    static Path home;

    private static Store store;
    private static DataFolder data;

    @Parameter
    Database database;

    @BeforeParameterizedClassInvocation
    static void open(Database database) throws IOException {
        if (database == Database.H2) {
            store = Store.embedded(home.resolve("spool"));
        } else {
            server().start("127.0.0.1", 0, Map.of("fsync", "off"));
            store = Store.postgres(server().access(Duration.ofSeconds(20)), "SYSA", 8);
        }
        data = new DataFolder(home.resolve(database.name()), store);
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void close() throws IOException {
        server().crash();
        store.close();
    }

    private static PrivatePostgres server() {
        return new PrivatePostgres(home.resolve("server"));
    }

    private static CatalogTransaction begin() {
        return new Catalog(store).begin(data.session());
    }

    private static Dataset empty(String name) {
        return Dataset.empty(name, Instant.EPOCH, Dataset.Organization.PS, Dcb.UNKNOWN, CodePage.LATIN_1);
    }

    private static void append(String name, String text) throws IOException {
        try (FileSession files = data.session()) {
            CatalogTransaction catalog = new Catalog(store).begin(files);
            Dataset before = catalog.dataset(name).orElse(empty(name));
            try (NewFile file = files.create()) {
                file.write(CodePage.LATIN_1.encode(text));
                catalog.put(before.written(null, before.content().followedBy(file.stored(), LINES, files), LINES));
            }
            catalog.commitAlone(sql -> {});
        }
    }

    private static void define(String base, int limit, boolean empty, boolean scratch) throws Exception {
        CatalogTransaction catalog = begin();
        catalog.define(new GenerationGroup(base, Instant.EPOCH, limit, empty, scratch, false, false));
        catalog.commitAlone(sql -> {});
    }

    private static void rollIn(String name) throws Exception {
        CatalogTransaction catalog = begin();
        String absolute = catalog.absolute(DatasetName.parse(name));
        catalog.create(empty(absolute));
        catalog.rollIn(absolute);
        catalog.commitAlone(sql -> {});
    }

    private static List<String> generations(String base) {
        return begin().generations(base).stream()
                .map(dataset -> dataset.name().substring(base.length() + 1))
                .toList();
    }

    @Test
    void aPageIsFilledFromAsManyNamesAsItTakes() throws Exception {
        CatalogTransaction catalog = begin();
        for (int number = 1000; number < 2100; number++) {
            catalog.put(empty("PAGED.N" + number));
        }
        catalog.commitAlone(sql -> {});
        var pages = new CatalogPages(store, NamePattern.parse("PAGED.N*0"));

        List<Entry> page = pages.after(
                "PAGED.N1000",
                3,
                name -> name.compareTo("PAGED.N1990") >= 0,
                entry -> !entry.name().endsWith("2010"));

        assertThat(page).extracting(Entry::name).containsExactly("PAGED.N1990", "PAGED.N2000", "PAGED.N2020");
        assertThat(pages.from("PAGED.N2090", 3, name -> true, entry -> true)).hasSize(1);
        assertThat(pages.after("PAGED.N2090", 3, name -> true, entry -> true)).isEmpty();
    }

    @Test
    void changesArePrivateUntilTheCommit() throws Exception {
        CatalogTransaction step = begin();
        step.create(empty("PRIVATE.A"));
        assertThat(step.startingWith("PRIVATE")).hasSize(1);
        assertThat(begin().find("PRIVATE.A")).isEmpty();
        step.commitAlone(sql -> {});
        assertThat(begin().find("PRIVATE.A")).contains(empty("PRIVATE.A"));
    }

    @Test
    void replacingAVersionThatWasNotTheOneReadCommitsNothing() throws Exception {
        append("RACE.A", "ONE\n");
        CatalogTransaction late = begin();
        late.create(empty("RACE.B"));
        late.remove("RACE.A");
        append("RACE.A", "TWO\n");
        assertThatThrownBy(() -> late.commitAlone(sql -> {})).isInstanceOf(VersionConflict.class);
        assertThat(begin().startingWith("RACE.")).extracting(Entry::name).containsExactly("RACE.A");
    }

    @Test
    void manyAppendsKeepEveryLineInFewFiles() throws IOException {
        StringBuilder expected = new StringBuilder();
        for (int i = 0; i < 70; i++) {
            append("MOD.LOG", i % 7 == 0 ? "LINE " + i : "LINE " + i + "\n");
            expected.append("LINE ").append(i).append('\n');
        }
        data.collect();
        Content content = begin().dataset("MOD.LOG").orElseThrow().content();
        assertThat(content.files()).hasSizeLessThan(34);
        assertThat(data.session().open(content.files())).hasContent(expected.toString());
    }

    @Test
    void generation9999WrapsToOne() throws Exception {
        define("WRAP", 3, false, true);
        rollIn("WRAP.G9998V00");
        for (int i = 0; i < 3; i++) {
            rollIn("WRAP(+1)");
        }
        assertThat(generations("WRAP")).containsExactly("G9999V00", "G0001V00", "G0002V00");
        assertThat(begin().find("WRAP.G9998V00")).isEmpty();
    }

    @Test
    void emptyRollsOffEveryEarlierGenerationAndNoscratchKeepsThemCataloged() throws Exception {
        define("ALL", 2, true, false);
        for (int i = 0; i < 3; i++) {
            rollIn("ALL(+1)");
        }
        assertThat(generations("ALL")).containsExactly("G0003V00");
        assertThat(begin().startingWith("ALL.G")).hasSize(3);
    }

    @Test
    void newVersionTakesThePlaceOfItsGeneration() throws Exception {
        define("VERSION", 5, false, true);
        rollIn("VERSION(+1)");
        rollIn("VERSION(+1)");
        rollIn("VERSION.G0001V01");
        assertThat(generations("VERSION")).containsExactly("G0001V01", "G0002V00");
    }

    @Test
    void groupWithGenerationsCannotBeDeleted() throws Exception {
        define("FULL", 5, false, true);
        rollIn("FULL(+1)");
        assertThatThrownBy(() -> begin().delete("FULL", null)).hasMessageContaining("still has generations");
    }

    /** Runs the commits at once, and returns how many met a conflict. */
    private static long conflictsAmong(List<CatalogTransaction> steps) {
        return steps.stream()
                .map(step ->
                        CompletableFuture.runAsync(() -> store.execute(step::commit), work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(commit -> catchThrowable(commit::join))
                .filter(Objects::nonNull)
                .peek(failure -> assertThat(failure).hasCauseInstanceOf(VersionConflict.class))
                .count();
    }

    @Test
    void ofCommitsAtOnceToTheSameNamesOneWinsWhetherTheNamesExistOrNot() {
        for (int round = 0; round < 20; round++) {
            List<CatalogTransaction> steps = new ArrayList<>();
            for (int member = 0; member < 4; member++) {
                CatalogTransaction step = begin();
                Instant own = Instant.ofEpochSecond(4L * round + member);
                for (String last : member % 2 == 0 ? List.of("A", "B") : List.of("B", "A")) {
                    step.put(Dataset.empty(
                            "BOTH" + round / 2 + "." + last,
                            own,
                            Dataset.Organization.PS,
                            Dcb.UNKNOWN,
                            CodePage.LATIN_1));
                }
                steps.add(step);
            }
            assertThat(conflictsAmong(steps)).isEqualTo(3);
        }
    }

    @Test
    void generationsRolledInAtOnceKeepTheLimit() throws Exception {
        define("CROWD", 2, false, true);
        for (int round = 1; round <= 5; round++) {
            List<CatalogTransaction> steps = new ArrayList<>();
            for (int member = 0; member < 6; member++) {
                CatalogTransaction step = begin();
                String name = "CROWD.G00" + round + member + "V00";
                step.create(empty(name));
                step.rollIn(name);
                steps.add(step);
            }
            assertThat(conflictsAmong(steps)).isZero();
            assertThat(generations("CROWD")).hasSize(2);
        }
    }

    @Test
    void namesAreListedInTheOrderOfTheirBytes() throws Exception {
        List<String> names = List.of("ORD.#", "ORD.$", "ORD.@", "ORD.A", "ORD.A-B", "ORD.A.Z", "ORD.A1", "ORD.AB");
        CatalogTransaction step = begin();
        names.forEach(name -> step.put(empty(name)));
        step.put(empty("ORDER"));
        step.commitAlone(sql -> {});
        assertThat(new CatalogPages(store, NamePattern.parse("ORD.**"))
                        .from("", Integer.MAX_VALUE, name -> true, entry -> true))
                .extracting(Entry::name)
                .containsExactlyElementsOf(names);
    }

    /** Runs the work, and then breaks the database under its commit. */
    private void failAtCommit(Function<Sql, ?> work) {
        store.execute(sql -> {
            work.apply(sql);
            if (database == Database.H2) {
                sql.update("SHUTDOWN IMMEDIATELY");
            } else {
                store.evict("SYSA");
            }
        });
    }

    /** A store whose first read or write is replaced by one that throws. */
    private static final class FailingOnce implements Store {
        private final Queue<Consumer<Function<Sql, ?>>> reads = new ArrayDeque<>();
        private final Queue<Consumer<Function<Sql, ?>>> writes = new ArrayDeque<>();

        @Override
        public <T> T read(Function<Sql, T> work) {
            Optional.ofNullable(reads.poll()).ifPresent(fault -> fault.accept(work));
            return store.read(work);
        }

        @Override
        public <T> T write(Function<Sql, T> work) {
            Optional.ofNullable(writes.poll()).ifPresent(fault -> fault.accept(work));
            return store.write(work);
        }

        @Override
        public void close() {}
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void commitInDoubtEndsUpInEffectOnce(boolean tookEffect) throws Exception {
        String name = tookEffect ? "DOUBT.YES" : "DOUBT.NO";
        FailingOnce failing = new FailingOnce();
        Consumer<Function<Sql, ?>> loseTheReply = work -> {
            if (tookEffect) {
                store.write(work);
            }
            failAtCommit(tookEffect ? sql -> sql.update("UPDATE counter SET last_value = last_value") : work);
        };
        try (FileSession files = data.session();
                NewFile file = files.create()) {
            CatalogTransaction importing = new Catalog(failing).begin(files);
            file.write(CodePage.LATIN_1.encode("ONCE\n"));
            importing.put(empty(name).written(null, Content.EMPTY.followedBy(file.stored(), LINES, files), LINES));
            failing.writes.add(loseTheReply);
            importing.commitAlone(sql -> {});
        }
        assertThat(data.session()
                        .open(begin().dataset(name).orElseThrow().content().files()))
                .hasContent("ONCE\n");

        CatalogTransaction deleting = new Catalog(failing).begin(data.session());
        deleting.delete(name, null);
        failing.writes.add(loseTheReply);
        deleting.commitAlone(sql -> {});
        assertThat(begin().find(name)).isEmpty();
    }

    @Test
    void viewPausesWhileTheDatabaseIsAwayAndCollectionGoesOn() throws Exception {
        append("PATIENT.A", "ONE\n");
        append("PATIENT.B", "GONE\n");
        CatalogTransaction deleting = begin();
        deleting.remove("PATIENT.B");
        deleting.commitAlone(sql -> {});
        FailingOnce failing = new FailingOnce();
        List<StoreException> pauses = new ArrayList<>();
        CatalogTransaction step = new Catalog(failing).begin(data.session(), failure -> {
            pauses.add(failure);
            assertThatCode(data::collect).doesNotThrowAnyException();
        });

        failing.reads.add(this::failAtCommit);
        assertThat(step.find("PATIENT.A")).isPresent();
        failing.reads.add(this::failAtCommit);
        assertThat(step.startingWith("PATIENT.")).hasSize(1);
        assertThat(pauses).hasSize(2);
    }
}
