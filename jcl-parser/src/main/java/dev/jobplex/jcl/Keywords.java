package dev.jobplex.jcl;

import static dev.jobplex.jcl.Keyword.Support.ACCEPTED;
import static dev.jobplex.jcl.Keyword.Support.HONOURED;
import static dev.jobplex.jcl.Keyword.Support.REFUSED;
import static dev.jobplex.jcl.Keyword.Support.WARNED;

import dev.jobplex.jcl.Keyword.Support;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every statement and parameter of the JCL reference, and what is done with it. docs/jcl.md shows the same rows. */
final class Keywords {
    enum Group {
        STATEMENT,
        JOB,
        EXEC,
        DD,
        DCB,
        OUTPUT,
        JCLLIB,
        INCLUDE,
        EXPORT,
        NOTIFY,
        SCHEDULE,
        JOBGROUP,
        GJOB,
        JOBSET,
        AFTER,
        BEFORE,
        CONCURRENT,
        JES2,
        JOBPARM,
        JES3
    }

    /** {@code names} is a list divided by blanks, in which {@code NAME=SYNONYM} gives two spellings. */
    record Row(Group group, Support support, String names, String note) {}

    /** The statements that define a job group. */
    static final List<String> OF_GROUPS =
            List.of("JOBGROUP", "ENDGROUP", "GJOB", "JOBSET", "SJOB", "ENDSET", "AFTER", "BEFORE", "CONCURRENT");

    private static final String NETWORK = "see [network job entry](nje.md)";
    private static final String NO_COMMANDS = "a job cannot issue operator commands";
    private static final String NO_MAIL = "no mail is sent";
    private static final String SITE_LIBRARIES = "JCLLIB ORDER and the site's procedure libraries are searched";
    private static final List<Row> ROWS = new ArrayList<>();
    private static final Map<Group, Map<String, Keyword>> BY_NAME = new EnumMap<>(Group.class);

    static {
        for (Group group : Group.values()) {
            BY_NAME.put(group, new HashMap<>());
        }
        statements();
        job();
        exec();
        dd();
        output();
        groups();
        jes();
    }

    private Keywords() {}

    static @Nullable Keyword find(Group group, String name) {
        return of(group).get(name);
    }

    static Set<String> names(Group group) {
        return of(group).keySet();
    }

    private static Map<String, Keyword> of(Group group) {
        return Objects.requireNonNull(BY_NAME.get(group));
    }

    static List<Row> rows() {
        return List.copyOf(ROWS);
    }

    private static void statements() {
        Group group = Group.STATEMENT;
        add(group, HONOURED, "JOB EXEC DD PROC PEND SET EXPORT INCLUDE JCLLIB IF ELSE ENDIF OUTPUT", "");
        add(group, ACCEPTED, "CNTL ENDCNTL PRINTDEV", "printer control");
        add(group, HONOURED, "NOTIFY", "");
        add(group, HONOURED, "SCHEDULE " + String.join(" ", OF_GROUPS), "");
        add(group, HONOURED, "XMIT", NETWORK);
        add(group, REFUSED, "COMMAND", NO_COMMANDS);
        add(Group.JCLLIB, HONOURED, "ORDER", "");
        add(Group.JCLLIB, WARNED, "PROCLIB", SITE_LIBRARIES);
        add(Group.INCLUDE, HONOURED, "MEMBER", "");
        add(Group.EXPORT, HONOURED, "SYMLIST", "");
        add(Group.NOTIFY, HONOURED, "USER WHEN TYPE", "TYPE=EMAIL draws a warning");
        add(Group.NOTIFY, WARNED, "EMAIL", NO_MAIL);
    }

    private static void job() {
        Group group = Group.JOB;
        add(
                group,
                HONOURED,
                "CLASS COND DSENQSHR GDGBIAS JOBRC MSGCLASS MSGLEVEL NOTIFY PRTY RESTART SCHENV SYSAFF SYSTEM TIME"
                        + " TYPRUN USER",
                "");
        add(group, ACCEPTED, "ADDRSPC CCSID JESLOG MEMLIMIT PERFORM RD REGION REGIONX UJOBCORR", "");
        add(group, ACCEPTED, "BYTES CARDS LINES PAGES", "not enforced; CANCEL or DUMP draws a warning");
        add(group, ACCEPTED, "EMAIL GROUP SECLABEL", "not checked; they give and take no rights");
        add(group, ACCEPTED, "PASSWORD", "never checked, listed or stored; it does not allow another USER");
    }

    private static void exec() {
        Group group = Group.EXEC;
        add(group, HONOURED, "PGM PROC ABDISPCC COND PARM PARMDD TIME", "");
        add(
                group,
                ACCEPTED,
                "ACCT ADDRSPC CCSID DPRTY DYNAMNBR MEMLIMIT PERFORM RD REGION REGIONX RLSTMOUT TVSAMCOM TVSMSG",
                "");
    }

