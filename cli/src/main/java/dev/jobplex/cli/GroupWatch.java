package dev.jobplex.cli;

import dev.jobplex.cli.console.GroupWords;
import dev.jobplex.jcl.model.JobGroup;
import dev.jobplex.member.api.GroupInfo;
import dev.jobplex.member.api.GroupInfo.JobState;
import dev.jobplex.member.api.GroupOutline;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.MemberInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The groups of the jobs that a command waits for. It says which ids are still worth a wait, and tells how far each
 * group is. A group that is awaited as a whole is awaited through its logging job alone.
 */
final class GroupWatch implements AutoCloseable {
    private static final Duration IN_LOG = Duration.ofSeconds(30);
    private static final int MOST_EXPLAINED = 5;
    /** A line that wraps cannot be written over. */
    private static final int WIDTH = 79;

    private final Session session;
    private final Terminal terminal;
    private final boolean followsJoiners;
    private final Map<String, GroupInfo> groups = new LinkedHashMap<>();
    private final Set<String> whole = new LinkedHashSet<>();
    private final Map<String, List<String>> explained = new HashMap<>();
    private final Set<String> still = new HashSet<>();
    private String lastLine = "";
    private long lastLineAt = System.nanoTime() - IN_LOG.toNanos();
    private boolean shown;

    /** @param followsJoiners whether a job that joins an earlier group stands for all of it, once that lacks no job */
    GroupWatch(Session session, Terminal terminal, boolean followsJoiners) {
        this.session = session;
        this.terminal = terminal;
        this.followsJoiners = followsJoiners;
    }

    /** The ids to wait for next, of those jobs or of the logging jobs that stand for them. */
    List<String> toAwait(List<JobInfo> jobs) throws IOException, InterruptedException {
        for (String id :
                jobs.stream().flatMap(job -> groupOf(job).stream()).distinct().toList()) {
            look(id);
        }
        jobs.stream().filter(JobInfo::logsGroup).forEach(job -> whole.add(job.jobid()));
        Set<String> ended = new HashSet<>();
        jobs.stream().filter(JobInfo::hasEnded).forEach(job -> ended.add(job.jobid()));
        Set<String> ids = new LinkedHashSet<>();
        for (JobInfo job : jobs) {
            Optional<String> group = groupOf(job);
            String id = group.filter(whole::contains).orElse(job.jobid());
            boolean isLeftBehind = id.equals(job.jobid())
                    && !job.logsGroup()
                    && group.map(groups::get).filter(GroupWatch::isSuspended).isPresent();
            if (!ended.contains(id) && !isLeftBehind) {
                ids.add(id);
            }
        }
        boolean onlyStuckOnesAreLeft = jobs.stream()
                .filter(job -> !job.hasEnded())
                .allMatch(job -> groupOf(job).filter(this::isStuck).isPresent());
        return onlyStuckOnesAreLeft && !ids.isEmpty() && nobodyWillSubmit() ? List.of() : List.copyOf(ids);
    }

    private static Optional<String> groupOf(JobInfo job) {
        return Optional.ofNullable(job.group()).map(JobInfo.Group::jobid);
    }

    private static boolean isSuspended(GroupInfo group) {
        return group.state() == GroupInfo.State.SUSPENDED;
    }

    private void look(String id) throws IOException, InterruptedException {
        Optional<GroupInfo> found = ask(Request.of("GET", "groups", id), GroupInfo.class);
        if (found.isEmpty()) {
            return;
        }
        GroupInfo group = found.get();
        GroupInfo before = groups.put(id, group);
        if (before != null && before.counts().equals(group.counts())) {
            still.add(id);
        } else {
            still.remove(id);
        }
        if (followsJoiners && GroupWords.count(group, JobState.MISSING) == 0) {
            whole.add(id);
        }
    }

    /** Nothing of it can run until a missing job joins. */
    private boolean isStuck(String id) {
        GroupInfo group = groups.get(id);
        return group != null
                && GroupWords.count(group, JobState.MISSING) > 0
                && GroupWords.count(group, JobState.READY, JobState.RUNNING, JobState.HELD) == 0
                && (group.state() == GroupInfo.State.HELD || !hasJobAboutToStart(group));
    }

    /** A group releases a job a moment after its turn has come. */
    private static boolean hasJobAboutToStart(GroupInfo group) {
        List<GroupOutline.Row> rows = GroupOutline.of(group);
        Set<String> due = rows.stream()
                .filter(row -> row.job().state() == JobState.PENDING)
                .filter(row -> row.after().stream()
                        .allMatch(parent -> parent.outcome() != null && parent.outcome() != JobGroup.Action.FAIL))
                .map(row -> row.job().name())
                .collect(Collectors.toSet());
        return rows.stream().anyMatch(row -> due.contains(row.job().name()) && due.containsAll(row.with()));
    }

