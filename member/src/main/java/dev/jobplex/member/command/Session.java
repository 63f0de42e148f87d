package dev.jobplex.member.command;

import dev.jobplex.access.Authority;
import dev.jobplex.initiator.Initiators;
import dev.jobplex.initiator.Operations;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.Desk;
import dev.jobplex.member.view.Surveys;
import dev.jobplex.spool.OperatorSettings;
import dev.jobplex.spool.Roster;
import dev.jobplex.store.Storage;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one command works with. A command for another member is carried out here, through the database, so it needs no
 * bus.
 *
 * @param routed the members that RO names; null without RO
 */
record Session(
        Services services,
        Initiators local,
        Storage storage,
        Surveys surveys,
        Desk desk,
        Authority caller,
        Reply reply,
        @Nullable Set<String> routed) {
    static final String STRANDED = "ITS MEMBER IS GONE";

    /** How long a change waits for the other members, so that its response means that they work by it. */
    private static final Duration FOLLOW_WAIT = Duration.ofSeconds(3);

    private static final Duration FOLLOW_POLL = Duration.ofMillis(25);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH.mm.ss", Locale.ROOT);
    private static final DateTimeFormatter JES2_TIME = DateTimeFormatter.ofPattern("(yyyy.DDD,HH:mm:ss)", Locale.ROOT);

    Session routedTo(List<String> masks) {
        if (masks.isEmpty()) {
            return this;
        }
        List<String> live =
                services.spool().liveMembers().stream().map(Roster.Live::name).toList();
        Set<String> members = new TreeSet<>();
        for (String mask : masks) {
            List<String> meant = live.stream()
                    .filter(name -> mask.equals("*ALL")
                            || (mask.equals("*OTHER") ? !name.equals(ownName()) : Mask.matches(mask, name)))
                    .toList();
            if (meant.isEmpty()) {
                throw Rejection.failed(
                        "IEE413I " + mask + " NOT ACTIVE - THE ACTIVE MEMBERS ARE " + String.join(", ", live));
            }
            members.addAll(meant);
        }
        return new Session(services, local, storage, surveys, desk, caller, reply, members);
    }

    String ownName() {
        return services.rules().member();
    }

    /** A display covers every member, unless it is routed. */
    boolean shows(@Nullable String member) {
        return routed == null || (member != null && routed.contains(member));
    }

    /** As under JES2, a change of a member is for the one that got the command, unless it is routed. */
    Set<String> changedMembers() {
        return routed == null ? Set.of(ownName()) : routed;
    }

    /** The ids of the jobs whose members have ended, and which no other has taken over. */
    Set<String> strandedJobs() {
        return services.spool().orphans().stream()
                .map(job -> job.id().toString())
                .collect(Collectors.toSet());
    }

    Operations operations() {
        return new Operations(services, local, caller);
    }

    ZonedDateTime now() {
        return ZonedDateTime.now(services.clock());
    }

    String jes2Time(Instant time) {
        return JES2_TIME.format(time.atZone(services.clock().getZone()));
    }

    /** The first line of an MVS display. */
    void heading(String id, String title) {
        reply.line(id + " " + TIME.format(now()) + " " + title);
    }

    static String elapsed(Duration time) {
        Duration shown = time.isNegative() ? Duration.ZERO : time;
        return String.format(
                Locale.ROOT, "%02d:%02d:%02d", shown.toHours(), shown.toMinutesPart(), shown.toSecondsPart());
    }

    /** Stores a change with its line in the system log, and has every member follow it. */
    void set(String what, UnaryOperator<OperatorSettings> change) {
        OperatorSettings settings = services.store().write(sql -> {
            services.author(caller).changed(sql, what);
            return OperatorSettings.change(sql, change);
        });
        services.controls().follow(settings);
        services.spool().orders().raise();
        long began = System.nanoTime();
        List<String> behind = behind(settings);
        while (!behind.isEmpty() && System.nanoTime() - began < FOLLOW_WAIT.toNanos()) {
            LockSupport.parkNanos(FOLLOW_POLL.toNanos());
            behind = behind(settings);
        }
        behind.forEach(member ->
                reply.line("JPX701I " + member + " HAS NOT ANSWERED YET, AND FOLLOWS THE CHANGE WHEN IT DOES"));
    }

    private List<String> behind(OperatorSettings settings) {
        return services.spool().liveMembers().stream()
                .filter(member -> !member.id().equals(services.incarnation()))
                .filter(member -> member.report().settingsVersion() < settings.version())
                .map(Roster.Live::name)
                .toList();
    }
}
