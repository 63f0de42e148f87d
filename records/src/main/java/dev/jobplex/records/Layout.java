package dev.jobplex.records;

/**
 * Everything needed to read or write a file's records.
 *
 * @param lrecl as on z/OS, it counts the RDW of a variable record; for LSEQ it is the longest line, for U the longest
 *     block
 */
public record Layout(RecordFormat recfm, int lrecl, CodePage codePage) {
    public static final int MAX_LRECL = 32_760;
    public static final int RDW_LENGTH = 4;

    /** The longest variable record that fits in a block, behind the block's descriptor word. */
    public static final int MAX_VARIABLE_LRECL = MAX_LRECL - RDW_LENGTH;

    public Layout {
        int least = recfm.isVariable() ? RDW_LENGTH + 1 : 1;
        if (lrecl < least || lrecl > MAX_LRECL) {
            throw new IllegalArgumentException(
                    "LRECL=" + lrecl + " is outside " + least + " to " + MAX_LRECL + " for RECFM=" + recfm);
        }
    }

    public static Layout cards(CodePage codePage) {
        return new Layout(RecordFormat.FB, 80, codePage);
    }

    public static Layout lines(CodePage codePage) {
        return new Layout(RecordFormat.LSEQ, MAX_LRECL, codePage);
    }

    /** The most data bytes that one record holds. */
    public int capacity() {
        return recfm.isVariable() ? lrecl - RDW_LENGTH : lrecl;
    }

    /** Whether records of both layouts can share a file: blocking and carriage control make no difference. */
    public boolean isStoredLike(Layout other) {
        return recfm.name().charAt(0) == other.recfm.name().charAt(0)
                && lrecl == other.lrecl
                && codePage.equals(other.codePage);
    }

    @Override
    public String toString() {
        return "RECFM=" + recfm + ",LRECL=" + lrecl;
    }
}
