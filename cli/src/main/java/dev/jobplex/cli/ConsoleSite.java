package dev.jobplex.cli;

import dev.jobplex.cli.console.Site;
import dev.jobplex.jcl.Deck;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.CommandReply;
import dev.jobplex.member.api.EventPage;
import dev.jobplex.member.api.EventQuery;
import dev.jobplex.member.api.GroupInfo;
import dev.jobplex.member.api.InitiatorInfo;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.JobSearch;
import dev.jobplex.member.api.LockInfo;
import dev.jobplex.member.api.LogPage;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.api.OutputPage;
import dev.jobplex.member.api.PlexMember;
import dev.jobplex.member.api.SessionInfo;
import dev.jobplex.member.api.SpoolFile;
import dev.jobplex.member.api.Summary;
import dev.jobplex.member.api.Waits;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The console's calls, over HTTP. */
record ConsoleSite(ConsoleLink link, boolean background) implements Site {
    @Override
    public Site inBackground() {
        return new ConsoleSite(link, true);
    }

    private Request get(String... segments) {
        Request request = Request.of("GET", segments);
        return background ? request.inBackground() : request;
    }

    private <T> T ask(Request request, Class<T> reply) {
        return link.call(member -> member.call(request, reply));
    }

    @Override
    public void signIn(String user, String password) {
        link.signIn(user, password);
    }

    @Override
    public Site.Identity identity() {
        SessionInfo session = ask(get("session"), SessionInfo.class);
        return new Site.Identity(session.user(), session.role().toString());
    }

    @Override
    public MemberInfo member() {
        return ask(get("member"), MemberInfo.class);
    }

    @Override
    public Summary summary() {
        return ask(get("summary"), Summary.class);
    }

    @Override
    public Waits waits() {
        return ask(get("waits"), Waits.class);
    }

    @Override
    public List<PlexMember> members() {
        return List.of(ask(get("members"), PlexMember[].class));
    }

    @Override
    public List<InitiatorInfo> initiators() {
        return List.of(ask(get("initiators"), InitiatorInfo[].class));
    }

    @Override
    public List<LockInfo> locks() {
        return List.of(ask(get("locks"), LockInfo[].class));
    }

    @Override
    public JobSearch.Page search(JobSearch search) {
        Request request = get("search")
                .with("text", search.text())
                .with("name", search.name())
                .with("owner", search.owner())
                .with("class", search.jobClass())
                .with("member", search.member())
                .with("state", search.states().stream().map(Enum::name).collect(Collectors.joining(",")))
                .with("failed", search.failed())
                .with("output", search.output())
                .with("order", search.order())
                .with("from", search.from())
                .with("limit", search.limit());
        return ask(request, JobSearch.Page.class);
    }

    @Override
    public JobInfo job(String jobId) {
        return ask(get("jobs", jobId), JobInfo.class);
    }

    @Override
    public List<GroupInfo> groups() {
        return List.of(ask(get("groups"), GroupInfo[].class));
    }

    @Override
    public GroupInfo group(String jobId) {
        return ask(get("groups", jobId), GroupInfo.class);
    }

    @Override
    public List<String> jcl(String jobId) {
        return new String(download(get("jobs", jobId, "jcl"), jobId), StandardCharsets.UTF_8)
                .lines()
                .toList();
    }

    @Override
    public List<SpoolFile> files(String jobId) {
        return List.of(ask(get("jobs", jobId, "files"), SpoolFile[].class));
    }

    @Override
    public OutputPage lines(String jobId, SpoolFile file, @Nullable Long skipped, int limit) {
        Request request = get("jobs", jobId, "files", file.id(), "lines")
                .with("attempt", file.attempt())
                .with("skip", skipped)
                .with("limit", limit);
        return ask(request, OutputPage.class);
    }