    /** A member that runs only for this command gets further jobs from nothing but the jobs that it runs. */
    private boolean nobodyWillSubmit() throws IOException, InterruptedException {
        Request active = Request.of("GET", "jobs").with("status", JobInfo.Status.ACTIVE);
        return session.isHosting()
                && still.containsAll(groups.keySet())
                && ask(active, JobInfo[].class).filter(jobs -> jobs.length == 0).isPresent();
    }

    /** Waiting for a member is the next poll's business, and the caller may not see another's group. */
    private <T> Optional<T> ask(Request request, Class<T> reply) throws IOException, InterruptedException {
        return session.ifAnswered(member -> member.call(request, reply));
    }

    /** Tells what keeps the groups from going on, and how far they are. True if that has taken the terminal's line. */
    boolean show() throws IOException, InterruptedException {
        List<GroupInfo> open =
                groups.values().stream().filter(group -> group.ended() == null).toList();
        for (GroupInfo group : open) {
            List<String> lines = obstacles(group);
            List<String> before = explained.getOrDefault(group.jobid(), List.of());
            lines.stream().filter(line -> !before.contains(line)).forEach(terminal::note);
            explained.put(group.jobid(), lines);
        }
        List<String> lines = open.stream()
                .filter(group -> whole.contains(group.jobid()))
                .map(GroupText::line)
                .toList();
        if (lines.isEmpty()) {
            return false;
        }
        String line = String.join("\n", lines);
        if (terminal.isInteractive()) {
            shown = true;
            String first = lines.get(0);
            terminal.notePart(first.length() <= WIDTH ? first : first.substring(0, first.lastIndexOf(',', WIDTH)));
        } else if (!line.equals(lastLine) && System.nanoTime() - lastLineAt >= IN_LOG.toNanos()) {
            lastLine = line;
            lastLineAt = System.nanoTime();
            terminal.note(line);
        }
        return true;
    }

    private List<String> obstacles(GroupInfo group) throws IOException, InterruptedException {
        List<String> lines = new ArrayList<>();
        GroupText.jobsIn(group, JobState.FAILED).stream()
                .limit(MOST_EXPLAINED)
                .forEach(job -> lines.add(job.jobid() + " " + job.name() + " " + job.retcode()));
        if (group.state() == GroupInfo.State.HELD || isStuck(group.jobid())) {
            lines.addAll(session.isHosting() ? GroupText.adviceWithNoMember(group) : GroupText.advice(group));
        }
        if (still.contains(group.jobid()) && GroupWords.count(group, JobState.RUNNING) == 0) {
            List<GroupInfo.Job> idle = GroupText.jobsIn(group, JobState.READY, JobState.HELD);
            for (GroupInfo.Job job : idle.subList(0, Math.min(idle.size(), MOST_EXPLAINED))) {
                ask(Request.of("GET", "jobs", String.valueOf(job.jobid())), JobInfo.class)
                        .filter(info -> info.reasonNotRunning() != null)
                        .ifPresent(info -> lines.add(JobText.line(info)));
            }
        }
        return lines;
    }

    /** The jobs as they are now, less those that cannot be had. */
    Map<String, JobInfo> lookUp(List<String> ids) throws IOException, InterruptedException {
        Map<String, JobInfo> found = new HashMap<>();
        if (ids.isEmpty()) {
            return found;
        }
        Request request =
                Request.of("POST", "jobs", "wait").with("timeout-ms", 0).twiceIsHarmless();
        byte[] body = RecordJson.arrayOf(ids);
        Optional<JobInfo[]> jobs = session.ifAnswered(member -> member.call(request, body, JobInfo[].class));
        if (jobs.isPresent()) {
            List.of(jobs.get()).forEach(job -> found.put(job.jobid(), job));
        } else if (ids.size() > 1
                && ask(Request.of("GET", "member"), MemberInfo.class).isPresent()) {
            // One job that has been purged refuses the whole request.
            found.putAll(lookUp(ids.subList(0, ids.size() / 2)));
            found.putAll(lookUp(ids.subList(ids.size() / 2, ids.size())));
        }
        return found;
    }

    /** The groups as they were last seen. */
    List<GroupInfo> groups() {
        return List.copyOf(groups.values());
    }

    /** The ids of the logging jobs of the groups that are awaited as a whole. */
    List<String> whole() {
        return List.copyOf(whole);
    }

    /** Clears the line. */
    @Override
    public void close() {
        if (shown) {
            terminal.eraseNote();
            shown = false;
        }
    }
}
