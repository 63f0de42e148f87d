package dev.jobplex.member.schedule;

import dev.jobplex.access.Ability;
import dev.jobplex.access.AccessDenied;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.ScheduleInfo.Cause;
import dev.jobplex.member.api.ScheduleInfo.Outcome;
import dev.jobplex.member.api.ScheduleSet;
import dev.jobplex.member.api.ScheduleSet.Change;
import dev.jobplex.member.api.ScheduleSet.Effect;
import dev.jobplex.member.api.Submission;
import dev.jobplex.member.events.EventType;
import dev.jobplex.member.schedule.Definitions.Definition;
import dev.jobplex.records.ZosName;
import dev.jobplex.schedule.Firing;
import dev.jobplex.schedule.Schedule;
import dev.jobplex.schedule.StoredSchedule;
import dev.jobplex.schedule.Trigger;
import dev.jobplex.store.Sql;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One caller's request to make the spool's schedules like a set. All of it is one transaction. */
final class Applier {
    private static final int MOST_SCHEDULES = 2000;

    /** Every member keeps the definitions in memory. */
    private static final int MOST_BYTES = 64 << 20;

    private final Services services;
    private final Definitions definitions;
    private final Caller caller;
    private final ScheduleSet set;
    private final Map<String, Definition> wanted = new TreeMap<>();
    private final List<String> cautions = new ArrayList<>();

    /** Refuses a set that the caller could not apply whatever the spool holds. */
    Applier(Services services, Definitions definitions, Caller caller, ScheduleSet set) throws IOException {
        this.services = services;
        this.definitions = definitions;
        this.caller = caller;
        this.set = set;
        if (set.schedules().size() > MOST_SCHEDULES) {
            throw tooMany();
        }
        for (String text : set.schedules()) {
            Schedule schedule = JclPasswords.hidden(StoredSchedule.read(text));
            var definition = new Definition(ScheduleRows.draw(), schedule);
            if (wanted.put(schedule.name(), definition) != null) {
                throw ApiException.badInput("two schedules have the name " + schedule.name());
            }
            cautions.addAll(new Vetting(services, caller.rights()).warnings(definition, ownerOf(schedule)));
        }
    }

    private String ownerOf(Schedule schedule) {
        String owner = Objects.requireNonNullElse(
                schedule.owner(), Objects.requireNonNullElse(set.owner(), Submission.ownerFor(caller.rights())));
        if (!ZosName.isValid(owner)) {
            throw ApiException.badInput("'" + owner + "' is not a user id");
        }
        if (!caller.rights().can(Ability.ADMINISTER) && !owner.equals(caller.user())) {
            throw new AccessDenied(schedule.name() + ": only an admin submits for another user, such as " + owner);
        }
        return owner;
    }

    ScheduleSet.Applied apply(InstantSource clock) {
        Instant now = clock.instant();
        List<Change> changes = new ArrayList<>();
        List<String> warnings = new ArrayList<>(cautions);
        List<Consumer<Sql>> writes = new ArrayList<>();
        wanted.forEach((name, definition) -> {
            Snapshot old = find(name).orElse(null);
            Effect effect = effect(old, definition.schedule());
            changes.add(new Change(name, effect));
            if (effect != Effect.UNCHANGED) {
                writes.add(definition(old, definition, now, warnings));
            }
        });
        List<String> stored = services.store().read(ScheduleRows::names);
        stored.stream()
                .filter(name -> set.prune() && !wanted.containsKey(name))
                .flatMap(name -> find(name).stream())
                .filter(old -> old.terms().isOf(caller))
                .forEach(old -> {
                    changes.add(new Change(old.name(), Effect.DELETED));
                    writes.add(deletion(new Ledger(old, now, services.author(caller.rights()))));
                });
        if (!set.dryRun() && !writes.isEmpty()) {
            services.store().execute(sql -> {
                sql.lock("applying schedules");
                writes.forEach(write -> write.accept(sql));
                if (ScheduleRows.names(sql).size() > MOST_SCHEDULES || ScheduleRows.definitionBytes(sql) > MOST_BYTES) {
                    throw tooMany();
                }
            });
        }
        return new ScheduleSet.Applied(changes, warnings);
    }

    private static ApiException tooMany() {
        return ApiException.badInput("a site has at most " + MOST_SCHEDULES + " schedules, of " + (MOST_BYTES >> 20)
                + " MB in all with their JCL; keep large JCL in data sets");
    }

    private Optional<Snapshot> find(String name) {
        return services.store().read(sql -> ScheduleRows.find(sql, name));
    }