    @Override
    public void scan(String jobId, SpoolFile file, long skipped, Predicate<String> reader) {
        Request request = get("jobs", jobId, "files", file.id())
                .with("attempt", file.attempt())
                .with("skip", skipped);
        var lines = new LineSink(reader);
        link.call(member -> {
            try {
                member.download(request, lines);
                return true;
            } catch (EOFException enough) {
                return false;
            }
        });
    }

    @Override
    public LogPage log(LogPage.Query query) {
        Request request = get("log")
                .with("after", query.after())
                .with("before", query.before())
                .with("jobid", query.jobid())
                .with("member", query.member())
                .with("who", query.who())
                .with("text", query.text())
                .with("limit", query.limit());
        return ask(request, LogPage.class);
    }

    @Override
    public EventPage events(EventQuery query, Duration wait) {
        Request request = Request.of("GET", "events")
                .inBackground()
                .with("type", String.join(",", query.types()))
                .with("after", query.after())
                .with("limit", query.limit())
                .with("timeout-ms", wait.toMillis())
                .withEach("pattern", query.patterns());
        return ask(request, EventPage.class);
    }

    @Override
    public List<CommandReply.Usage> usage() {
        return List.of(ask(get("commands"), CommandReply.Usage[].class));
    }

    @Override
    public CommandReply issue(String command) {
        byte[] text = command.getBytes(StandardCharsets.UTF_8);
        return link.call(member -> member.call(Request.of("POST", "commands"), text, CommandReply.class));
    }

    @Override
    public List<JobInfo> submitFile(String path) {
        return link.call(member -> {
            String home = link.context().environment().get("HOME");
            Path file = path.startsWith("~/") && home != null ? Path.of(home, path.substring(2)) : Path.of(path);
            // Reading a device or a pipe could take the keyboard's input, or never end.
            if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
                throw ApiException.badInput(path + " is not a regular file");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return submit(path, in.readNBytes(Deck.MAX_BYTES + 1), member);
            }
        });
    }

    @Override
    public List<JobInfo> submitDataset(String dsname) {
        String name = DatasetCommand.parse(dsname).toString();
        byte[] jcl = download(get("datasets", name, "content"), name);
        return link.call(member -> submit(name, jcl, member));
    }

    private List<JobInfo> submit(String name, byte[] jcl, Connection member) throws IOException {
        if (jcl.length > Deck.MAX_BYTES) {
            throw tooLarge(name);
        }
        Request request = Submitter.request(name, Submitter.owner(link.context()), UUID.randomUUID());
        return List.of(member.call(request, jcl, JobInfo[].class));
    }

    private byte[] download(Request request, String name) {
        var jcl = new ByteArrayOutputStream();
        return link.call(member -> {
            try {
                member.download(request, new OutputStream() {
                    @Override
                    public void write(int b) throws IOException {
                        write(new byte[] {(byte) b}, 0, 1);
                    }

                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        if (jcl.size() + length > Deck.MAX_BYTES) {
                            throw new EOFException();
                        }
                        jcl.write(bytes, offset, length);
                    }
                });
                return jcl.toByteArray();
            } catch (EOFException enough) {
                throw tooLarge(name);
            }
        });
    }

    private static ApiException tooLarge(String name) {
        return ApiException.badInput(name + " has more than the " + (Deck.MAX_BYTES >> 20) + " MB that JCL may have");
    }

    /** Ends the download, by an EOFException, once its reader has had enough. */
    private static final class LineSink extends OutputStream {
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();
        private final Predicate<String> reader;

        LineSink(Predicate<String> reader) {
            this.reader = reader;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            int start = offset;
            for (int i = offset; i < offset + length; i++) {
                if (bytes[i] == '\n') {
                    line.write(bytes, start, i - start);
                    start = i + 1;
                    if (!reader.test(line.toString(StandardCharsets.UTF_8))) {
                        throw new EOFException();
                    }
                    line.reset();
                }
            }
            line.write(bytes, start, offset + length - start);
        }
    }
}
