package dev.jobplex.osh.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.osh.schema.Declaration;
import dev.jobplex.osh.schema.Declaration.Member;
import dev.jobplex.osh.schema.Property;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordFormat;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a schema, and the DD if there is one, say about the bytes of a file.
 *
 * @param transcoded the character set of a file that is converted as a whole to or from UTF-8
 * @param fill what is written between and after the fields
 * @param intact the field that carries the whole record
 * @param cataloged whether the records are those of a DD
 */
record FileFormat(
        List<Column> columns,
        Framing framing,
        Coding coding,
        @Nullable String transcoded,
        boolean bigEndian,
        byte fill,
        @Nullable String intact,
        boolean cataloged)
        implements Serializable {
    private static final Charset EBCDIC = Charset.forName("IBM037");

    static FileFormat of(Declaration declaration, @Nullable Layout dd, boolean reading) {
        Properties.check(declaration);
        var properties = new Properties(declaration.properties(), List.of());
        Charset own = dd == null ? UTF_8 : dd.codePage().charset();
        Charset charset = properties
                .last("charset")
                .or(() -> properties.last("ascii", "ebcdic"))
                .map(named -> charset(named, own))
                .orElse(own);
        Coding coding = Coding.of(Coding.supports(charset) ? charset : UTF_8);
        Layout framed = dd == null || dd.recfm() == RecordFormat.U ? null : dd;
        List<Column> columns = columns(declaration, coding, framed, reading);
        boolean binary = columns.stream().anyMatch(Column::isBinary);
        int span = span(columns);
        Framing framing = framed == null ? Framing.of(properties, coding, span, binary) : Framing.of(framed, binary);
        if (framed != null && span > framing.capacity) {
            throw declaration
                    .place()
                    .error("the fields take " + span + " bytes, but " + framed + " holds " + framing.capacity);
        }
        if (!Coding.supports(charset)
                && (framed != null
                        || binary
                        || !framing.isSearched()
                        || columns.stream().anyMatch(column -> column.width > 0))) {
            throw declaration.place().error(charset + " is supported only for delimited text in a plain file");
        }
        return new FileFormat(
                columns,
                framing,
                coding,
                Coding.supports(charset) ? null : charset.name(),
                properties.bigEndian(),
                properties
                        .last("fill")
                        .map(fill -> Properties.oneByte(fill, coding))
                        .orElse(coding.code(' ')),
                properties
                        .last("intact")
                        .map(name ->
                                name.written() == null ? "intact" : name.value().text())
                        .orElse(null),
                framed != null);
    }

    /** What charset, ascii or ebcdic means for data that is otherwise in {@code own}. */
    static Charset charset(Property property, Charset own) {
        if (!property.name().equals("charset")) {
            boolean ebcdic = property.name().equals("ebcdic");
            return Coding.of(own).isEbcdic() == ebcdic ? own : ebcdic ? EBCDIC : UTF_8;
        }
        try {
            Charset named = CodePage.charsetNamed(property.value().text());
            if (!named.canEncode()) {
                throw property.error("the character set " + named + " is not supported");
            }
            return named;
        } catch (IllegalArgumentException e) {
            throw property.error("there is no character set " + property.value().text());
        }
    }

    private static List<Column> columns(Declaration declaration, Coding coding, @Nullable Layout dd, boolean reading) {
        var properties = new Properties(declaration.properties(), List.of());
        List<ColumnPlan> loose = plans(
                declaration, new ColumnPlan.Context(declaration.properties(), coding, false, dd != null, reading));
        boolean suggested = properties.has("record_format", "record_prefix")
                || (dd != null && dd.recfm() != RecordFormat.LSEQ)
                || loose.stream().anyMatch(ColumnPlan::suggestsColumns);
        boolean columnar = properties.has("record_length")
                || (properties.last("delim").filter(delim -> delim.is("none")).isPresent() && loose.size() > 1)
                || (suggested && loose.stream().allMatch(ColumnPlan::hasLength));
        return plans(
                        declaration,
                        new ColumnPlan.Context(declaration.properties(), coding, columnar, dd != null, reading))
                .stream()
                .map(Column::new)
                .toList();
    }

    private static List<ColumnPlan> plans(Declaration declaration, ColumnPlan.Context context) {
        List<Member> members = declaration.members();
        ColumnPlan.Rank last = members.size() == 1 ? ColumnPlan.Rank.ONLY : ColumnPlan.Rank.LAST;
        return IntStream.range(0, members.size())
                .mapToObj(index -> new ColumnPlan(
                        members.get(index), index == members.size() - 1 ? last : ColumnPlan.Rank.INNER, context))
                .toList();
    }

    /** The bytes that the fields always take, or 0. */
    private static int span(List<Column> columns) {
        long at = 0;
        long furthest = 0;
        for (Column column : columns) {
            if (column.span() < 0) {
                return 0;
            }
            at = (column.position < 0 ? at : column.position) + column.skip + column.span();
            furthest = Math.max(furthest, at);
        }
        return (int) Math.min(furthest, Integer.MAX_VALUE);
    }

    boolean isText() {
        return columns.stream().noneMatch(Column::isBinary);
    }

    /** The layout that suits a new data set which is given none. */
    Layout preferredLayout(CodePage site) {
        CodePage page = coding.isUtf8() ? site : CodePage.named(coding.name());
        if (framing.kind == Framing.Kind.FIXED && framing.length <= Layout.MAX_LRECL) {
            return new Layout(RecordFormat.FB, framing.length, page);
        }
        return framing.isSearched() && isText()
                ? Layout.lines(page)
                : new Layout(RecordFormat.VB, Layout.MAX_VARIABLE_LRECL, page);
    }
}
