package dev.jobplex.programs.sort;

import dev.jobplex.records.ZosName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of PARM, OPTION and SORT. One that is applied later overrides an earlier one. */
final class Options {
    /** What an event does to the return code. */
    enum Severity {
        RC0(0),
        RC4(4),
        RC16(16);

        private final int code;

        Severity(int code) {
            this.code = code;
        }

        static Severity of(Term operand) {
            Term value = operand.value().inside();
            if (!value.is("RC0", "RC4", "RC16")) {
                throw value.unexpected("RC0, RC4 OR RC16");
            }
            return valueOf(value.text());
        }

        int code() {
            return code;
        }
    }

    static final long MOST_RECORDS = 999_999_999_999_999L;

    /** They steer storage, devices and listings, or ask for what is always done. */
    private static final Set<String> WITHOUT_EFFECT = Set.of(("EQUALS NOEQUALS DYNALLOC DYNAPCT DYNSPC FILSZ SIZE"
                    + " MAINSIZE CORE AVGRLEN HIPRMAX DSPSIZE MOSIZE MOWRK NOMOWRK ARESALL ARESINV RESALL RESINV DSA"
                    + " ODMAXBF SDB NOSDB CINV NOCINV CKPT CHKPT WORK FILES WRKREL NOWRKREL WRKSEC NOWRKSEC USEWKDD"
                    + " OUTREL NOOUTREL NOOUTSEC NOBLKSET BSAM VERIFY NOVERIFY CHECK NOCHECK LIST NOLIST LISTX NOLISTX"
                    + " MSGPRT SMF STIMER NOSTIMER ESTAE NOESTAE SOLRF"
                    + " EXITCK EXPMAX EXPOLD EXPRES TUNE ZSORT NOZSORT ELAP CPU IO INCORE RELEASE RLSOUT NORLSOUT"
                    + " SPANINC COBEXIT MSG FLAG NOFLAG PRINT BMSG DIAG BALN OSCL POLY VSCORE VSCORET")
            .split(" ", -1));

    private static final Set<String> DD_OPTIONS = Set.of("MSGDDN", "SORTDD", "SORTIN", "SORTOUT", "MERGEIN");
    private static final Set<String> DEBUG_WITHOUT_EFFECT =
            Set.of("ABSTP", "BSAM", "CFW", "NOCFW", "ESTAE", "NOESTAE", "NOASSIST", "DUMP", "NODUMP", "EQUCOUNT");
    private static final int USUAL_YEARS_PAST = 80;
    private static final int MOST_MERGE_INPUTS = 100;

    private final int thisYear;
    private final Map<Integer, Integer> altseq = new HashMap<>();
    private final Map<String, List<String>> ddnames = new HashMap<>();
    private int firstYear;
    private boolean alternateCharacters;
    private boolean abendOnError;
    private boolean copy;
    private long skip;
    private long stopAfter = Long.MAX_VALUE;
    private boolean allowShort;
    private boolean padShortCompares;
    private boolean truncateLong;
    private boolean printableSums = true;
    private boolean signedZero = true;
    private boolean reset = true;
    private boolean emptyVsam = true;
    private boolean vsamInPlace;
    private Severity emptySortout = Severity.RC0;
    private Severity emptyOutfil = Severity.RC0;
    private Severity overflow = Severity.RC0;
    private Severity padding = Severity.RC0;
    private Severity truncation = Severity.RC0;

    Options(int thisYear) {
        this.thisYear = thisYear;
        this.firstYear = thisYear - USUAL_YEARS_PAST;
    }

    /** Of the operands of DEBUG only ABEND and NOABEND have an effect. */
    static List<Term> ofDebug(Statement debug) {
        List<Term> effective = new ArrayList<>();
        for (Term operand : debug.operands()) {
            if (operand.is("ABEND", "NOABEND")) {
                effective.add(operand);
            } else if (!DEBUG_WITHOUT_EFFECT.contains(operand.keyword())) {
                throw debug.unexpected(operand);
            }
        }
        return effective;
    }

    static boolean namesDd(Term operand) {
        return DD_OPTIONS.contains(operand.keyword());
    }

