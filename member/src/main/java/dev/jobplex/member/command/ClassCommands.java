package dev.jobplex.member.command;

import dev.jobplex.initiator.JobClass;
import dev.jobplex.initiator.Services;
import dev.jobplex.spool.ClassSetting;
import dev.jobplex.spool.OperatorSettings;
import dev.jobplex.spool.SpoolFigures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** $D JOBCLASS and $T JOBCLASS. */
final class ClassCommands {
    private static final int MOST_CLASSES_SET = 1000;

    private final Session session;
    private final Services services;

    ClassCommands(Session session) {
        this.session = session;
        services = session.services();
        // Another member may have made a change a moment ago.
        services.controls().follow(services.store().read(OperatorSettings::read));
    }

    void display(List<String> masks) {
        named(masks).forEach(this::show);
    }

    /** Any name is a class. A wildcard stands for those that a setting, an initiator or a job names. */
    private NavigableSet<String> named(List<String> masks) {
        NavigableSet<String> names = new TreeSet<>();
        if (masks.stream().anyMatch(Mask::isGeneric)) {
            names.add(services.rules().spool().jobClass());
            names.addAll(services.controls().classes().keySet());
            services.spool()
                    .liveMembers()
                    .forEach(member -> member.offer().initiators().forEach(names::addAll));
            names.addAll(services.store()
                    .read(sql -> SpoolFigures.classes(sql, session.caller().onlyJobsOf())));
            names.removeIf(name -> masks.stream().noneMatch(mask -> Mask.matches(mask, name)));
        }
        masks.stream().filter(mask -> !Mask.isGeneric(mask)).forEach(names::add);
        if (names.isEmpty()) {
            throw Rejection.failed("$HASP003 RC=(52),JOBCLASS - NO SELECTABLE ENTRIES FOUND MATCHING SPECIFICATION");
        }
        return names;
    }

    private void show(String name) {
        JobClass jobClass = services.controls().jobClass(name);
        List<String> parameters = new ArrayList<>(List.of(
                "DSENQSHR=" + jobClass.dsEnqShr(),
                "DUPL_JOB=" + (jobClass.namesakesOverlap() ? "NODELAY" : "DELAY"),
                "MODE=JES",
                "QHELD=" + yesOrNo(services.controls().isHeld(name)),
                "RESTART=" + yesOrNo(jobClass.rerun()),
                "TIME=" + time(jobClass.stepTime()),
                "XEQCOUNT=(MAXIMUM=" + limit(jobClass.limit()) + ",CURRENT="
                        + services.spool().countActive(name) + ")"));
        Set<String> set = spelled(services.controls().settings().jobClass(name)).keySet();
        if (!set.isEmpty()) {
            parameters.add("SET_BY_OPERATOR=(" + String.join(",", set) + ")");
        }
        session.reply().parameters("", "$HASP837", "JOBCLASS(" + name + ")", parameters);
    }

    private static String yesOrNo(boolean value) {
        return value ? "YES" : "NO";
    }

    private static String limit(@Nullable Integer limit) {
        return limit == null || limit == ClassSetting.NO_LIMIT ? "*" : limit.toString();
    }

    private static String time(@Nullable Duration time) {
        return time == null || time.isZero()
                ? "NOLIMIT"
                : String.format(Locale.ROOT, "(%06d,%02d)", time.toMinutes(), time.toSecondsPart());
    }

    /** The keywords that the setting has, with their values. */
    private static SortedMap<String, String> spelled(ClassSetting setting) {
        SortedMap<String, String> values = new TreeMap<>();
        Optional.ofNullable(setting.dsEnqShr()).ifPresent(value -> values.put("DSENQSHR", value.name()));
        Optional.ofNullable(setting.namesakesOverlap())
                .ifPresent(value -> values.put("DUPL_JOB", value ? "NODELAY" : "DELAY"));
        Optional.ofNullable(setting.held()).ifPresent(value -> values.put("QHELD", yesOrNo(value)));
        Optional.ofNullable(setting.rerun()).ifPresent(value -> values.put("RESTART", yesOrNo(value)));
        Optional.ofNullable(setting.stepTime()).ifPresent(value -> values.put("TIME", time(value)));
        Optional.ofNullable(setting.limit())
                .ifPresent(value -> values.put("XEQCOUNT", "(MAXIMUM=" + limit(value) + ")"));
        return values;
    }

    void change(Command.ChangeClasses command) {
        NavigableSet<String> names = named(command.names());
        String values = spelled(command.setting()).entrySet().stream()
                .map(Object::toString)
                .collect(Collectors.joining(","));
        String what = (command.reset() ? "reset class " : "set class ")
                + String.join(",", names)
                + (values.isEmpty() ? "" : " to " + values);
        session.set(what, settings -> {
            OperatorSettings changed = settings.withClasses(
                    names, old -> (command.reset() ? ClassSetting.NONE : old).overlaidWith(command.setting()));
            if (changed.classes().size() > MOST_CLASSES_SET) {
                throw Rejection.failed(
                        "JPX706E OPERATORS MAY SET " + MOST_CLASSES_SET + " CLASSES AT MOST; RESET SOME");
            }
            return changed;
        });
        names.forEach(this::show);
    }
}