    private static void dd() {
        Group group = Group.DD;
        add(
                group,
                HONOURED,
                "* DATA DUMMY=DYNAM NULLOVRD DCB DDNAME DISP DLM DSN=DSNAME DSNTYPE FILEDATA GDGORDER HOLD LIKE OUTLIM"
                        + " OUTPUT PATH PATHDISP PATHMODE PATHOPTS REFDD SYMBOLS SYMLIST SYSOUT TERM",
                "");
        add(group, ACCEPTED, "SPACE", "only directory blocks count: they ask for a library");
        add(
                group,
                ACCEPTED,
                "ACCODE AMP AVGREC BLKSZLIM CCSID CHKPT DATACLAS EATTR EXPDT FREE FREEVOL LABEL LGSTREAM MAXGENS"
                        + " MGMTCLAS RETPD RLS ROACCESS STORCLAS UNIT VOL=VOLUME",
                "devices, volumes and storage management");
        add(group, ACCEPTED, "BURST CHARS CNTL COPIES DEST FCB FLASH MODIFY SEGMENT SPIN UCS", "printing");
        add(
                group,
                WARNED,
                "DSKEYLBL KEYENCD1 KEYENCD2 KEYLABL1 KEYLABL2 PROTECT SECMODEL",
                "data sets are not encrypted and have no security profiles");
        add(group, ACCEPTED, "AFF SEP SPLIT SUBALLOC", "obsolete");
        add(group, HONOURED, "KEYOFF RECORG", "for a new VSAM cluster; RECORG=LS is refused");
        add(group, REFUSED, "DSID QNAME SUBSYS", "there is no such device or subsystem");
        add(Group.DCB, HONOURED, "BLKSIZE DSORG KEYLEN LRECL RECFM", "");
        add(
                Group.DCB,
                ACCEPTED,
                "BFALN BFTEK BUFIN BUFL BUFMAX BUFNO BUFOFF BUFOUT BUFSIZE CPRI CYLOFL DEN DIAGNS EROPT FUNC GNCP INTVL"
                        + " IPLTXID LIMCT MODE NCP NTM OPTCD PCI PRTSP RESERVE RKP STACK THRESH TRTCH",
                "buffers and devices");
        add(Group.DCB, ACCEPTED, "BUFRQ CODE HIARCHY SOWA", "obsolete");
    }

    private static void output() {
        Group group = Group.OUTPUT;
        add(group, HONOURED, "CLASS DEFAULT OUTDISP WRITER", "");
        add(
                group,
                ACCEPTED,
                "ADDRESS AFPPARMS AFPSTATS BUILDING BURST CHARS CKPTLINE CKPTPAGE CKPTSEC COLORMAP COMPACT COMSETUP"
                        + " CONTROL COPIES COPYCNT DATACK DDNAME DEPT DEST DPAGELBL DUPLEX FCB FLASH FORMDEF FORMLEN"
                        + " FORMS FSSDATA GROUPID INDEX INTRAY JESDS LINDEX LINECT MERGE MODIFY NAME NOTIFY OFFSETXB"
                        + " OFFSETXF OFFSETYB OFFSETYF OUTBIN OVERLAYB OVERLAYF OVFL PAGEDEF PIMSG PORTNO PRMODE"
                        + " PRTATTRS PRTERROR PRTOPTNS PRTQUEUE PRTY RESFMT RETAINF RETAINS RETRYL RETRYT ROOM SYSAREA"
                        + " THRESHLD TITLE TRC UCS USERDATA USERLIB USERPATH",
                "printing");
        add(group, WARNED, "MAILBCC MAILCC MAILFILE MAILFROM MAILTO REPLYTO", NO_MAIL);
    }

    private static void groups() {
        add(Group.SCHEDULE, HONOURED, "AFTER BEFORE DELAY HOLDUNTL JOBGROUP STARTBY WITH", "");
        add(Group.JOBGROUP, HONOURED, "ERROR HOLD ONERROR OWNER SCHENV SYSAFF SYSTEM TYPE", "");
        add(Group.JOBGROUP, ACCEPTED, "EMAIL GROUP SECLABEL", "not checked; they give and take no rights");
        add(Group.JOBGROUP, ACCEPTED, "PASSWORD", "never checked, listed or stored; it does not allow another OWNER");
        add(Group.GJOB, HONOURED, "FLUSHTYP", "");
        add(Group.JOBSET, HONOURED, "FLUSHTYP", "");
        add(Group.AFTER, HONOURED, "NAME WHEN ACTION OTHERWISE", "");
        add(Group.BEFORE, HONOURED, "NAME WHEN ACTION OTHERWISE", "");
        add(Group.CONCURRENT, HONOURED, "NAME", "");
    }

    private static void jes() {
        Group group = Group.JES2;
        add(group, HONOURED, "/*JOBPARM /*PRIORITY /*NOTIFY /*EOF /*DEL /*PURGE", "");
        add(group, ACCEPTED, "/*MESSAGE /*NETACCT /*OUTPUT /*SETUP /*SIGNOFF /*SIGNON", "");
        add(group, HONOURED, "/*ROUTE", "XEQ; PRINT and PUNCH are accepted");
        add(group, HONOURED, "/*XEQ /*XMIT", NETWORK);
        add(group, REFUSED, "/*$", NO_COMMANDS);
        add(group, REFUSED, "/*SCAN", "use TYPRUN=SCAN");
        add(Group.JOBPARM, HONOURED, "RESTART=E SYSAFF=S", "");
        add(
                Group.JOBPARM,
                ACCEPTED,
                "BURST=B BYTES=M CARDS=C COPIES=N FORMS=F LINECT=K LINES=L NOLOG=J PAGES=G ROOM=R TIME=T",
                "printing and estimates");
        add(Group.JOBPARM, WARNED, "PROCLIB=P", SITE_LIBRARIES);
        add(
                Group.JES3,
                WARNED,
                "//*DATASET //*ENDDATASET //*ENDPROCESS //*FORMAT //*MAIN //*NET //*NETACCT //*OPERATOR //**PAUSE"
                        + " //*PROCESS //*ROUTE",
                "a JES3 statement is a comment, as it is under JES2");
    }

    private static void add(Group group, Support support, String names, String note) {
        ROWS.add(new Row(group, support, names, note));

        for (String entry : names.split(" ", -1)) {
            String[] spellings = entry.split("=", -1);
            // Interned, so that looking a parameter up by a literal compares no characters.
            Keyword keyword = new Keyword(spellings[0].intern(), support, note);
            for (String spelling : spellings) {
                of(group).put(spelling, keyword);
            }
        }
    }
}