    void apply(Term operand, Symbols symbols) {
        switch (operand.keyword()) {
            case "SKIPREC" -> skip = count(operand, symbols, 0);
            case "STOPAFT" -> stopAfter = count(operand, symbols, 1);
            case "NULLOUT" -> emptySortout = Severity.of(operand);
            case "NULLOFL" -> emptyOutfil = Severity.of(operand);
            case "OVFLO" -> overflow = Severity.of(operand);
            case "PAD" -> padding = Severity.of(operand);
            case "TRUNC" -> truncation = Severity.of(operand);
            case "Y2PAST", "CENTWIN", "CENTURY" ->
                firstYear = firstYear(operand.value().inside());
            case "MSGDDN", "SORTIN", "SORTOUT" -> name(operand, 1, 8);
            case "SORTDD" -> name(operand, 1, 4);
            case "MERGEIN" -> name(operand, MOST_MERGE_INPUTS, 8);
            case "RC16" -> {
                if (!operand.value().is("ABE")) {
                    throw operand.value().unexpected("ABE");
                }
                abendOnError = true;
            }
            case "ABEND", "NOABEND", "NORC16" -> abendOnError = isOn(operand);
            case "CHALT", "NOCHALT" -> alternateCharacters = isOn(operand);
            case "COPY" -> copy = isOn(operand);
            case "VLSHRT", "NOVLSHRT" -> allowShort = isOn(operand);
            case "VLSCMP", "NOVLSCMP" -> padShortCompares = isOn(operand);
            case "VLLONG", "NOVLLONG" -> truncateLong = isOn(operand);
            case "ZDPRINT", "NZDPRINT" -> printableSums = isOn(operand);
            case "SZERO", "NOSZERO" -> signedZero = isOn(operand);
            case "RESET", "NORESET" -> reset = isOn(operand);
            case "VSAMEMT", "NVSAMEMT" -> emptyVsam = isOn(operand);
            case "VSAMIO", "NOVSAMIO" -> vsamInPlace = isOn(operand);
            default -> {
                if (!WITHOUT_EFFECT.contains(operand.keyword())) {
                    throw operand.unexpected("AN OPTION");
                }
            }
        }
    }

    private static long count(Term operand, Symbols symbols, int least) {
        Term value = operand.value().inside();
        return value.isNumber() || !symbols.defines(value)
                ? value.longNumber("A COUNT", least, MOST_RECORDS)
                : Subparameters.number(value, symbols, "A COUNT", least, MOST_RECORDS);
    }

    /** Each switch is turned off by a name that starts with N. */
    private static boolean isOn(Term operand) {
        operand.requireNoValue();
        return !operand.keyword().startsWith("N");
    }

    /** A window that slides with the current year, or a fixed one. */
    private int firstYear(Term value) {
        int given = value.number("A NUMBER OF YEARS OR A YEAR", 0, 3000);
        if (given > 100 && given < 1000) {
            throw value.unexpected("0 TO 100 YEARS, OR A YEAR FROM 1000 TO 3000");
        }
        return given <= 100 ? thisYear - given : given;
    }

    private void name(Term operand, int mostNames, int longest) {
        List<Term> names = operand.value().items();
        if (names.size() > mostNames) {
            throw SortError.syntax(names.get(mostNames).place(), "TOO MANY NAMES FOR " + operand.keyword());
        }
        for (Term name : names) {
            if (!ZosName.isValid(name.text()) || name.text().length() > longest) {
                throw name.unexpected("A NAME OF UP TO " + longest + " CHARACTERS");
            }
        }
        ddnames.put(operand.keyword(), names.stream().map(Term::text).toList());
    }

    /** A SORT or MERGE statement overrides the COPY of a weaker source. */
    void forgetCopy() {
        copy = false;
    }

    /** A pair of ALTSEQ. */
    void move(int code, int position) {
        altseq.put(code, position);
    }

    Map<Integer, Integer> altseq() {
        return altseq;
    }

    boolean alternateCharacters() {
        return alternateCharacters;
    }

    /** Of the century window. */
    int firstYear() {
        return firstYear;
    }

    boolean abendOnError() {
        return abendOnError;
    }

    Optional<String> msgddn() {
        return ddname("MSGDDN");
    }

    Optional<String> sortdd() {
        return ddname("SORTDD");
    }

    Optional<String> sortin() {
        return ddname("SORTIN");
    }

    Optional<String> sortout() {
        return ddname("SORTOUT");
    }

    List<String> mergein() {
        return ddnames.getOrDefault("MERGEIN", List.of());
    }

    private Optional<String> ddname(String option) {
        return ddnames.getOrDefault(option, List.of()).stream().findFirst();
    }

    boolean copy() {
        return copy;
    }

    long skip() {
        return skip;
    }

    long stopAfter() {
        return stopAfter;
    }

    boolean allowShort() {
        return allowShort;
    }

    /** For the bytes that a short variable record lacks, or null if such a record is an error. */
    @Nullable
    Byte shortFill() {
        return allowShort ? Byte.valueOf((byte) 0) : null;
    }

    boolean padShortCompares() {
        return padShortCompares;
    }

    boolean truncateLong() {
        return truncateLong;
    }

    boolean printableSums() {
        return printableSums;
    }

    boolean signedZero() {
        return signedZero;
    }

    boolean reset() {
        return reset;
    }

    boolean emptyVsam() {
        return emptyVsam;
    }

    boolean vsamInPlace() {
        return vsamInPlace;
    }

    Severity emptySortout() {
        return emptySortout;
    }

    Severity emptyOutfil() {
        return emptyOutfil;
    }

    Severity overflow() {
        return overflow;
    }

    Severity padding() {
        return padding;
    }

    Severity truncation() {
        return truncation;
    }
}
