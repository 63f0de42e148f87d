package dev.jobplex.initiator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.spool.JobRecord;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RexxTest extends TsoSite {
    @Test
    void execGetsItsArgumentAndSystsinAndItsResultIsTheCode() throws Exception {
        site.putCards("ALICE.EXEC", "ECHO", "parse arg a; parse pull b; pull c; say a'|'||b'|'c'|'; exit 4100");
        assertThat(run("IKJEFT01", "%ECHO Mixed 'case'\nfirst").ended("CC 0004").lines())
                .endsWith("Mixed 'case'|first||");
        assertThat(run("IRXJCL,PARM='ECHO x y'", "a\nb").ended("CC 0004").lines())
                .containsExactly("x y|a|B|");
        assertThat(run("IKJEFT01", "EX (ECHO) 'it''s' EXEC").lines()).endsWith("it's|||");
        run("IRXJCL,PARM=NOSUCH", "").ended("CC 0020");
        run("IRXJCL", "").ended("CC 3637");
    }

    @Test
    void sourceMayHaveSequenceNumbersAndTheOperatorsOfTso() throws Exception {
        String source = Stream.of(
                        "/* REXX */",
                        "if 1 \u00AC= 2 & 1 /= 3 then say 5--1,",
                        "'\u00AC' /* date() */",
                        "parse source s; say s",
                        "say sourceline(1) sourceline()")
                .map("%-72s00010000\n"::formatted)
                .collect(Collectors.joining());
        assertThat(rexx(source).ok().lines())
                .containsExactly("6 \u00AC", "TSO COMMAND MAIN SYSEXEC ALICE.EXEC ? TSO TSO/E ?", "/* REXX */ 5");
    }

    @Test
    void syntaxErrorsAreReportedAsOnZos() throws Exception {
        assertThat(rexx("say 1\nqueue 1/0").ended("CC 0012").lines())
                .containsSubsequence(
                        "1",
                        "     2 +++ queue 1/0",
                        "IRX0042I Error running MAIN, line 2: Arithmetic overflow/underflow");
        run("IRXJCL,PARM=MAIN", "").ended("CC 3658");
        assertThat(rexx("say 'open").ended("CC 0012").text()).contains("IRX0006I Error running MAIN, line 1");
        assertThat(rexx("exit 'text'").ended("CC 0012").text()).contains("IRX0026I");
    }

    @Test
    void noCommandReachesTheShellAndAbsentThingsAreNamed() throws Exception {
        Ran ran = rexx("""
                'touch reached'; say rc
                address ispexec 'VGET X'; say rc
                address system 'echo reached'; say rc
                'SUBCOM SDSF'; say rc
                signal on syntax name one; say storage(10,4)
                one: say rc; signal on syntax name two; call isfcalls 'ON'
                two: address value 'SYS'||'TEM'; signal on syntax; 'echo reached'
                syntax: exit 0
                """).ended("CC 0012");
        assertThat(ran.lines())
                .containsSubsequence("     1 *-* 'touch reached'", "       +++ RC(-3) +++", "-3", "-3", "-3", "1", "43")
                .doesNotContain("reached");
        assertThat(ran.log())
                .contains("COMMAND TOUCH NOT FOUND", "ADDRESS ISPEXEC", "ADDRESS SYSTEM", "STORAGE", "ISFCALLS");
    }

    @Test
    void codesRaiseConditionsAndOnlyNegativeOnesAreTraced() throws Exception {
        assertThat(rexx("call on error\n\"CALL *(CODE) '8'\"\nexit\nerror: say rc sigl; return")
                        .ok()
                        .lines())
                .containsExactly("8 2");
        assertThat(rexx("signal on failure\n'CODE 8'\n'CRASH'\nexit 1\nfailure: say rc sigl")
                        .ok()
                        .lines())
                .endsWith("       +++ RC(-196) +++", "-196 3");
        assertThat(rexx("trace c\n'CODE 8'").ok().lines())
                .containsExactly("     2 *-* 'CODE 8'", "       +++ RC(8) +++");
    }

    @Test
    void dataStackHasBuffersAndStacksAndWhatIsLeftRunsAsCommands() throws Exception {
        Ran ran = rexx("""
                queue 'CODE' 3
                'MAKEBUF'; queue 'b'; push 'a'; interpret "queue 'c'"
                'QELEM'; n = rc; 'QBUF'; say n rc queued()
                'NEWSTACK'; if 1 then queue; else nop
                'QSTACK'; say rc queued(); 'DELSTACK'
                pull x; parse pull y; say x y
                'DROPBUF 2'; say rc; 'DROPBUF'; say rc queued()
                """);
        assertThat(ran.ended("CC 0003").lines()).containsExactly("3 1 4", "2 1", "A b", "2", "0 1");
    }

    @Test
    void execioReadsByCountNumberAndOrder() throws Exception {
        Ran ran = rexx("""
                'EXECIO 0 DISKR IN (OPEN'; 'EXECIO 1 DISKR IN (SKIP'
                'execio 2 diskr in (lifo'; pull a; say '['a']'
                'EXECIO 9 DISKR IN (STEM L.'; say rc l.0 l.1
                'FREE F(IN)'
                'EXECIO * DISKR IN 3 (STEM L FINI)'; say rc l0 l2; pull .
                'EXECIO 1 DISKR NONE'; say rc
                'EXECIO 1 DISKR IN (BOGUS'; say rc
                'EXECIO 1 DISKR MEM'; say rc
                """, "//IN DD *,LRECL=3\nA\nB\nC\nD\n/*", "//MEM DD DSN=ALICE.EXEC(NONE),DISP=SHR")
                .ok();
        assertThat(ran.lines())
                .containsSubsequence(
                        "[C  ]",
                        "2 1 D  ",
                        "IKJ56861I FILE IN NOT FREED, DATA SET IS OPEN",
                        "0 2 D  ",
                        "20",
                        "20",
                        "20");
    }

    @Test
    void execioWritesUntilANullLineAndTruncates() throws Exception {
        Ran ran = rexx("""
                "ALLOC F(OUT) DA(WRITTEN) NEW RECFM(F) LRECL(4)"
                do i = 1 to 450; s.i = i; end
                'EXECIO * DISKW OUT (STEM S.'
                queue 'toolong'; queue ''; 'EXECIO * DISKW OUT'; say rc
                t.1 = ''; 'EXECIO 2 DISKW OUT (STEM T.'
                'EXECIO 0 DISKW KEPT (FINIS'; 'EXECIO * DISKR KEPT (STEM K. FINIS'; say k.0
                'EXECIO 0 DISKW KEPT (OPEN FINIS'; 'EXECIO * DISKR KEPT (STEM K.'; say k.0
                """, kept()).ok();
        assertThat(ran.lines()).endsWith("1", "1", "0");
        assertThat(site.records("ALICE.WRITTEN")).hasSize(453).endsWith("450", "tool", "", "T.2");
    }

    private static String kept() throws IOException {
        dataset("ALICE.KEPT", "LRECL=8", "A");
        return "//KEPT DD DSN=ALICE.KEPT,DISP=OLD";
    }

    @Test
    void diskruRewritesTheLastRecordReadEvenUnderMod() throws Exception {
        dataset("ALICE.UPDATED", "RECFM=VB,LRECL=84", "AAA", "BBB", "CCC");
        Ran ran = rexx("""
                'EXECIO 1 DISKRU D 2'; pull old; push 'x'old
                'EXECIO 1 DISKW D'; first = rc; push 'again'
                'EXECIO 1 DISKW D'; say first rc
                """, "//D DD DSN=ALICE.UPDATED,DISP=MOD").ok();
        assertThat(ran.lines()).endsWith("1 20");
        assertThat(site.records("ALICE.UPDATED")).containsExactly("AAA", "xBB", "CCC");
    }

    @Test
    void everyByteOfAnEbcdicRecordSurvivesBeingReadAndWritten() throws Exception {
        byte[] all = new byte[256];
        IntStream.range(0, 256).forEach(i -> all[i] = (byte) i);
        site.putMember("ALICE.EBCDIC", "A", new Layout(RecordFormat.FB, 256, CodePage.named("037")), all);
        Ran ran = rexx("""
                "ALLOC F(I) DA(EBCDIC(A)) SHR"; "ALLOC F(O) DA(EBCDIC(B)) SHR"
                'EXECIO 1 DISKR I (STEM R.'; 'EXECIO 1 DISKW O (STEM R. FINIS'
                'EXECIO 1 DISKR O (STEM S.'
                say substr(r.1, 194, 3) (r.1 == s.1) verify(xrange(), r.1)
                """).ok();
        assertThat(ran.lines()).containsExactly("ABC 1 0");
    }

    @Test
    void externalRoutinesShareTheStackAndNotTheVariables() throws Exception {
        site.putCards("ALICE.EXEC", "UPPER", "queue x; return arg(1) arg(2, 'O') arg(3)");
        site.putCards("ALICE.EXEC", "BLANK", "return ''");
        site.putCards("ALICE.EXEC", "LOOP", "return loop()");
        Ran ran =
                rexx("x = 1; say upper('a',,'c') blank()'|'; pull y; call empty; say y result\nsay time(); exit; time: return 'own'")
                        .ok();
        assertThat(ran.lines()).containsExactly("a 1 c |", "X RESULT", "own");
        assertThat(rexx("say loop()").ended("CC 0012").text()).contains("Control stack full");
    }

    @Test
    void outtrapAndMsgCatchTheOutputOfCommands() throws Exception {
        site.putCards("ALICE.EXEC", "TALK", "say 'inner'");
        Ran ran = rexx("""
                call outtrap 'L.'; 'LISTDS EXEC MEMBERS'; n = l.0; '%TALK'; say l.1 l.6
                n = n + 1; say l.n (l.0 = n)
                call outtrap 'M.', 2, 'NOCONCAT'; 'TIME'; 'LISTDS EXEC'; say m.0 m.trapped
                say outtrap('OFF') msg('OFF'); 'FREE F(NONE)'; say rc msg()
                """).ok();
        assertThat(ran.lines()).containsExactly("ALICE.EXEC --MEMBERS--", "inner 1", "2 5", "OFF ON", "12 OFF");
    }

    @Test
    void functionsDescribeDataSetsTheJobAndTheClockOfTheSite() throws Exception {
        Ran ran = rexx("""
                say sysdsn('EXEC(MAIN)')','sysdsn("'ALICE.EXEC(NO)'")','sysdsn('no')
                say listdsi('SYSEXEC FILE') sysdsname sysdsorg sysrecfm syslrecl
                say listdsi('NO') sysreason mvsvar('SYMDEF','LDATE')
                say userid() sysvar('SYSENV') mvsvar('SYMDEF','JOBNAME') mvsvar(sysname)
                say date() date('J') date('S') date('B') date('W') time() time('C')
                say date('S','12/31/99','U','-') date('N',0,'B') date('E','24060','J')
                say bpxwdyn('alloc da(alice.exec) shr rtddn(dd)') listdsi(dd 'FILE')
                """).ok();
        assertThat(ran.lines())
                .containsExactly(
                        "OK,MEMBER NOT FOUND,DATASET NOT FOUND",
                        "0 ALICE.EXEC PO FB 80",
                        "16 0005 240229",
                        "ALICE BACK TSO SYSA",
                        "29 Feb 2024 24060 20240229 738944 Thursday 13:04:05 1:04pm",
                        "1999-12-31 1 Jan 0001 29/02/24",
                        "0 0");
    }

    @Test
    void linkmvsPassesAParmAndAUtilitysDdNames() throws Exception {
        Ran ran = rexx("""
                p = 5; address linkmvs 'CODE P'; say rc; address attach 'CODE 6'; say rc
                'ALLOC F(A) DUMMY'; 'ALLOC F(B) SYSOUT'; 'ALLOC F(TO) DA(*)'
                p = ''; dds = copies('00'x, 32)'A       B       'copies('00'x, 8)
                dds = dds'FROM    TO      '; address linkmvs 'IEBGENER P DDS'; exit rc
                """, "//FROM DD *\ncopied\n/*").ok();
        assertThat(ran.lines()).containsExactly("5", "6", "copied");
    }

    @Test
    void cancelEndsALoopingExecAndLosesNothingOfAFileOpenForUpdate() throws Exception {
        dataset("ALICE.SAFE", "LRECL=8", "A", "B");
        script("ARRIVE", "touch " + site.home.resolve("LOOP.in"));
        site.putCards(
                "ALICE.EXEC",
                "SPIN",
                "'EXECIO 1 DISKRU D'; 'EXECIO 1 DISKW D'\nsay 'looping'; 'ARRIVE'; do forever; end");
        JobRecord job = site.submit(jcl("IKJEFT01,PARM=SPIN", "", "//D DD DSN=ALICE.SAFE,DISP=SHR"));
        site.awaitArrival("LOOP");
        site.operations.cancel(job.id());
        assertThat(result(site.awaitEnd(job)).ended("ABEND S222").lines()).containsExactly("looping");
        assertThat(site.records("ALICE.SAFE")).containsExactly("A", "B");
    }
}
