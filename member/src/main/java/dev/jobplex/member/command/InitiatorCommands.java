package dev.jobplex.member.command;

import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.InitiatorInfo;
import dev.jobplex.member.command.Command.InitiatorStatus;
import dev.jobplex.spool.Dispatch;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.JobState;
import dev.jobplex.spool.Offer;
import dev.jobplex.spool.OperatorSettings;
import dev.jobplex.spool.Roster;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** $DI, $SI, $PI, $ZI and $TI. */
final class InitiatorCommands {
    private record Seat(
            String member,
            int number,
            OperatorSettings.Initiator set,
            boolean memberDrains,
            List<String> classes,
            @Nullable JobRecord job) {
        InitiatorInfo.State state() {
            if (memberDrains || set.order() != OperatorSettings.InitiatorOrder.START) {
                return job == null ? InitiatorInfo.State.DRAINED : InitiatorInfo.State.DRAINING;
            }
            return job == null ? InitiatorInfo.State.INACTIVE : InitiatorInfo.State.ACTIVE;
        }

        InitiatorStatus status() {
            boolean halts = set.order() == OperatorSettings.InitiatorOrder.HALT;
            return switch (state()) {
                case ACTIVE -> InitiatorStatus.ACTIVE;
                case INACTIVE -> InitiatorStatus.INACTIVE;
                case DRAINED -> halts ? InitiatorStatus.HALTED : InitiatorStatus.DRAINED;
                case DRAINING -> halts ? InitiatorStatus.HALTING : InitiatorStatus.DRAINING;
            };
        }

        boolean isAmong(List<Range> numbers) {
            return numbers.stream().anyMatch(range -> range.has(number));
        }
    }

    private static final String NONE_FOUND =
            "$HASP003 RC=(52),INIT - NO SELECTABLE ENTRIES FOUND MATCHING SPECIFICATION";

    private final Session session;
    private final Services services;

    InitiatorCommands(Session session) {
        this.session = session;
        services = session.services();
    }

    List<InitiatorInfo> infos() {
        return seats().stream()
                .map(seat -> {
                    JobRecord job = visibleJob(seat);
                    return new InitiatorInfo(
                            seat.member(),
                            seat.number(),
                            seat.state(),
                            seat.classes(),
                            job == null ? null : job.id().toString(),
                            job == null ? null : job.name());
                })
                .toList();
    }

    private @Nullable JobRecord visibleJob(Seat seat) {
        return seat.job() != null && session.caller().sees(seat.job()) ? seat.job() : null;
    }

    private List<Seat> seats() {
        OperatorSettings settings = services.store().read(OperatorSettings::read);
        List<Seat> seats = new ArrayList<>();
        for (Roster.Live member : services.spool().liveMembers()) {
            Offer configured = member.profile().offer();
            Map<Integer, JobRecord> jobs = jobsByInitiator(member);
            for (int number = 1; number <= configured.initiators().size(); number++) {
                seats.add(new Seat(
                        member.name(),
                        number,
                        settings.initiator(member.name(), number),
                        member.drained() || member.report().stopping(),
                        settings.classesOf(configured, number),
                        jobs.get(number)));
            }
        }
        return seats;
    }

    private Map<Integer, JobRecord> jobsByInitiator(Roster.Live member) {
        Set<Long> unseated = Set.copyOf(
                member.id().equals(services.incarnation())
                        ? session.local().unseatedJobs()
                        : member.report().unseated());
        List<JobRecord> jobs = services.spool().heldBy(member.id()).stream()
                .filter(job -> job.state() != JobState.INTERRUPTED
                        && job.times().dispatch() != null
                        && !unseated.contains(job.id().number()))
                .toList();
        // A report may be a moment behind, and then the job that was selected last has the initiator.
        Comparator<JobRecord> bySelection =
                Comparator.comparing(job -> dispatch(job).at());
        return jobs.stream()
                .collect(Collectors.toMap(
                        job -> dispatch(job).initiator(), job -> job, BinaryOperator.maxBy(bySelection)));
    }

    private static Dispatch dispatch(JobRecord job) {
        return Objects.requireNonNull(job.times().dispatch());
    }

    void display(Command.DisplayInitiators command) {
        show(seat -> session.shows(seat.member())
                && seat.isAmong(command.numbers())
                && (command.status() == null || seat.status() == command.status()));
    }

    private void show(Predicate<Seat> wanted) {
        found(wanted).forEach(seat -> {
            List<String> parameters = new ArrayList<>(
                    List.of("STATUS=" + seat.status(), "CLASS=" + spelled(seat.classes()), "NAME=" + seat.number()));
            JobRecord job = visibleJob(seat);
            if (job != null) {
                parameters.addAll(List.of("JOBID=" + job.id(), "JOBNAME=" + job.name()));
            }
            if (seat.memberDrains()) {
                parameters.add("XEQ=NO");
            }
            if (!seat.set().equals(OperatorSettings.Initiator.AS_CONFIGURED)) {
                parameters.add("SET_BY=OPERATOR");
            }
            session.reply().parameters(seat.member(), "$HASP892", "INIT(" + seat.number() + ")", parameters);
        });
    }

    private List<Seat> found(Predicate<Seat> wanted) {
        List<Seat> seats = seats().stream().filter(wanted).toList();
        if (seats.isEmpty()) {
            throw Rejection.failed(NONE_FOUND);
        }
        return seats;
    }

    private static String spelled(List<String> classes) {
        if (classes.isEmpty()) {
            return "*";
        }
        return classes.stream().allMatch(name -> name.length() == 1)
                ? String.join("", classes)
                : "(" + String.join(",", classes) + ")";
    }

    void change(Command.ChangeInitiators command) {
        Predicate<Seat> wanted =
                seat -> session.changedMembers().contains(seat.member()) && seat.isAmong(command.numbers());
        Map<String, List<Integer>> numbers = found(wanted).stream()
                .collect(Collectors.groupingBy(
                        Seat::member, TreeMap::new, Collectors.mapping(Seat::number, Collectors.toList())));
        session.set(describe(command, numbers), settings -> {
            OperatorSettings changed = settings;
            for (Map.Entry<String, List<Integer>> member : numbers.entrySet()) {
                changed = changed.withInitiators(member.getKey(), member.getValue(), old -> applied(command, old));
            }
            return changed;
        });
        show(wanted);
    }

    private static OperatorSettings.Initiator applied(
            Command.ChangeInitiators command, OperatorSettings.Initiator old) {
        OperatorSettings.Initiator base = command.reset() ? OperatorSettings.Initiator.AS_CONFIGURED : old;
        return new OperatorSettings.Initiator(
                Objects.requireNonNullElse(command.order(), base.order()),
                command.classes() == null ? base.classes() : command.classes());
    }

    private static String describe(Command.ChangeInitiators command, Map<String, List<Integer>> numbers) {
        String which = numbers.entrySet().stream()
                .map(member -> member.getValue().stream().map(String::valueOf).collect(Collectors.joining(",")) + " of "
                        + member.getKey())
                .collect(Collectors.joining(" and ", " initiator ", ""));
        if (command.order() == null) {
            return (command.reset() ? "reset" : "set")
                    + which
                    + (command.classes() == null ? "" : " to CLASS=" + spelled(command.classes()));
        }
        return switch (command.order()) {
                    case START -> "started";
                    case DRAIN -> "drained";
                    case HALT -> "halted";
                }
                + which;
    }
}
