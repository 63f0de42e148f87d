package dev.jobplex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.engine.FlowException;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.DatasetInfo;
import dev.jobplex.osh.script.JobParameters;
import dev.jobplex.osh.script.Script;
import dev.jobplex.programs.osh.OshCall;
import dev.jobplex.records.ZosName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The job that runs one flow. */
final class OshJob {
    private static final Pattern ALLOCATION = Pattern.compile(
            "(" + ZosName.FORM + ")=([A-Z0-9@#$.-]{1,44})(\\([-+A-Z0-9@#$]{1,8}\\)|)(,[A-Z]+=[A-Z0-9@#$.,()=]+|)");
    private static final Set<String> RESERVED = Set.of("SYSPRINT", OshCall.DD);

    /**
     * One --dd.
     *
     * @param part a member or a generation in parentheses, or nothing
     * @param more further parameters of the DD statement
     */
    record Allocation(String ddname, String dataset, String part, List<String> more) {
        static Allocation parse(String text) {
            Matcher parts = ALLOCATION.matcher(text.toUpperCase(Locale.ROOT));
            if (!parts.matches() || RESERVED.contains(parts.group(1))) {
                throw ApiException.badInput("--dd takes NAME=DSN, such as OUT=MY.DATA,RECFM=FB,LRECL=80, not " + text);
            }
            List<String> more = Stream.of(parts.group(4).split(",(?=[A-Z]+=)", -1))
                    .filter(parameter -> !parameter.isEmpty())
                    .toList();
            return new Allocation(parts.group(1), parts.group(2), parts.group(3), more);
        }

        /** What it writes and is not there yet is created, and is kept only if the flow succeeds. */
        List<String> statement(boolean written, Session session) throws IOException, InterruptedException {
            List<String> parameters = new ArrayList<>(List.of("DSN=" + dataset + part));
            parameters.addAll(more);
            if (more.stream().noneMatch(parameter -> parameter.startsWith("DISP="))) {
                boolean isNew = written && (part.startsWith("(+") || !exists(session));
                parameters.add(isNew ? "DISP=(NEW,CATLG,DELETE)" : written ? "DISP=OLD" : "DISP=SHR");
            }
            return ("//" + ddname + " DD " + String.join(",\n// ", parameters))
                    .lines()
                    .toList();
        }

        private boolean exists(Session session) throws IOException, InterruptedException {
            try {
                session.call(Request.of("GET", "datasets", dataset), DatasetInfo.class);
                return true;
            } catch (ApiException e) {
                if (e.kind() != ApiException.Kind.NOT_FOUND) {
                    throw e;
                }
                return false;
            }
        }
    }

    private final String name;
    private final OshCall call;
    private final List<Allocation> allocations;

    OshJob(String name, OshCall call, List<Allocation> allocations) {
        this.name = name.toUpperCase(Locale.ROOT);
        this.call = call;
        this.allocations = allocations;
        if (!ZosName.isValid(this.name)) {
            throw ApiException.badInput("--name takes 1 to 8 letters and digits, the first a letter, not " + name);
        }
    }

    /** Jobs of one name run one after another, so only runs of one script share it. */
    static String nameFor(OshCall.Text script, boolean isFile) {
        String stem = script.name()
                .replaceFirst("(?s).*/", "")
                .replaceFirst("\\.[^.]*$", "")
                .toUpperCase(Locale.ROOT)
                .replaceAll("^[^A-Z]+|[^A-Z0-9]", "");
        return isFile && !stem.isEmpty()
                ? stem.substring(0, Math.min(8, stem.length()))
                : String.format(Locale.ROOT, "OSH%05X", script.text().hashCode() & 0xFFFFF);
    }

    byte[] jcl(Session session) throws IOException, InterruptedException {
        List<String> cards = new ArrayList<>(
                List.of("//" + name + " JOB ,'OSH'", "//OSH EXEC PGM=OSH,ABDISPCC=(16,GE)", "//SYSPRINT DD SYSOUT=*"));
        cards.addAll(allocations.isEmpty() ? List.of() : ddStatements(session));
        cards.add("//" + OshCall.DD + " DD *");
        cards.addAll(call.cards());
        cards.add("/*\n");
        return String.join("\n", cards).getBytes(UTF_8);
    }

    private List<String> ddStatements(Session session) throws IOException, InterruptedException {
        Set<String> written;
        try {
            written = Script.parse(call.script().word(), JobParameters.of(call.parameters()))
                    .writtenDds();
        } catch (FlowException faulty) {
            // The job reports the fault, and needs no data set for that.
            return List.of();
        }
        List<String> cards = new ArrayList<>();
        for (Allocation allocation : allocations) {
            cards.addAll(allocation.statement(written.contains(allocation.ddname()), session));
        }
        return cards;
    }
}
