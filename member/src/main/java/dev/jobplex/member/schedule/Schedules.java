package dev.jobplex.member.schedule;

import dev.jobplex.access.Ability;
import dev.jobplex.access.AccessDenied;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.ScheduleInfo;
import dev.jobplex.member.api.ScheduleInfo.Cause;
import dev.jobplex.member.api.ScheduleInfo.Outcome;
import dev.jobplex.member.api.ScheduleService;
import dev.jobplex.member.api.ScheduleSet;
import dev.jobplex.member.api.Submission;
import dev.jobplex.member.events.EventType;
import dev.jobplex.member.schedule.Definitions.Definition;
import dev.jobplex.schedule.Firing;
import dev.jobplex.schedule.ScheduleException;
import dev.jobplex.schedule.Timetable;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The schedules, as one caller may use them. */
record Schedules(Services services, InstantSource clock, Definitions definitions, Caller caller)
        implements ScheduleService {
    private static final int MOST_TRIES = 50;

    private interface Attempt<T, E extends Exception> {
        T make() throws E;
    }

    /** A member may change a schedule between a request's read and its write. */
    private static <T, E extends Exception> T insist(Attempt<T, E> attempt) throws E {
        for (int tries = 1; ; tries++) {
            try {
                return attempt.make();
            } catch (ScheduleException e) {
                throw new ApiException(ApiException.Kind.BAD_INPUT, String.valueOf(e.getMessage()), e);
            } catch (ScheduleRows.Overtaken e) {
                if (tries == MOST_TRIES) {
                    throw new ApiException(ApiException.Kind.UNAVAILABLE, "the schedules keep changing; try again", e);
                }
            }
        }
    }

    @Override
    public ScheduleSet.Applied apply(ScheduleSet set) throws IOException {
        caller.rights().require(Ability.SUBMIT);
        Applier applier = insist(() -> new Applier(services, definitions, caller, set));
        ScheduleSet.Applied applied = insist(() -> applier.apply(clock));
        if (!set.dryRun()) {
            // Members that had no schedule begin to look after them.
            services.spool().orders().raise();
        }
        return applied;
    }

    @Override
    public List<ScheduleInfo> list() {
        return insist(() -> {
            ScheduleInfos infos = infos();
            return allVisible().stream().map(each -> infos.of(each, false)).toList();
        });
    }

    @Override
    public ScheduleInfo get(String name) {
        return insist(() -> infos().of(visible(name), true));
    }

    @Override
    public List<ScheduleInfo.Coming> next(@Nullable String name, @Nullable Instant from, int count) {
        return insist(() -> {
            Instant now = clock.instant();
            List<ScheduleInfo.Coming> coming = new ArrayList<>();
            for (Snapshot each : name == null ? allVisible() : List.of(visible(name))) {
                if (name != null || (!each.position().paused() && isReadable(each))) {
                    addComing(
                            coming,
                            definitions.of(each),
                            from != null ? from : ScheduleInfos.comingAfter(each, now),
                            count);
                }
            }
            return coming;
        });
    }

    /** The list of schedules says why one is not. */
    private boolean isReadable(Snapshot schedule) {
        try {
            definitions.of(schedule);
            return true;
        } catch (ScheduleException e) {
            return false;
        }
    }

    /** Keeps the earliest {@code count}, in order. */
    private static void addComing(List<ScheduleInfo.Coming> coming, Definition definition, Instant after, int count) {
        Instant last =
                coming.size() < count ? Instant.MAX : coming.get(count - 1).due();
        definition
                .timetable()
                .after(after)
                .takeWhile(firing -> firing.at().isBefore(last))
                .limit(count)
                .forEach(firing -> coming.add(ScheduleInfos.coming(definition.schedule(), firing)));
        coming.sort(Comparator.comparing(ScheduleInfo.Coming::due));
        coming.subList(Math.min(count, coming.size()), coming.size()).clear();
    }

    @Override
    public ScheduleInfo pause(String name) {
        return change(name, ledger -> {
            if (ledger.isPaused()) {
                return;
            }
            // What came due while no member ran is dropped too, which is how a restored site is kept from repeating it.
            long before = ledger.position().lastNumber();
            if (isReadable(ledger.read())) {
                Clockwork.notice(ledger, definitions.of(ledger.read()), ledger.now());
            }
            ledger.waiting().stream()
                    .filter(run -> run.number() > before)
                    .forEach(run -> ledger.drop(run.under(null), Outcome.SKIPPED, "the schedule was paused"));
            ledger.setPaused(true);
            ledger.tell(EventType.SCHEDULE_PAUSED, null, "was paused by " + caller.user(), null);
        });
    }

    @Override
    public ScheduleInfo resume(String name) {
        return change(name, ledger -> {
            boolean chained = ledger.waiting().stream().anyMatch(run -> run.depth() >= Arrivals.LONGEST_CHAIN);
            if (ledger.isPaused()) {
                ledger.passNow();
            } else if (!chained) {
                return;
            }
            ledger.setPaused(false);
            ledger.waiting().forEach(run -> ledger.put(run.atDepthZero()));
            ledger.tell(EventType.SCHEDULE_RESUMED, null, "was resumed by " + caller.user(), null);
        });
    }

    private ScheduleInfo change(String name, Consumer<Ledger> change) {
        return insist(() -> {
            Ledger ledger = controlled(name);
            change.accept(ledger);
            if (ledger.hasChanged()) {
                services.store().execute(ledger::commit);
            }
            return infos().of(visible(name), false);
        });
    }

    @Override
    public ScheduleInfo.Firing run(
            String name, @Nullable LocalDate businessDate, List<String> symbols, String requestKey) throws IOException {
        Submission.requireKey(requestKey);
        Map<String, String> overrides = Submission.symbolsOf(symbols);
        String key = caller.user() + " " + requestKey;
        return ScheduleInfos.firing(insist(() -> {
            Ledger ledger = controlled(name);
            // Symbols can make JCL do anything that the schedule's user may.
            if (!overrides.isEmpty()
                    && !ledger.read().terms().isOf(caller)
                    && !caller.rights().can(Ability.ADMINISTER)) {
                throw new AccessDenied(name + " runs with the rights of "
                        + ledger.read().terms().user() + ", so only they or an admin may set its symbols");
            }
            Optional<Run> earlier = services.store()
                    .read(sql -> ScheduleRows.requested(sql, ledger.read().name(), key));
            return earlier.isPresent() ? earlier.get() : fire(ledger, businessDate, overrides, key);
        }));
    }

    private Run fire(Ledger ledger, @Nullable LocalDate businessDate, Map<String, String> overrides, String key)
            throws IOException {
        String name = ledger.read().name();
        Definition definition = definitions.of(ledger.read());
        new Ends(services).follow(ledger, run -> true);
        Optional<String> obstacle = Overlaps.obstacle(ledger, definition.schedule());
        if (obstacle.isPresent()) {
            throw ApiException.conflict(name + " cannot run now: " + obstacle.get());
        }
        Timetable timetable = definition.timetable();
        Firing firing = businessDate == null ? timetable.at(ledger.now()) : timetable.at(ledger.now(), businessDate);
        Run run = Deadlines.inherit(ledger, ledger.add(Cause.REQUEST, firing, null));
        return new Submitter(services)
                .submit(
                        ledger,
                        definition,
                        run,
                        overrides,
                        sql -> ScheduleRows.setRequestKey(sql, name, run.number(), key));
    }

    @Override
    public ScheduleInfo delete(String name) {
        return insist(() -> {
            Ledger ledger = controlled(name);
            ScheduleInfo info = infos().of(ledger.read(), false);
            services.store().execute(Applier.deletion(ledger));
            return info;
        });
    }

    private ScheduleInfos infos() {
        return new ScheduleInfos(services, definitions, clock.instant());
    }

    private List<Snapshot> allVisible() {
        return services.store().read(ScheduleRows::names).stream()
                .flatMap(name -> services.store().read(sql -> ScheduleRows.findWithoutArrivals(sql, name)).stream())
                .filter(each -> each.terms().isSeenBy(caller))
                .toList();
    }

    private Snapshot visible(String name) {
        Snapshot schedule = services.store()
                .read(sql -> ScheduleRows.findWithoutArrivals(sql, name.toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> ApiException.notFound("there is no schedule " + name));
        if (!schedule.terms().isSeenBy(caller)) {
            throw schedule.anothers(caller);
        }
        return schedule;
    }

    private Ledger controlled(String name) {
        Snapshot schedule = visible(name);
        schedule.requireControl(caller);
        return new Ledger(schedule, clock.instant(), services.author(caller.rights()));
    }
}
