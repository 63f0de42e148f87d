package dev.jobplex.member.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jobplex.access.Authority;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.Content;
import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.initiator.JobEntry;
import dev.jobplex.initiator.Services;
import dev.jobplex.jcl.Deck;
import dev.jobplex.member.DatasetRights;
import dev.jobplex.member.schedule.Definitions.Definition;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordReader;
import dev.jobplex.schedule.Trigger;
import dev.jobplex.schedule.Work;
import dev.jobplex.spool.Grouping;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.NewJob;
import dev.jobplex.spool.SpoolException;
import dev.jobplex.store.FileSession;
import dev.jobplex.store.Sql;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Converts a firing's JCL, and commits its jobs together with a ledger. */
final class Submitter {
    private record Done(Run run, List<JobRecord> jobs) {}

    private final Services services;

    Submitter(Services services) {
        this.services = services;
    }

    /**
     * Leaves the ledger as it was, so after a refusal it can still be committed.
     *
     * @param overrides symbols that go before the schedule's
     * @param also more work for the transaction
     * @throws SpoolException of BAD_REQUEST for JCL that cannot be read, and of WRONG_STATE if a group's name is in use
     * @throws dev.jobplex.access.AccessDenied if the schedule's user may not do it
     */
    Run submit(Ledger ledger, Definition definition, Run run, Map<String, String> overrides, Consumer<Sql> also)
            throws IOException {
        Snapshot read = ledger.read();
        Authority user = read.terms().rights(services.accounts());
        Map<String, String> symbols =
                new HashMap<>(definition.timetable().symbols(run.origin().businessDate()));
        Run.Arrival arrival = run.origin().arrival();
        if (arrival != null) {
            symbols.put(Trigger.ARRIVED, arrival.what().sighting().item());
        }
        symbols.putAll(overrides);
        Deck deck = deck(definition.schedule().work(), user);
        if (!(definition.schedule().trigger() instanceof Trigger.Timed)
                && !symbols.containsKey(Trigger.ARRIVED)
                && usesArrival(deck)) {
            throw unreadable("the JCL of " + read.name() + " uses &ARRIVED; say what came with --set ARRIVED=NAME");
        }
        try (FileSession files = services.data().session()) {
            List<NewJob> jobs = new JobEntry(services, user)
                    .convert(deck, read.terms().owner(), symbols, "FROM SCHEDULE " + read.name(), files);
            var prepared = services.submissions().prepare(jobs);
            Done done = services.store().write(sql -> {
                ScheduleRows.advance(sql, read);
                List<JobRecord> entered = services.submissions().enterOrRefuse(sql, prepared, files, ledger.author());
                // The write may be run again.
                Ledger after = ledger.copy();
                Run submitted = after.submitted(run, toFollow(entered));
                after.store(sql);
                also.accept(sql);
                return new Done(submitted, entered);
            });
            services.submissions().announce(prepared, done.jobs());
            return done.run();
        }
    }

    /** With no value, it would be text in a PARM, or the name of a temporary data set. */
    private static boolean usesArrival(Deck deck) {
        return deck.jobs().stream()
                .flatMap(job -> job.cards().stream())
                .anyMatch(card -> !card.startsWith("//*")
                        && (card.contains("&" + Trigger.ARRIVED) || card.contains("JCL_" + Trigger.ARRIVED)));
    }

    /** A group that has come with its jobs stands for them. */
    private static List<Long> toFollow(List<JobRecord> entered) {
        long first = entered.get(0).id().number();
        return entered.stream()
                .filter(job -> {
                    Grouping grouping = job.terms().grouping();
                    return grouping == null || job.isGroup() || grouping.group() < first;
                })
                .map(job -> job.id().number())
                .toList();
    }

    /** Several files make one deck, so a group in one can have its jobs in the others. */
    Deck deck(Work work, Authority user) throws IOException {
        if (work instanceof Work.Dataset dataset) {
            return stored(dataset.name(), user);
        }
        List<Deck> decks = new ArrayList<>();
        for (Work.JclFile file : ((Work.Files) work).files()) {
            decks.add(Deck.read(new ByteArrayInputStream(file.bytes()), file.name()));
        }
        return new Deck(
                decks.stream().flatMap(deck -> deck.jobs().stream()).toList(),
                decks.stream().flatMap(deck -> deck.groups().stream()).toList(),
                decks.stream().flatMap(deck -> deck.diagnostics().stream()).toList());
    }

    private Deck stored(String text, Authority user) throws IOException {
        try (FileSession files = services.data().session()) {
            DatasetName name = DatasetName.parse(text);
            if (!(new DatasetRights(user).readable(services.catalog().begin(files), name) instanceof Dataset dataset)) {
                throw unreadable(text + " is neither a sequential data set nor a member");
            }
            Content content = dataset.contentOf(name.member());
            if (content == null || (dataset.isLibrary() && name.member() == null)) {
                throw unreadable(content == null ? text + " does not exist" : text + " is a library; name a member");
            }
            if (content.bytes() > Deck.MAX_BYTES) {
                throw unreadable(text + " is larger than the " + (Deck.MAX_BYTES >> 20) + " MB that JCL may be");
            }
            StringBuilder cards = new StringBuilder();
            try (RecordReader reader = RecordReader.of(files.open(content.files()), dataset.layout())) {
                for (String card = reader.nextText(); card != null; card = reader.nextText()) {
                    cards.append(card).append('\n');
                }
            }
            return Deck.read(new ByteArrayInputStream(cards.toString().getBytes(UTF_8)), text);
        } catch (CatalogException | RecordException e) {
            throw unreadable(String.valueOf(e.getMessage()));
        }
    }

    private static SpoolException unreadable(String why) {
        return new SpoolException(SpoolException.Reason.BAD_REQUEST, why);
    }
}
