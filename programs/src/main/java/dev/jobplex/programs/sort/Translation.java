package dev.jobplex.programs.sort;

import dev.jobplex.records.CodePage;

/** TRAN=: what happens to bytes as they are copied. */
enum Translation {
    NONE,
    LTOU,
    UTOL,
    ALTSEQ,
    ATOE,
    ETOA,
    HEX,
    UNHEX,
    BIT,
    UNBIT;

    /** Like {@link System#arraycopy}, the two ranges may overlap. It serves one thread. */
    @FunctionalInterface
    interface Copier {
        void copy(byte[] from, int offset, byte[] into, int intoOffset, int length);
    }

    private static final String DIGITS = "0123456789ABCDEF";
    private static final int HEX_BITS = 4;

    /** The bytes written for so many read. */
    int lengthOf(int length) {
        return switch (this) {
            case HEX -> 2 * length;
            case UNHEX -> (length + 1) / 2;
            case BIT -> Byte.SIZE * length;
            case UNBIT -> (length + Byte.SIZE - 1) / Byte.SIZE;
            default -> length;
        };
    }

    Copier bind(Encoding encoding) {
        CodePage codePage = encoding.codePage();
        return switch (this) {
            case NONE -> System::arraycopy;
            case LTOU -> mapping(replacing(CharacterClass.LC.bytes(codePage), CharacterClass.UC.bytes(codePage)));
            case UTOL -> mapping(replacing(CharacterClass.UC.bytes(codePage), CharacterClass.LC.bytes(codePage)));
            case ALTSEQ -> mapping(encoding.altseq());
            case ATOE -> mapping(replacing(FieldRules.identity(), asciiToEbcdic(encoding)));
            case ETOA -> mapping(replacing(asciiToEbcdic(encoding), FieldRules.identity()));
            case HEX -> staged(spelling(codePage.encode(DIGITS), HEX_BITS));
            case BIT -> staged(spelling(codePage.encode(DIGITS), 1));
            case UNHEX -> staged(packing(codePage.encode(DIGITS), HEX_BITS));
            case UNBIT -> staged(packing(codePage.encode(DIGITS), 1));
        };
    }

    /** Data that only stands in for EBCDIC is ASCII already. */
    private static byte[] asciiToEbcdic(Encoding encoding) {
        return encoding.imitatesEbcdic() && !encoding.codePage().isEbcdic()
                ? FieldRules.identity()
                : CodePage.named("IBM1047").encode(CodePage.LATIN_1.decode(FieldRules.identity()));
    }

    private static byte[] replacing(byte[] old, byte[] replacements) {
        byte[] table = FieldRules.identity();
        for (int i = 0; i < old.length; i++) {
            table[old[i] & 0xFF] = replacements[i];
        }
        return table;
    }

    private static Copier mapping(byte[] table) {
        return (from, offset, into, intoOffset, length) -> {
            System.arraycopy(from, offset, into, intoOffset, length);
            for (int i = intoOffset; i < intoOffset + length; i++) {
                into[i] = table[into[i] & 0xFF];
            }
        };
    }

    /** Lets the ranges of a copier overlap. */
    private static Copier staged(Copier copier) {
        var stage = new Row();
        return (from, offset, into, intoOffset, length) -> {
            stage.set(from, offset, length);
            copier.copy(stage.bytes(), 0, into, intoOffset, length);
        };
    }

    private static Copier spelling(byte[] digits, int bits) {
        return (from, offset, into, intoOffset, length) -> {
            int at = intoOffset;
            for (int i = offset; i < offset + length; i++) {
                for (int shift = Byte.SIZE - bits; shift >= 0; shift -= bits) {
                    into[at++] = digits[(from[i] >> shift) & ((1 << bits) - 1)];
                }
            }
        };
    }

    /** A character that is no digit counts as 0, and so do those that the last byte lacks. */
    private static Copier packing(byte[] digits, int bits) {
        byte[] values = new byte[256];
        for (int value = 0; value < 1 << bits; value++) {
            values[digits[value] & 0xFF] = (byte) value;
        }
        int perByte = Byte.SIZE / bits;
        return (from, offset, into, intoOffset, length) -> {
            for (int first = 0; first < length; first += perByte) {
                int packed = 0;
                for (int i = first; i < first + perByte; i++) {
                    packed = packed << bits | (i < length ? values[from[offset + i] & 0xFF] : 0);
                }
                into[intoOffset + first / perByte] = (byte) packed;
            }
        };
    }
}
