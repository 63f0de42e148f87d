package dev.jobplex.cli;

import dev.jobplex.member.api.DatasetInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "List data sets, or the members of a library.")
final class ListCommand implements Verb {
    private static final String ALL_MEMBERS = "(*)";
    private static final int PAGE = 1000;

    @Parameters(
            arity = "0..1",
            paramLabel = "PATTERN",
            description = "Leading qualifiers, in which %% is one character, * any within a qualifier and ** any"
                    + " qualifiers; or LIBRARY(*) for its members.")
    @Nullable
    String pattern;

    @Mixin
    JsonOption json;

    @Override
    public int run(Context context) throws IOException, InterruptedException {
        try (Session session = Session.forDatasets(context)) {
            if (pattern != null && pattern.endsWith(ALL_MEMBERS)) {
                String library = pattern.substring(0, pattern.length() - ALL_MEMBERS.length());
                listMembers(DatasetCommand.parse(library).toString(), session, context.terminal());
            } else {
                listDatasets(session, context.terminal());
            }
            context.terminal().flush();
        }
        return Exit.SUCCESS;
    }

    private void listDatasets(Session session, Terminal terminal) throws IOException, InterruptedException {
        var listing = new Listing<DatasetInfo>(terminal, json, ListCommand::table);
        List<DatasetInfo> page = List.of();
        do {
            Request request = Request.of("GET", "datasets")
                    .with("pattern", pattern)
                    .with("limit", PAGE)
                    .with(
                            "after",
                            page.isEmpty() ? null : page.get(page.size() - 1).dsname());
            page = List.of(session.call(request, DatasetInfo[].class));
            listing.add(page);
            // A page is short, too, if some of its data sets have just been deleted.
        } while (!page.isEmpty());
        listing.end();
    }

    private static String table(List<DatasetInfo> found) {
        List<String> headings =
                new ArrayList<>(List.of("DSNAME", "DSORG", "RECFM", "LRECL", "ENCODING", "MEMBERS", "BYTES"));
        if (found.stream().anyMatch(d -> d.vsam() != null)) {
            headings.addAll(List.of("RECORDS", "KEYLEN", "KEYOFF"));
        }
        var table = new Table(headings.toArray(String[]::new));
        for (DatasetInfo d : found) {
            List<@Nullable Object> cells = new ArrayList<>(
                    Arrays.asList(d.dsname(), d.dsorg(), d.recfm(), d.lrecl(), d.encoding(), d.members(), d.bytes()));
            DatasetInfo.Vsam vsam = d.vsam();
            cells.addAll(
                    vsam == null
                            ? Arrays.asList(null, null, null)
                            : Arrays.asList(vsam.records(), vsam.keylen(), vsam.keyoff()));
            table.add(cells.subList(0, headings.size()).toArray());
        }
        return table.toString();
    }

    private void listMembers(String library, Session session, Terminal terminal)
            throws IOException, InterruptedException {
        Request request = Request.of("GET", "datasets", library, "members");
        DatasetInfo.Member[] found = session.call(request, DatasetInfo.Member[].class);
        var table = new Table("MEMBER", "BYTES");
        for (DatasetInfo.Member member : found) {
            table.add(member.name(), member.bytes());
        }
        if (json.wanted) {
            terminal.printJson(found);
        } else {
            terminal.println(table.toString());
        }
    }
}
