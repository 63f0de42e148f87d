package dev.jobplex.spool;

import dev.jobplex.jcl.model.Notify;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What conversion settled about a job, beyond the columns that selection reads. Stored as JSON.
 *
 * @param converted false while TYPRUN=JCLHOLD keeps the job from the converter
 * @param executable false for a job with errors, and under TYPRUN=SCAN and COPY
 * @param affinity the members that may run it; empty for any
 * @param excluded the members that may not run it
 * @param environment SCHENV
 * @param runsAs the user whose rights it has; null for those of the site's owner
 * @param diagnostics the first errors and warnings, ready to print
 * @param away null unless it runs at another site
 * @param sender null unless it has come from another site
 * @param notices the NOTIFY statements that this site is to obey
 * @param grouping null unless it belongs to a job group, or stands for one
 * @param timing null unless its SCHEDULE statement has more than a group
 */
public record Terms(
        String messageClass,
        boolean converted,
        boolean executable,
        List<String> affinity,
        List<String> excluded,
        @Nullable String environment,
        @Nullable String notifyUser,
        @Nullable String runsAs,
        List<String> diagnostics,
        @Nullable Away away,
        @Nullable Sender sender,
        List<Notify> notices,
        @Nullable Grouping grouping,
        @Nullable Timing timing) {

    public Terms {
        // Earlier schemas did not store them.
        excluded = Objects.requireNonNullElse(excluded, List.of());
        notices = Objects.requireNonNullElse(notices, List.of());
    }

    /** Whether initiators are to see the job while it is queued. */
    public boolean isSelectable() {
        return away == null && (grouping == null || grouping.released());
    }

    Terms grouped(@Nullable Grouping now) {
        return with(draft -> draft.grouping = now);
    }

    Terms timed(@Nullable Timing now) {
        return with(draft -> draft.timing = now);
    }

    Terms placed(JobRecord.Placement now) {
        return with(draft -> {
            draft.affinity = now.affinity();
            draft.excluded = now.excluded();
            draft.environment = now.environment();
        });
    }

    /** Those of a job that may never run, with a diagnostic that says why. */
    Terms barred(@Nullable String why) {
        return with(draft -> {
            draft.converted = true;
            draft.executable = false;
            draft.diagnostics =
                    Stream.concat(Stream.ofNullable(why), diagnostics.stream()).toList();
            draft.away = null;
        });
    }

    Terms at(Away now) {
        return with(draft -> draft.away = now);
    }

    /** Adds what another site has found, in place of what it found in an earlier run. */
    Terms diagnosed(List<String> found) {
        Stream<String> lasting = diagnostics.stream().filter(text -> text.contains(": warning: "));
        List<String> all = Stream.concat(lasting, found.stream()).distinct().toList();
        return with(draft -> draft.diagnostics = all);
    }

    /** Takes up the NOTIFY of a job that XMIT has sent, unless this one has its own. */
    Terms alsoNotifying(@Nullable String user) {
        return sender == null && notifyUser == null ? with(draft -> draft.notifyUser = user) : this;
    }

    private Terms with(Consumer<Draft> change) {
        var draft = new Draft();
        change.accept(draft);
        return new Terms(
                messageClass,
                draft.converted,
                draft.executable,
                draft.affinity,
                draft.excluded,
                draft.environment,
                draft.notifyUser,
                runsAs,
                draft.diagnostics,
                draft.away,
                sender,
                notices,
                draft.grouping,
                draft.timing);
    }

    /** The terms that can change. */
    private final class Draft {
        private boolean converted = converted();
        private boolean executable = executable();
        private List<String> affinity = affinity();
        private List<String> excluded = excluded();
        private List<String> diagnostics = diagnostics();
        private @Nullable String environment = environment();
        private @Nullable String notifyUser = notifyUser();
        private @Nullable Away away = away();
        private @Nullable Grouping grouping = grouping();
        private @Nullable Timing timing = timing();
    }
}
