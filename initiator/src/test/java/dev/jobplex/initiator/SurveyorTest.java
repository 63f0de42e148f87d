package dev.jobplex.initiator;

import static dev.jobplex.initiator.TestSite.copy;
import static dev.jobplex.initiator.TestSite.idcams;
import static dev.jobplex.initiator.TestSite.shell;
import static dev.jobplex.initiator.TestSite.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.access.Authority;
import dev.jobplex.access.Level;
import dev.jobplex.access.Role;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.plan.Footprint;
import dev.jobplex.plan.Footprint.Enqueue;
import dev.jobplex.plan.Footprint.Use;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurveyorTest extends UsersSite {
    private static final String TSO = "//S EXEC PGM=IKJEFT01\n//SYSTSPRT DD SYSOUT=*\n//SYSTSIN DD *\n";
    private static final String CARDS = "//S EXEC PGM=IDCAMS\n//SYSIN DD DISP=SHR,DSN=CNTL(DROP)\n";

    @BeforeAll
    static void prepare() throws IOException {
        site.prepare(idcams("DEFINE", """
                DEFINE CLUSTER(NAME(V.BASE) KEYS(2 0))
                 DEFINE PATH(NAME(W.PATH) PATHENTRY(V.BASE))
                 DEFINE GDG(NAME(DAY.LOG) LIMIT(2))""") + write("OLD", "X", "DSN=TMP.OLD,DISP=(,CATLG)"));
        site.putCards("CNTL", "DROP", " DELETE SECRET.NAME");
        site.putCards("MY.PROCS", "P", "//P PROC\n//S EXEC PGM=IEFBR14");
    }

    private static List<Survey.Surveyed> survey(Authority caller, Set<String> vouched, String... jobs)
            throws IOException {
        String jcl = IntStream.range(0, jobs.length)
                .mapToObj(i -> "//J" + i + " JOB\n" + jobs[i])
                .collect(Collectors.joining());
        String owner = caller.isSiteOwner() ? "ALICE" : caller.user();
        return new Surveyor(site.services, caller)
                .survey(deck(jcl).jobs(), owner, Map.of(), vouched)
                .jobs();
    }

    private static Survey.Surveyed last(String... jobs) throws IOException {
        return survey(Authority.SITE_OWNER, Set.of(), jobs).get(jobs.length - 1);
    }

    /** As ACCESS NAME(MEMBER)=WHOLE, with a ! if it is needed, and then the barriers. The link list is left out. */
    private static String effects(Survey.Surveyed job) {
        assertThat(job.conversion().hasErrors())
                .as("%s", job.conversion().diagnostics())
                .isFalse();
        Footprint footprint = job.footprint();
        Stream<String> uses = footprint.uses().stream()
                .filter(use -> !use.via().equals("LINKLIST"))
                .map(use -> use.access()
                        + (use.needed() ? "! " : " ")
                        + new DatasetName(use.name(), use.member(), use.generation())
                        + (use.whole().equals(use.name()) ? "" : "=" + use.whole()));
        return Stream.concat(
                        uses, footprint.barriers().stream().map(barrier -> barrier.program() + " " + barrier.why()))
                .collect(Collectors.joining("; "));
    }

    private static String effects(String... jobs) throws IOException {
        return effects(last(jobs));
    }

    /** A DD for each name, on a data set of that name. */
    private static String shared(String names) {
        return Stream.of(names.split(" ", -1))
                .map(name -> "//" + name + " DD DISP=SHR,DSN=" + name + "\n")
                .collect(Collectors.joining());
    }

    private static List<String> changed(String... jobs) throws IOException {
        Footprint footprint = last(jobs).footprint();
        assertThat(footprint.barriers()).isEmpty();
        return footprint.uses().stream()
                .filter(use -> use.access().changes())
                .map(Use::whole)
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DSN=A,DISP=OLD                      | REFER! A
            DSN=A,DISP=(,CATLG,DELETE)          | CREATE A
            DSN=A                               | CREATE A; DELETE A
            DSN=A,DISP=(NEW,PASS)               | CREATE A; DELETE A
            DSN=A,DISP=(MOD,DELETE)             | DELETE A
            DSN=A,DISP=(MOD,CATLG)              | UPDATE A
            DSN=A(M),DISP=(SHR,DELETE)          | REFER! A; REFER A(M); DELETE A
            DSN=A,DISP=(SHR,KEEP,DELETE)        | REFER! A; UPDATE! A
            DSN=A,DISP=(,CATLG),LIKE=B          | READ! B; CREATE A
            DSN=G(+1),DISP=(,CATLG)             | CREATE G(+1)
            DSN=G.G0004V00,DISP=(OLD,CATLG)     | REFER! G.G0004V00=G; UPDATE! G.G0004V00=G
            DSN=DAY.LOG,DISP=(MOD,DELETE)       | UPDATE DAY.LOG
            DSN=W.PATH,DISP=SHR                 | REFER! W.PATH=V.BASE
            DSN=CEE.SCEERUN,DISP=SHR            | REFER CEE.SCEERUN
            DSN=&&T,DISP=(,PASS)                | ''
            PATH='/dev/null',PATHOPTS=OCREAT    | ''
            PATH='/n/../m//f',PATHDISP=DELETE   | REFER /m/f; DELETE /m/f
            PATH='/f',PATHOPTS=(OWRONLY,OTRUNC) | WRITE! /f
            """)
    void allocationAloneHasEffects(String dd, String expected) throws IOException {
        assertThat(effects("//S EXEC PGM=IEFBR14\n//D DD " + dd + "\n")).isEqualTo(expected);
    }

    @Test
    void theProgramAndNotDispTellsReadingFromWriting() throws IOException {
        Survey.Surveyed job = last(copy("S", "DSN=W.PATH,DISP=OLD", "DSN=B,DISP=SHR"));
        assertThat(effects(job)).isEqualTo("READ! W.PATH=V.BASE; WRITE! B");
        assertThat(job.footprint().enqueues())
                .containsExactly(new Enqueue("B", false), new Enqueue("V.BASE", true), new Enqueue("W.PATH", true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IEBCOPY  | ' COPY OUTDD=A,INDD=B'                             | A
            IEBCOPY  | ''                                                 | SYSUT2
            IEBUPDTE | './ CHANGE NAME=M,UPDATE=INPLACE'                  | SYSUT1 SYSUT2
            IEBDG    | ' DSD OUTPUT=(B),INPUT=(A)'                        | B
            SORT     | ' OPTION COPY~ OUTFIL FNAMES=B~ OUTFIL FILES=1'    | B SORTOUT SORTOF1
            SORT     | ' JOINKEYS F1=A,FIELDS=(1,1,A)~ JOINKEYS F2=B,FIELDS=(1,1,A)~ REFORMAT FIELDS=(F1:1,1)~ OPTION COPY' | SORTOUT
            SORT     | ' OPTION COPY~ MODS E15=(MINE,100)'                | A B SYSUT1 SYSUT2 SORTOUT SORTOF1
            IDCAMS   | ' REPRO INFILE(A) OUTFILE(B)'                      | B
            OSH      | ' import -file DD:A -schemafile DD:SYSUT1 > x.v;~ export -file DD:B < x.v' | B
            """)
    void controlStatementsNameTheOutputs(String program, String cards, String outputs) throws IOException {
        assertThat(changed("//S EXEC PGM=" + program + "\n" + shared("A B SYSUT1 SYSUT2 SORTOUT SORTOF1")
                        + "//SYSIN DD *\n" + cards.replace('~', '\n') + "\n"))
                .containsExactly(outputs.split(" ", -1));
    }

    @Test
    void icetoolThatWritesItsOwnStatementsMayWriteAnyDd() throws IOException {
        String step = "//S EXEC PGM=ICETOOL\n" + shared("A B C") + "//CTL1CNTL DD DISP=SHR,DSN=CNTL(COPY)\n"
                + "//SAME DD DISP=SHR,DSN=CNTL(COPY)\n//TOOLIN DD *\n";
        site.putCards("CNTL", "COPY", " OUTFIL FNAMES=B");
        assertThat(changed(step + " COPY FROM(A) USING(CTL1)\n COUNT FROM(A) WRITE(C)\n"))
                .containsExactly("B", "C");
        assertThat(changed(step + " COPY FROM(A) TO(SAME)\n COPY FROM(A) USING(CTL1)\n"))
                .containsExactly("A", "B", "C", "CNTL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IF MAXCC=0 THEN DELETE A ELSE REPRO IDS(B) ODS(W.PATH) | DELETE A; READ! B; UPDATE! W.PATH=V.BASE
            DELETE L(M*)                                           | UPDATE L
            ALTER A NEWNAME(B)                                     | DELETE! A; CREATE B
            ALTER L(A) NEWNAME(L(B))                               | DELETE! L(A); CREATE L(B)
            ALTER DAY.LOG LIMIT(1)                                 | UPDATE! DAY.LOG
            ALTER A.* NEWNAME(B.*)                                 | IDCAMS renames whatever matches A.*
            DEFINE AIX(NAME(X) RELATE(V.BASE))                     | UPDATE! V.BASE; CREATE X=V.BASE
            DEFINE CLUSTER(NAME(C) MODEL(V.BASE))                  | READ! V.BASE; CREATE C
            BLDINDEX IDS(V.BASE) ODS(W.PATH)                       | UPDATE! V.BASE; UPDATE! W.PATH=V.BASE
            LISTCAT ENTRIES(A)                                     | READ A
            DELETE TMP.*                                           | DELETE TMP.OLD; DELETE TMP.*
            """)
    void idcamsReachesDataSetsByName(String command, String expected) throws IOException {
        assertThat(effects(idcams("S", command))).isEqualTo(expected);
    }

    @Test
    void aDefineUnderIfCreatesOnlyWhatIsAbsent() throws IOException {
        String define = idcams("S", """
                LISTCAT ENTRIES(G)
                 IF LASTCC=4 THEN DO
                   IF MAXCC=4 THEN SET MAXCC=0
                   DEFINE GDG(NAME(G) LIMIT(7))
                 END
                 DEFINE GDG(NAME(H) LIMIT(7))""");
        assertThat(effects(define)).isEqualTo("READ G; UPDATE G; CREATE H");
    }

    @Test
    void partsThatTheListDefinesOrRenamesBelongToTheirCluster() throws IOException {
        String define = idcams("S", """
                DEFINE CLUSTER(NAME(N.KSDS))
                 DEFINE AIX(NAME(N.AIX) RELATE(N.KSDS))
                 DEFINE PATH(NAME(N.PATH) PATHENTRY(N.AIX))""");
        String read = "//S EXEC PGM=IEFBR14\n//A DD DISP=SHR,DSN=N.PATH\n//B DD DISP=SHR,DSN=N.KSDS.DATA\n";
        assertThat(effects(define, read)).isEqualTo("REFER! N.PATH=N.KSDS; REFER! N.KSDS.DATA=N.KSDS");
        assertThat(effects(idcams("S", "ALTER V.BASE NEWNAME(V.NEW)"), idcams("S", "PRINT IDS(W.PATH)")))
                .isEqualTo("READ! W.PATH=V.NEW");
    }

    @Test
    void patternsMatchWhatLaterJobsMakeAndEachOther() throws IOException {
        List<Survey.Surveyed> jobs = survey(
                Authority.SITE_OWNER,
                Set.of(),
                idcams("S", "DELETE P.*.G00%%V00 MASK\n DELETE Q.*"),
                write("A", "X", "DSN=P.GDG(+1),DISP=(,CATLG)")
                        + write("B", "X", "DSN=Q.NEW,DISP=(,CATLG)")
                        + write("C", "X", "DSN=Q.TOO.DEEP,DISP=(,CATLG)"),
                idcams("S", "LISTCAT LEVEL(P.OTHER)\n LISTCAT LEVEL(W)"));
        assertThat(effects(jobs.get(0))).isEqualTo("UPDATE P.GDG; DELETE P.*.G00%%V00; DELETE Q.NEW; DELETE Q.*");
        assertThat(effects(jobs.get(2))).isEqualTo("READ P.*.G00%%V00");
        assertThat(effects(idcams("S", "DELETE V.BASE"), idcams("S", "LISTCAT LEVEL(W)")))
                .isEqualTo("READ W.PATH=V.BASE");
    }

    @Test
    void catalogedCardsCountUntilSomethingMayChangeThem() throws IOException {
        String known = "DELETE SECRET.NAME; READ! CNTL(DROP)";
        assertThat(effects(write("S", "X", "DSN=CNTL(OTHER),DISP=SHR"), CARDS)).isEqualTo(known);
        assertThat(effects(write("S", "X", "DSN=CNTL(DROP),DISP=SHR"), CARDS))
                .endsWith("SYSIN is in CNTL, which is changed by J0");
        assertThat(effects(idcams("S", "DELETE CN* MASK"), CARDS)).endsWith("which is changed by J0");
        assertThat(effects(shell("S", "true"), CARDS)).endsWith("which may be changed by the barrier in J0");
        assertThat(effects(survey(Authority.SITE_OWNER, Set.of("BPXBATCH"), shell("S", "true"), CARDS)
                        .get(1)))
                .isEqualTo(known);
        assertThat(effects(
                        write("W", "X", "DSN=&&T,DISP=(,PASS)") + "//S EXEC PGM=IDCAMS\n//SYSIN DD DSN=&&T,DISP=OLD\n"))
                .isEqualTo("IDCAMS cannot be foreseen: SYSIN is written by the job itself");
    }

    @Test
    void nothingShowsThatTheCallerMayNotRead() throws IOException {
        addUser("BOB", Role.SUBMITTER);
        permit("BOB", Level.NONE, "**");
        permit("BOB", Level.READ, "W.**");
        List<Survey.Surveyed> jobs =
                survey(user("BOB"), Set.of(), idcams("S", "DELETE TMP.*\n PRINT IDS(W.PATH)"), CARDS);
        assertThat(effects(jobs.get(0))).isEqualTo("DELETE TMP.*; READ! W.PATH");
        assertThat(effects(jobs.get(1))).endsWith("CNTL may not be read by BOB").doesNotContain("SECRET");

        addUser("EVE", Role.SUBMITTER);
        permit("EVE", Level.NONE, "**");
        permit("EVE", Level.READ, "V.**");
        assertThat(effects(survey(user("EVE"), Set.of(), idcams("S", "PRINT IDS(V.BASE)\n LISTCAT"))
                        .get(0)))
                .contains("V.BASE.DATA")
                .doesNotContain("W.PATH");
    }

    @Test
    void tsoIsABarrierFromItsFirstOpaqueCommand() throws IOException {
        assertThat(effects(TSO + " DELETE MINE\n PROFILE NOPREFIX\n DELETE -\n  PLAIN\n"))
                .isEqualTo("DELETE ALICE.MINE; DELETE PLAIN");
        assertThat(effects(TSO + " %CLEAN\n")).isEqualTo("IKJEFT01 runs %CLEAN, which may allocate any data set");
        assertThat(effects(TSO + " CALL *(IDCAMS)\n"))
                .isEqualTo("IDCAMS cannot be foreseen: SYSIN depends on IKJEFT01");
    }

    @Test
    void oshNamesFilesAndIsABarrierWithACommand() throws IOException {
        String osh = "//S EXEC PGM=OSH,PARM='-dir /w OUT=b'\n//SYSIN DD *\n";
        assertThat(effects(osh + " import -file a -schemafile /s | export -file [&OUT]\n"))
                .isEqualTo("READ! /w/a; READ! /s; UPDATE /w/b");
        assertThat(effects(osh + " import -source date | peek\n")).isEqualTo("OSH uses import -source");
    }

    @Test
    void pathsThroughLinksAndFoldersAreOneFile(@TempDir Path folder) throws IOException {
        Files.createSymbolicLink(site.home.resolve("link"), folder);
        String jcl = "//S EXEC PGM=IEFBR14\n//A DD PATH='" + folder + "'\n//B DD PATH='" + site.home + "/link/new'\n";
        assertThat(last(jcl).footprint().uses())
                .extracting(Use::whole)
                .containsExactly(folder.toString(), folder.toString());
    }

    @Test
    void aLinkIsOneWithTheFileThatItWillLeadTo(@TempDir Path folder) throws IOException {
        Files.createSymbolicLink(folder.resolve("now"), Path.of("day"));
        Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        String dds = Stream.of("day/f", "now/f", "loop")
                .map(name -> "//" + name.substring(0, 3).toUpperCase(Locale.ROOT) + " DD PATH='" + folder + "/" + name
                        + "'\n")
                .collect(Collectors.joining());
        assertThat(last("//S EXEC PGM=IEFBR14\n" + dds).footprint().uses())
                .extracting(Use::whole)
                .containsExactly(folder + "/day/f", folder + "/day/f", folder + "/loop");
    }

    @Test
    void wildcardsCannotFillTheHeap() {
        String[] jobs = IntStream.range(0, 750)
                .mapToObj(job -> idcams("S", "DELETE MANY.N" + job + "\n LISTCAT LEVEL(MANY)"))
                .toArray(String[]::new);
        assertThatThrownBy(() -> last(jobs)).hasMessageContaining("divide the list");
    }

    @Test
    void vouchingLiftsOnlyTheBarrierOfTheProgram() throws IOException {
        String[] jobs = {
            "//S EXEC PGM=MINE\n" + shared("STEPLIB A"), write("S", "X", "SYSOUT=(*,INTRDR)"), "//S EXEC PGM=IRXJCL\n"
        };
        assertThat(effects(jobs[0])).isEqualTo("READ! STEPLIB; UPDATE! A; MINE is not found");
        assertThat(survey(Authority.SITE_OWNER, Set.of("*", "IEBGENER"), jobs))
                .extracting(SurveyorTest::effects)
                .containsExactly(
                        "READ! STEPLIB; UPDATE! A",
                        "IEBGENER submits jobs through the internal reader",
                        "IRXJCL runs a REXX exec");
    }

    @Test
    void conversionAgainstAMemberThatTheListChangesIsReported() throws IOException {
        String job = "//L JCLLIB ORDER=MY.PROCS\n//S EXEC P\n";
        assertThat(effects(job)).isEqualTo("REFER MY.PROCS; READ MY.PROCS(P)");
        assertThat(last(write("S", "X", "DSN=MY.PROCS(Q),DISP=SHR"), job).staleLibraries())
                .isEmpty();
        assertThat(last(write("S", "X", "DSN=MY.PROCS(P),DISP=SHR"), job).staleLibraries())
                .containsExactly(new Survey.StaleLibrary("MY.PROCS", 0));

        Survey.Surveyed faulty = last(write("S", "X", "DSN=SYS1.PROCLIB(NEW),DISP=SHR"), "//S EXEC NEW\n");
        assertThat(faulty.conversion().hasErrors()).isTrue();
        assertThat(faulty.footprint()).isEqualTo(new Footprint(List.of(), List.of(), List.of()));
        assertThat(faulty.staleLibraries()).containsExactly(new Survey.StaleLibrary("SYS1.PROCLIB", 0));
    }

    @Test
    void cobolWritesWhatItAndItsCalleesOpenForOutput() throws IOException {
        compile(
                "MAIN",
                "SELECT I ASSIGN INPUT1. SELECT O ASSIGN MASTER.",
                "FILE SECTION. FD I. 01 A PIC X. FD O. 01 B PIC X.\nWORKING-STORAGE SECTION. 01 NEXT1 PIC X(8) VALUE 'SUB'.",
                "OPEN INPUT I I-O O. CALL NEXT1. CALL 'CEE3ABD'.");
        String job = step("MAIN") + shared("INPUT1 MASTER LOG");
        assertThat(effects(job)).endsWith("MAIN calls SUB, which is not found");

        compile("SUB", "SELECT L ASSIGN LOG.", "FILE SECTION. FD L. 01 A PIC X.", "OPEN EXTEND L.");
        assertThat(effects(job)).isEqualTo("READ! COBOL.LOAD; READ! INPUT1; UPDATE! MASTER; UPDATE! LOG");
        assertThat(effects(write("S", "X", "DSN=COBOL.LOAD(SUB),DISP=SHR"), job))
                .endsWith("SUB cannot be foreseen: SUB may be put into COBOL.LOAD by J0");
    }

    @Test
    void cobolThatMayCallAnythingIsABarrier() throws IOException {
        compile(
                "WILD",
                "",
                "WORKING-STORAGE SECTION. 01 P PIC X(8) VALUE 'IEFBR14'.",
                "IF P = 'X' ACCEPT P CALL P CALL 'SYSTEM' USING P.");
        assertThat(effects(step("WILD")))
                .endsWith(
                        "WILD calls a program whose name is in a variable; WILD calls SYSTEM, which reaches the host");
    }

    /** The samples were written by the last release without plans, from a program that displays STILL RUNS. */
    @Test
    @EnabledOnOs(architectures = "amd64")
    void modulesOfAnEarlierReleaseRunAndLinkAndAreBarriers() throws IOException {
        site.putMember(
                "COBOL.LOAD", "STORED", new Layout(RecordFormat.U, 32_760, CodePage.LATIN_1), sample("module-1.load"));
        site.putCards("OBJECTS", "OLD", new String(sample("module-1.obj"), StandardCharsets.ISO_8859_1));
        String link = "// EXEC PGM=IEWL\n//SYSPRINT DD SYSOUT=*\n//SYSLMOD DD DISP=SHR,DSN=COBOL.LOAD\n"
                + "//OBJECTS DD DISP=SHR,DSN=OBJECTS\n//SYSLIN DD *\n";
        site.prepare(link + " INCLUDE OBJECTS(OLD)\n NAME LINKED\n INCLUDE SYSLMOD(STORED)\n NAME RELINKED\n");

        for (String member : List.of("STORED", "LINKED", "RELINKED")) {
            assertThat(site.output(site.run("//GO JOB\n" + step(member, "SYSOUT DD SYSOUT=*")), "SYSOUT"))
                    .singleElement()
                    .asString()
                    .contains("STILL RUNS");
            assertThat(effects(step(member)))
                    .endsWith(member + " was compiled by an earlier release, which did not note what it calls");
        }
    }

    @Test
    @EnabledOnOs(architectures = "amd64")
    void modulesOfANewerReleaseNeitherRunNorLink() throws IOException {
        byte[] module = raised("module-1.load", "JOBPLEX MODULE ").getBytes(StandardCharsets.ISO_8859_1);
        site.putMember("COBOL.LOAD", "NEWER", new Layout(RecordFormat.U, 32_760, CodePage.LATIN_1), module);
        site.putCards("OBJECTS", "NEWER", raised("module-1.obj", "$OBJ JOBPLEX "));
        String link = "//LINK JOB\n// EXEC PGM=IEWL\n//SYSPRINT DD SYSOUT=*\n//SYSLMOD DD DISP=SHR,DSN=COBOL.LOAD\n"
                + "//OBJECTS DD DISP=SHR,DSN=OBJECTS\n//SYSLIN DD *\n INCLUDE %s(NEWER)\n NAME AGAIN\n";

        assertThat(site.log(site.run("//GO JOB\n" + step("NEWER", "SYSOUT DD SYSOUT=*"))))
                .contains("S706", "JPX109E COBOL.LOAD(NEWER) is a load module of format 2, from a newer Jobplex");
        for (String library : List.of("SYSLMOD", "OBJECTS")) {
            assertThat(String.join(" ", site.output(site.run(link.formatted(library)), "SYSPRINT")))
                    .contains("module of format 2, from a newer Jobplex");
        }
    }

    private static String raised(String sample, String title) throws IOException {
        return new String(sample(sample), StandardCharsets.ISO_8859_1).replace(title + 1, title + 2);
    }

    private static byte[] sample(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(SurveyorTest.class.getResourceAsStream(name))) {
            return in.readAllBytes();
        }
    }
}
