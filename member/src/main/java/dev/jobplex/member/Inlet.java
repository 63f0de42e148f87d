package dev.jobplex.member;

import dev.jobplex.initiator.JobEntry;
import dev.jobplex.jcl.Deck;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Submission;
import dev.jobplex.spool.JobRecord;
import dev.jobplex.spool.QueueLimit;
import dev.jobplex.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes in callers' files of JCL as far as memory and the queue have room, and tells the rest to try later. */
final class Inlet {

    interface Use<T> {
        T of(Deck deck) throws IOException;
    }

    private final DeckMemory memory = new DeckMemory(Runtime.getRuntime().maxMemory());
    private final QueueLimit queue;
    private final int mostQueued;

    Inlet(Store store, SubmitSettings settings) {
        mostQueued = settings.mostQueued();
        queue = new QueueLimit(store, mostQueued);
    }

    <T> T read(InputStream cards, String fileName, Use<T> use) throws IOException {
        try (DeckMemory.Share share = memory.share()) {
            return use.of(share.read(cards, fileName));
        } catch (ApiException refusal) {
            if (refusal.kind() == ApiException.Kind.UNAVAILABLE) {
                // Most clients read the answer only when they have sent everything.
                cards.transferTo(OutputStream.nullOutputStream());
            }
            throw refusal;
        }
    }

    List<JobRecord> submit(JobEntry entry, Submission submission, InputStream cards) throws IOException {
        return read(cards, submission.fileName(), deck -> {
            int admitted = admit(deck.jobs().size(), entry, submission.requestKey());
            List<JobRecord> stored = List.of();
            try {
                stored = entry.submit(deck, submission.owner(), submission.symbols(), submission.requestKey());
                return stored;
            } finally {
                queue.entered(admitted, stored);
            }
        });
    }

    private int admit(int jobs, JobEntry entry, @Nullable String key) {
        if (queue.admits(jobs)) {
            return jobs;
        }
        if (key != null && queue.isRepeat(entry.storedKey(key))) {
            return 0;
        }
        String limit = mostQueued + " jobs may be queued or held (submit.most-queued)";
        throw jobs > mostQueued
                ? ApiException.badInput("the file has " + jobs + " jobs, and only " + limit)
                : new ApiException(
                        ApiException.Kind.SLOW_DOWN,
                        "the queue is full: " + limit + "; nothing was submitted, so try later");
    }
}
