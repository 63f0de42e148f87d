package dev.jobplex.member.zosmf;

import dev.jobplex.access.Ability;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.jcl.Deck;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.Submission;
import dev.jobplex.member.http.Route;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.transfer.Exporter;
import io.undertow.util.HeaderValues;
import io.undertow.util.StatusCodes;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The internal reader: submits the request's body, or a data set that it names. */
final class JobSubmits {
    private static final String SYMBOL = "X-IBM-JCL-SYMBOL-";
    private static final String EXPECTED = "JSON such as {\"file\": \"//'MY.JCL(MEMBER)'\"}";
    private static final Pattern DATASET = Pattern.compile("//(?:'([^']*)'|([^'/]+))");

    private record Stored(@Nullable String file) {}

    List<Route> routes() {
        return List.of(Request.route("PUT", "restjobs/jobs", Ability.SUBMIT, JobSubmits::submit));
    }

    private static void submit(Request request) throws IOException, CatalogException {
        request.refuseHeader("X-IBM-Notification-URL");
        request.refuseHeader("X-IBM-Notification-Options");
        request.refuseHeader("X-IBM-User-Correlator");
        String owner = Submission.ownerFor(request.call().caller());
        Map<String, String> symbols = symbols(request);
        DatasetName dataset = request.hasContentType("application/json") ? dataset(request, owner) : null;
        var submission = new Submission(
                dataset == null ? "JCL" : dataset.toString(), owner, symbols, null, messageClass(request));
        InputStream deck = dataset == null ? sent(request) : stored(request, dataset);
        JobInfo first = request.desk().jobs().submit(submission, deck).get(0);
        JobDocument job = JobDocument.of(request, first, false, false);
        request.status(StatusCodes.CREATED).with("Location", job.url()).reply(job);
    }

    private static @Nullable String messageClass(Request request) {
        String name = request.header("X-IBM-Intrdr-Class", "");
        if (!name.matches("[A-Z0-9]?")) {
            throw ApiException.badInput("X-IBM-Intrdr-Class must be one letter or digit, not " + name);
        }
        return name.isEmpty() ? null : name;
    }

    private static Map<String, String> symbols(Request request) {
        List<String> assignments = new ArrayList<>();
        for (HeaderValues header : request.call().exchange().getRequestHeaders()) {
            String name = header.getHeaderName().toString().toUpperCase(Locale.ROOT);
            if (name.startsWith(SYMBOL)) {
                assignments.add(name.substring(SYMBOL.length()) + "=" + header.getLast());
            }
        }
        return Submission.symbolsOf(assignments);
    }

    /** As in TSO, a name with no quotes is below the user's own qualifier. */
    private static DatasetName dataset(Request request, String user) throws IOException, CatalogException {
        String file = request.json(Stored.class, EXPECTED).file();
        if (file == null) {
            throw ApiException.badInput("the body must be " + EXPECTED);
        }
        Matcher name = DATASET.matcher(file.strip());
        if (name.matches()) {
            return DatasetName.parse(name.group(1) != null ? name.group(1) : user + "." + name.group(2));
        }
        throw file.startsWith("/") && !file.startsWith("//")
                ? ZosmfError.unsupported("submitting a z/OS UNIX file, such as " + file)
                : ApiException.badInput("the body must be " + EXPECTED);
    }

    private static InputStream stored(Request request, DatasetName name) throws IOException, CatalogException {
        var cards = new Cards();
        try (RecordReader records = request.desk().datasets().open(name)) {
            Exporter.text(records, cards);
        }
        return cards.read();
    }

    private static InputStream sent(Request request) throws IOException {
        Transfer.Mode mode = Transfer.Mode.named(request.header("X-IBM-Intrdr-Mode", "TEXT"));
        int lrecl = request.numberHeader("X-IBM-Intrdr-Lrecl", 80, 1, Layout.MAX_LRECL);
        String recfm = request.header("X-IBM-Intrdr-Recfm", "F");
        if (!recfm.equals("F") && !recfm.equals("V")) {
            throw ApiException.badInput("X-IBM-Intrdr-Recfm must be F or V, not " + recfm);
        }
        Charset ebcdic = Request.charsetNamed(request.header("X-IBM-Intrdr-File-Encoding", "IBM-1047"));
        InputStream body = request.upload(Deck.MAX_BYTES);
        if (mode == Transfer.Mode.TEXT) {
            return inUtf8(body, request.charset());
        }
        if (mode == Transfer.Mode.BINARY && recfm.equals("V")) {
            throw ApiException.badInput("BINARY has no record boundaries, so X-IBM-Intrdr-Recfm must be F");
        }
        return ofRecords(new BufferedInputStream(body), mode, lrecl, ebcdic);
    }

    /** With no charset, the converter finds out. Zowe says UTF-8 of every file. */
    private static InputStream inUtf8(InputStream body, @Nullable Charset charset) throws IOException {
        return charset == null || charset.equals(StandardCharsets.UTF_8)
                ? body
                : new ByteArrayInputStream(new String(body.readAllBytes(), charset).getBytes(StandardCharsets.UTF_8));
    }

    /** Cards that were downloaded from a data set here may be ASCII, which their first slash shows. */
    private static InputStream ofRecords(InputStream body, Transfer.Mode mode, int lrecl, Charset ebcdic)
            throws IOException {
        var cards = new Cards();
        Charset charset = null;
        for (byte[] card = mode.read(body, lrecl); card != null; card = mode.read(body, lrecl)) {
            if (charset == null) {
                charset = card.length > 0 && card[0] == '/' ? StandardCharsets.ISO_8859_1 : ebcdic;
            }
            String text = new String(card, charset);
            if (text.chars().anyMatch(c -> c == '\n' || c == '\r')) {
                throw ApiException.badInput(
                        "a record of the JCL holds a line end; send text with X-IBM-Intrdr-Mode: TEXT");
            }
            cards.write((text + "\n").getBytes(StandardCharsets.UTF_8));
        }
        return cards.read();
    }

    /** The converter holds a whole deck in memory anyway. */
    private static final class Cards extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            if (count + length > Deck.MAX_BYTES) {
                throw ApiException.badInput("JCL may have at most " + (Deck.MAX_BYTES >> 20) + " MB");
            }
            super.write(bytes, offset, length);
        }

        synchronized InputStream read() {
            return new ByteArrayInputStream(buf, 0, count);
        }
    }
}
