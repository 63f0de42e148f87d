package dev.jobplex.jcl;

import dev.jobplex.jcl.model.Dcb;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a DD statement's record attributes, and whether it asks for a library. */
final class DcbReader {
    private static final List<String> COMMON_FORMATS = List.of("FB", "FBA", "VB", "VBA", "VBS", "LSEQ");
    private static final List<String> ORGANIZATIONS = List.of("PS", "PSU", "PO", "POU");
    private static final List<String> OTHER_ORGANIZATIONS = List.of("DA", "DAU", "IS", "ISU", "CX", "GS");
    private static final List<String> TYPES = List.of("LIBRARY", "PDS", "BASIC", "LARGE", "EXTREQ", "EXTPREF");

    private static final List<String> OTHER_TYPES = List.of("HFS", "PIPE");
    private static final List<String> CLUSTERS = List.of("KS", "ES", "RR");
    private static final List<String> OTHER_CLUSTERS = List.of("LS");
    private static final int LONGEST_KEY = 255;

    private final Problems problems;
    private final Values values;

    DcbReader(Context context) {
        this.problems = context.problems;
        this.values = context.values;
    }

    /** The coded attributes, with {@code inherited} supplying the rest. */
    Dcb read(ParameterSet parameters, Dcb inherited) {
        Dcb coded = new Dcb(
                recordFormat(parameters.get("RECFM")),
                recordLength(parameters.get("LRECL")),
                blockSize(parameters.get("BLKSIZE")),
                false,
                null,
                vsam(parameters));
        Dcb all = fill(coded, inherited);
        String organization = supported(parameters.get("DSORG"), ORGANIZATIONS, OTHER_ORGANIZATIONS);
        String type = supported(parameters.get("DSNTYPE"), TYPES, OTHER_TYPES);
        boolean library = "LIBRARY".equals(type) || "PDS".equals(type);
        if (organization != null) {
            library |= organization.startsWith("PO");
        } else {
            library |= hasDirectory(parameters.get("SPACE")) || (type == null && inherited.library());
        }
        return new Dcb(all.recfm(), all.lrecl(), all.blksize(), library, all.model(), all.vsam());
    }

    /** LIKE=name or DCB=name. */
    Dcb like(Operand model) {
        String name = Syntax.unquote(model.value());
        if (model.value().startsWith("&") || name.indexOf('(') >= 0) {
            problems.badValue(model, "a model is a cataloged data set, named without a member or generation");
            return Dcb.NONE;
        }
        return new Dcb(null, null, null, false, values.dataSetName(model, name));
    }

    /** What DCB=*.dd copies: DSORG is part of the DCB, but SPACE and DSNTYPE are not. */
    static Dcb dcbOnly(Dcb dcb, ParameterSet parameters) {
        boolean library = dcb.library() && parameters.has("DSORG");
        return new Dcb(
                dcb.recfm(),
                dcb.lrecl(),
                dcb.blksize(),
                library,
                dcb.model(),
                new Dcb.Vsam(null, dcb.vsam().keyLength(), null));
    }

    static Dcb fill(Dcb first, Dcb rest) {
        return new Dcb(
                first.recfm() != null ? first.recfm() : rest.recfm(),
                first.lrecl() != null ? first.lrecl() : rest.lrecl(),
                first.blksize() != null ? first.blksize() : rest.blksize(),
                first.library() || rest.library(),
                first.model() != null ? first.model() : rest.model(),
                fill(first.vsam(), rest.vsam()));
    }

    private static Dcb.Vsam fill(Dcb.Vsam first, Dcb.Vsam rest) {
        return new Dcb.Vsam(
                first.organization() != null ? first.organization() : rest.organization(),
                first.keyLength() != null ? first.keyLength() : rest.keyLength(),
                first.keyOffset() != null ? first.keyOffset() : rest.keyOffset());
    }

    private Dcb.Vsam vsam(ParameterSet parameters) {
        String organization = supported(parameters.get("RECORG"), CLUSTERS, OTHER_CLUSTERS);
        return new Dcb.Vsam(
                organization == null ? null : Dcb.Organization.valueOf(organization),
                values.number(parameters.get("KEYLEN"), 0, LONGEST_KEY),
                values.number(parameters.get("KEYOFF"), 0, Cards.LONGEST));
    }

    private @Nullable String supported(@Nullable Operand operand, List<String> choices, List<String> refused) {
        if (operand == null) {
            return null;
        }
        Operand first = operand.part(0);
        if (refused.contains(first.value())) {
            problems.error(MessageId.UNSUPPORTED, operand, operand.text() + " is not supported");
            return null;
        }
        return values.word(first, choices);
    }

    private static boolean hasDirectory(@Nullable Operand space) {
        return space != null && Names.number(space.part(1).part(2).value()) > 0;
    }

    private @Nullable String recordFormat(@Nullable Operand operand) {
        if (operand == null) {
            return null;
        }
        String format = Values.plain(operand);
        int end = format.startsWith("F") || format.startsWith("V") || format.startsWith("U") ? 1 : 0;
        for (String option : format.startsWith("U") ? List.of("T", "AM") : List.of("B", "S", "T", "AM")) {
            end += end > 0 && end < format.length() && option.indexOf(format.charAt(end)) >= 0 ? 1 : 0;
        }
        if (format.equals("LSEQ") || (end > 0 && end == format.length())) {
            return format;
        }
        String message = format + " is not a record format: use F, V or U, then any of B, S, T and A or M; or LSEQ";
        problems.misspelt(MessageId.BAD_VALUE, operand.valueOnly(), message, format, COMMON_FORMATS);
        return null;
    }

    private @Nullable Integer recordLength(@Nullable Operand operand) {
        if (operand != null && (operand.value().equals("X") || operand.value().endsWith("K"))) {
            problems.error(
                    MessageId.UNSUPPORTED,
                    operand,
                    operand.text() + " is not supported: a record has at most 32,760 bytes");
            return null;
        }
        Integer length = values.number(operand, 0, Cards.LONGEST);
        return length == null || length == 0 ? null : length;
    }

    private @Nullable Integer blockSize(@Nullable Operand operand) {
        if (operand == null) {
            return null;
        }
        String text = Values.plain(operand);
        int unit = text.isEmpty() ? 0 : "KMG".indexOf(text.charAt(text.length() - 1)) + 1;
        long size = (long) Names.number(unit == 0 ? text : text.substring(0, text.length() - 1)) << (10 * unit);
        if (size < 0 || size > 1L << 31) {
            problems.badValue(operand, "BLKSIZE needs a number of bytes up to 2G, not " + text);
        }
        return size <= 0 ? null : Integer.valueOf((int) Math.min(size, Integer.MAX_VALUE));
    }
}
