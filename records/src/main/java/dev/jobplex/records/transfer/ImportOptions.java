package dev.jobplex.records.transfer;

import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a file to import. Null stands for an option that was not given.
 *
 * @param binary whether the bytes are kept as they are
 * @param encoding the file's; text is converted from it, and binary data is tagged with it
 */
public record ImportOptions(
        @Nullable RecordFormat recfm,
        @Nullable Integer lrecl,
        boolean binary,
        @Nullable Charset encoding) {
    public static final ImportOptions NONE = new ImportOptions(null, null, false, null);

    private static final int CARD_LENGTH = 80;

    /** From the user's words. */
    public static ImportOptions parse(
            @Nullable String recfm, @Nullable Integer lrecl, boolean binary, @Nullable String encoding)
            throws RecordException {
        return new ImportOptions(
                recfm == null ? null : formatNamed(recfm), lrecl, binary, encoding == null ? null : charset(encoding));
    }

    private static RecordFormat formatNamed(String name) throws RecordException {
        return RecordFormat.parse(name)
                .orElseThrow(() -> new RecordException(
                        "unknown RECFM " + name + ": use F, FB, V or VB (each also with A or M), U or LSEQ"));
    }

    private static Charset charset(String name) throws RecordException {
        try {
            return CodePage.charsetNamed(name);
        } catch (IllegalArgumentException e) {
            throw new RecordException(
                    "unknown encoding " + name + ": use a name such as UTF-8, ISO-8859-1, IBM037 or IBM1047");
        }
    }

    /** The file's code page, if it is single-byte EBCDIC that is to be converted. */
    public Optional<CodePage> convertedEbcdic() {
        boolean converted = encoding != null
                && !binary
                && isEbcdic()
                && encoding.newEncoder().maxBytesPerChar() == 1;
        return converted ? Optional.ofNullable(encoding).map(CodePage::new) : Optional.empty();
    }

    /**
     * The layout of a data set that is created, or replaced as a whole.
     *
     * @param existing that of the data set being replaced, which holds unless an option says otherwise
     * @throws RecordException if the options give no valid layout
     */
    public Layout layout(@Nullable Layout existing, CodePage site) throws RecordException {
        RecordFormat format = format(existing == null ? null : existing.recfm());
        try {
            return new Layout(format, length(format, existing), codePage(format, existing, site));
        } catch (IllegalArgumentException e) {
            throw new RecordException(String.valueOf(e.getMessage()));
        }
    }

    /**
     * The layout of one member that joins a library, which is the library's.
     *
     * @throws RecordException if the options ask for another
     */
    public Layout memberLayout(Layout library) throws RecordException {
        Layout wanted = layout(library, library.codePage());
        if (!wanted.equals(library)) {
            throw new RecordException(
                    "the library is " + library + " in " + library.codePage().name() + ", so a member cannot be "
                            + wanted + " in " + wanted.codePage().name());
        }
        return library;
    }

    boolean keepsBytes(RecordFormat format) {
        return binary || format == RecordFormat.U;
    }

    boolean isEbcdic() {
        return encoding != null && encoding.canEncode() && Arrays.equals(" ".getBytes(encoding), new byte[] {0x40});
    }

    private RecordFormat format(@Nullable RecordFormat existing) {
        if (recfm != null) {
            return recfm;
        }
        if (existing != null && (existing.isFixed() || existing.isVariable())) {
            return existing;
        }
        if (lrecl != null) {
            return RecordFormat.FB;
        }
        if (binary) {
            return existing != null ? existing : RecordFormat.U;
        }
        return existing != null && encoding == null ? existing : RecordFormat.LSEQ;
    }

    private int length(RecordFormat format, @Nullable Layout existing) {
        if (lrecl != null) {
            return lrecl;
        }
        if (existing != null && isSameKind(format, existing.recfm())) {
            return existing.lrecl();
        }
        if (format.isFixed()) {
            return CARD_LENGTH;
        }
        return format.isVariable() ? Layout.MAX_VARIABLE_LRECL : Layout.MAX_LRECL;
    }

    private static boolean isSameKind(RecordFormat a, RecordFormat b) {
        return a == b || (a.isFixed() && b.isFixed()) || (a.isVariable() && b.isVariable());
    }

    private CodePage codePage(RecordFormat format, @Nullable Layout existing, CodePage site) {
        if (encoding != null && keepsBytes(format)) {
            return new CodePage(encoding);
        }
        return existing == null || isEbcdic() ? site : existing.codePage();
    }
}
