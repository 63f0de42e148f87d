package dev.jobplex.programs.tso;

import java.util.stream.Stream;

/**
 * The keywords of the commands. A command takes any start of one that no other of its keywords shares. The order
 * matters: ALLOCATE, EXEC, PROFILE and SEND each take a range of them.
 */
enum Keyword {
    DATASET(Takes.LIST, "DSNAME", "DA", "DS", "DSN"),
    FILE(Takes.LIST, "DDNAME", "F", "FI", "DD"),
    DUMMY,
    OLD,
    SHR,
    MOD,
    NEW,
    SYSOUT(Takes.OPTIONAL_LIST),
    KEEP,
    DELETE,
    CATALOG,
    UNCATALOG,
    RECFM(Takes.LIST),
    LRECL(Takes.LIST),
    BLKSIZE(Takes.LIST),
    DSORG(Takes.LIST),
    DIR(Takes.LIST),
    DSNTYPE(Takes.LIST),
    LIKE(Takes.LIST),
    REFDD(Takes.LIST),
    USING(Takes.LIST),
    REUSE,
    HOLD,
    NOHOLD,
    WRITER(Takes.LIST),
    PATH(Takes.LIST),
    PATHOPTS(Takes.LIST),
    PATHMODE(Takes.LIST),
    PATHDISP(Takes.LIST),
    FILEDATA(Takes.LIST),
    SPACE(Takes.LIST, "SP"),
    TRACKS,
    CYLINDERS,
    BLOCK(Takes.LIST),
    AVBLOCK(Takes.LIST),
    AVGREC(Takes.LIST),
    RELEASE,
    ROUND,
    UNIT(Takes.LIST),
    VOLUME(Takes.LIST),
    MAXVOL(Takes.LIST),
    UCOUNT(Takes.LIST),
    STORCLAS(Takes.LIST),
    MGMTCLAS(Takes.LIST),
    DATACLAS(Takes.LIST),
    EATTR(Takes.LIST),
    EXPDT(Takes.LIST),
    RETPD(Takes.LIST),
    LABEL(Takes.LIST),
    BUFNO(Takes.LIST),
    BUFL(Takes.LIST),
    NCP(Takes.LIST),
    OPTCD(Takes.LIST),
    INPUT,
    OUTPUT,
    DEST(Takes.LIST),
    COPIES(Takes.LIST),
    FORMS(Takes.LIST),
    FCB(Takes.LIST),
    CHARS(Takes.LIST),
    UCS(Takes.LIST),
    FLASH(Takes.LIST),
    BURST,
    NOBURST,
    OUTDES(Takes.LIST),
    SPIN(Takes.LIST),

    ALL,
    ATTRLIST(Takes.LIST),
    STATUS,
    HISTORY,
    MEMBERS,
    SYSNAMES,
    LEVEL,
    ASIS,
    CAPS,
    NOENVB,
    PASSENVB,
    EXEC,
    CLIST,
    LIST,
    NOLIST,
    PROMPT,
    NOPROMPT,
    END(Takes.LIST),
    JOBCHAR(Takes.LIST),
    NOJOBCHAR,
    NOTIFY,
    NONOTIFY,
    INDD(Takes.LIST),
    OUTDD(Takes.LIST),
    TEXT,
    BINARY,
    CONVERT(Takes.OPTIONAL_LIST),
    TO1047,
    FROM1047,
    PREFIX(Takes.LIST),
    NOPREFIX,
    MSGID,
    NOMSGID,
    WTPMSG,
    NOWTPMSG,
    INTERCOM,
    NOINTERCOM,
    PAUSE,
    NOPAUSE,
    MODE(Takes.OPTIONAL_LIST),
    NOMODE,
    RECOVER,
    NORECOVER,
    VARSTORAGE(Takes.LIST),
    USER(Takes.LIST),
    OPERATOR(Takes.OPTIONAL_LIST),
    CN(Takes.LIST),
    NOW,
    LOGON,
    SAVE,
    WAIT,
    NOWAIT,
    ACTIVATE,
    DEACTIVATE,
    RESET,
    APPLICATION(Takes.LIST),
    LIBRARY(Takes.LIST),
    COND,
    UNCOND,
    QUIET,
    DISPLAY,

    SEARCHDD(Takes.LIST);

    enum Takes {
        NOTHING,
        LIST,
        OPTIONAL_LIST
    }

    private final Takes takes;
    private final String aliases;

    Keyword() {
        this(Takes.NOTHING);
    }

    Keyword(Takes takes, String... aliases) {
        this.takes = takes;
        this.aliases = String.join(" ", aliases);
    }

    Takes takes() {
        return takes;
    }

    Stream<String> spellings() {
        return Stream.of((name() + " " + aliases).strip().split(" ", -1));
    }
}