    private Effect effect(@Nullable Snapshot old, Schedule schedule) {
        if (old == null) {
            return Effect.CREATED;
        }
        old.requireControl(caller);
        boolean same = old.terms().isOf(caller)
                && old.terms().owner().equals(ownerOf(schedule))
                && definitions.text(old).equals(StoredSchedule.write(schedule));
        return same ? Effect.UNCHANGED : Effect.CHANGED;
    }

    private Consumer<Sql> definition(@Nullable Snapshot old, Definition next, Instant now, List<String> warnings) {
        Schedule schedule = next.schedule();
        String name = schedule.name();
        Definition before = old == null ? null : definitions.of(old);
        boolean watchesSame = before != null && watched(before).equals(watched(next));
        var terms = new Snapshot.Terms(
                next.edition(),
                caller.user(),
                caller.added(),
                ownerOf(schedule),
                now,
                old != null && watchesSame ? old.terms().watchedSince() : now);
        Ledger ledger =
                new Ledger(old == null ? Snapshot.ofNew(name, terms) : old, now, services.author(caller.rights()));
        if (before != null && !ledger.isPaused()) {
            // What was due under the old times is not lost, and the new ones count from now.
            Clockwork.notice(ledger, before, now);
            repetition(ledger, before, next)
                    .ifPresent(date -> warnings.add(
                            name + " has fired for the business date " + date + ", and will now fire for it again"));
        }
        if (old != null && !old.terms().isOf(caller)) {
            warnings.add(
                    name + " ran with the rights of " + old.terms().user() + ", and now has those of " + caller.user());
        }
        ledger.passNow();
        ledger.redefine(terms);
        if (!watchesSame) {
            ledger.waiting().forEach(run -> ledger.drop(run, Outcome.SKIPPED, "the schedule's trigger was changed"));
            ledger.forgetAllArrivals();
            survey(ledger, next, warnings);
        }
        ledger.tell(
                EventType.SCHEDULE_APPLIED,
                null,
                "was " + (old == null ? "created" : "changed") + " by " + caller.user(),
                null);
        String text = StoredSchedule.write(schedule);
        return sql -> {
            ledger.commit(sql);
            ScheduleRows.define(sql, name, terms, text, schedule.trigger() instanceof Trigger.File);
        };
    }

    /** Is equal for triggers that can go on from each other's arrivals. */
    private static String watched(Definition definition) {
        Trigger trigger = definition.schedule().trigger();
        if (trigger instanceof Trigger.Dataset dataset) {
            return dataset.name();
        }
        if (trigger instanceof Trigger.Generation generation) {
            return generation.group() + "(+1)";
        }
        return trigger instanceof Trigger.File file ? file.glob() : "";
    }

    private static Optional<LocalDate> repetition(Ledger ledger, Definition before, Definition next) {
        Optional<LocalDate> wouldBe = before.timetable().next(ledger.now()).map(Firing::businessDate);
        return next.timetable()
                .next(ledger.now())
                .map(Firing::businessDate)
                .filter(date -> !wouldBe.equals(Optional.of(date)))
                .filter(date -> ledger.runs().stream()
                        .filter(run -> run.isWaiting() || run.outcome() == Outcome.SUBMITTED)
                        .map(Run::origin)
                        .anyMatch(origin -> origin.cause() == Cause.CLOCK
                                && origin.businessDate().equals(date)));
    }

    /** What is there already has not arrived. */
    private void survey(Ledger ledger, Definition definition, List<String> warnings) {
        String name = definition.schedule().name();
        String member = services.rules().member();
        try {
            var found = new Lookout(services, caller.rights())
                    .look(definition.schedule().trigger());
            new Arrivals(definition, member).begin(ledger, found);
            if (!found.isEmpty() && definition.schedule().trigger() instanceof Trigger.File file) {
                warnings.add(name + " does not fire for the files that match " + file.glob() + " now (" + found.size()
                        + "); touch one to make it arrive");
            }
        } catch (IOException e) {
            if (e instanceof NoSuchFileException) {
                ledger.noteSurvey();
            }
            warnings.add(name + ": " + Lookout.problem(member, e));
        }
    }

    static Consumer<Sql> deletion(Ledger ledger) {
        ledger.waiting().forEach(run -> ledger.drop(run, Outcome.SKIPPED, "the schedule was deleted"));
        ledger.tell(
                EventType.SCHEDULE_DELETED,
                null,
                "was deleted by " + ledger.author().who(),
                null);
        return sql -> {
            ledger.commit(sql);
            ScheduleRows.delete(sql, ledger.read().name());
        };
    }
}
