package dev.jobplex.glm;

import java.util.List;

/** A request and its arrival order: the czxid of its znode, or a count in the local table. */
record Placed(Request request, long order) {
    /** Where a request would stand if it were made now. */
    static Placed last(Request request) {
        return new Placed(request, Long.MAX_VALUE);
    }

    /** Only the claims that can wait: one that stands at the front is granted or refused at once. */
    Placed withoutOvertaking() {
        List<Request.Ask> queued = request.asks().stream()
                .filter(ask -> ask.standing() == Standing.QUEUED)
                .toList();
        return new Placed(new Request(request.key(), request.holder(), request.session(), queued), order);
    }
}
