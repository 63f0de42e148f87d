package dev.jobplex.jcl;

import dev.jobplex.jcl.model.JobGroup;
import dev.jobplex.jcl.model.JobHeader;
import dev.jobplex.jcl.model.Schedule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that the job groups and SCHEDULE statements of some files fit together. */
public final class OrderCheck {
    /** @param listed each job's name and where it stands; empty if the group has an error */
    private record Group(
            JobSource source,
            String name,
            Place place,
            Map<String, Place> listed,
            @Nullable JobGroup sound) {}

    private record Job(JobSource source, String name, Schedule schedule) {}

    /** A job whose SCHEDULE names no other and no group counts only by its name, so its cards are not kept. */
    private record FileJobs(List<Job> scheduled, List<String> others) {}

    private final Map<String, List<Group>> groups = new LinkedHashMap<>();
    private final Map<String, FileJobs> jobsByFile = new LinkedHashMap<>();
    private final List<Diagnostic> found = new ArrayList<>();

    /** Returns the groups' own diagnostics. */
    public List<Diagnostic> addGroups(Deck deck, String systemName) {
        List<Diagnostic> own = new ArrayList<>();
        for (JobSource group : deck.groups()) {
            own.addAll(addGroup(group, systemName));
        }
        return own;
    }

    private List<Diagnostic> addGroup(JobSource cards, String systemName) {
        GroupReader reader = new GroupReader(cards, systemName);
        GroupConversion conversion = reader.convert();
        GroupDraft draft = reader.draft();
        Map<String, Place> listed = new LinkedHashMap<>();
        for (JobGroup.Member job : conversion.group() == null ? List.<JobGroup.Member>of() : draft.jobs()) {
            GroupDraft.Entry entry = Objects.requireNonNull(draft.entries().get(job.name()));
            listed.put(job.name(), entry.listed().statement.namePlace());
        }
        groups.computeIfAbsent(draft.groupName(), name -> new ArrayList<>())
                .add(new Group(cards, draft.groupName(), cards.place(0, 2), listed, conversion.group()));
        return conversion.diagnostics();
    }

    /** A job that runs at another site has no part in this site's order. */
    public void addJob(Route route, JobHeader header) {
        if (route.site() != null) {
            return;
        }
        FileJobs jobs = jobsByFile.computeIfAbsent(
                route.source().file(), file -> new FileJobs(new ArrayList<>(), new ArrayList<>()));
        Schedule schedule = header.schedule();
        if (schedule.group() == null
                && schedule.with() == null
                && schedule.after().isEmpty()
                && schedule.before().isEmpty()) {
            jobs.others().add(header.name());
        } else {
            jobs.scheduled().add(new Job(route.source(), header.name(), schedule));
        }
    }

    /** What only the files together show. Call it once, after they have all been added. */
    public List<Diagnostic> finish() {
        Map<String, Set<String>> joined = new HashMap<>();
        for (FileJobs jobs : jobsByFile.values()) {
            if (!jobs.scheduled().isEmpty()) {
                checkSequence(jobs.scheduled(), jobs.others());
            }
            for (Job job : jobs.scheduled()) {
                String group = job.schedule().group();
                if (group != null) {
                    joined.computeIfAbsent(group, name -> new HashSet<>()).add(job.name());
                    checkListed(job, group);
                }
            }
        }
        groups.values().stream()
                .flatMap(List::stream)
                .forEach(group -> checkJoined(group, joined.getOrDefault(group.name(), Set.of())));
        return found;
    }

    /** Only the jobs of one file are sure to be in the spool together. */
    private void checkSequence(List<Job> jobs, List<String> others) {
        JobSequence sequence = new JobSequence();
        String file = jobs.get(0).source().file();
        groups.values().stream()
                .flatMap(List::stream)
                .filter(group -> group.source().file().equals(file))
                .flatMap(group -> Stream.ofNullable(group.sound()))
                .forEach(sequence::enter);
        jobs.forEach(job -> sequence.enter(job.name(), job.schedule()));
        others.forEach(name -> sequence.enter(name, Schedule.NONE));
        sequence.cycle()
                .ifPresent(cycle -> jobs.stream()
                        .filter(job -> job.name().equals(cycle.job()))
                        .limit(1)
                        .forEach(job -> report(Flaw.error(MessageId.GROUP_ORDER, place(job), cycle.message()))));
    }

    /** A group that none of the files has may be in the spool. */
    private void checkListed(Job job, String name) {
        String jobName = job.name();
        List<Group> named = groups.getOrDefault(name, List.of());
        List<Group> own = named.stream()
                .filter(group -> group.source().file().equals(job.source().file()))
                .toList();
        List<Group> meant = own.isEmpty() ? named : own;
        if (meant.stream()
                        .anyMatch(group ->
                                group.listed().isEmpty() || group.listed().containsKey(jobName))
                || !Flaw.hasRoom(found, named.isEmpty() ? Diagnostic.Severity.WARNING : Diagnostic.Severity.ERROR)) {
            return;
        }
        if (!meant.isEmpty()) {
            Group group = meant.get(0);
            String message = "job group " + name + " (" + group.place().file() + ":"
                    + group.place().line() + ") has no GJOB or SJOB " + jobName;
            String near = Spelling.nearest(jobName, group.listed().keySet());
            report(new Flaw(Diagnostic.Severity.ERROR, MessageId.GROUP_NAME, place(job), message, near));
            return;
        }
        String near = Spelling.nearest(name, groups.keySet());
        if (near != null) {
            String message = "none of these files defines job group " + name;
            report(new Flaw(Diagnostic.Severity.WARNING, MessageId.GROUP_NAME, place(job), message, near));
        }
    }

    private void checkJoined(Group group, Set<String> joined) {
        String statement = "SCHEDULE JOBGROUP=" + group.name();
        if (joined.isEmpty() && !group.listed().isEmpty()) {
            String message = "no job in these files has " + statement + ", so the group will wait for its jobs";
            report(Flaw.warning(MessageId.DOUBTFUL, group.place(), message));
            return;
        }
        group.listed().forEach((name, place) -> {
            if (!joined.contains(name)) {
                String message =
                        "these files have no job " + name + " with " + statement + ", so the group will wait for it";
                report(Flaw.warning(MessageId.DOUBTFUL, place, message));
            }
        });
    }

    /** That of its SCHEDULE statement, unless that comes from an INCLUDE group. */
    private static Place place(Job job) {
        return StatementReader.readAll(job.source()).stream()
                .filter(statement -> statement.is("SCHEDULE"))
                .map(Statement::operationPlace)
                .findFirst()
                .orElse(job.source().place(0, 0));
    }

    private void report(Flaw flaw) {
        flaw.addTo(found);
    }
}
