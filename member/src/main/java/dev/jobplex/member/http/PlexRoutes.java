package dev.jobplex.member.http;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.PlexService;
import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.rnl.RnlException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** /members and /rnls. */
record PlexRoutes(PlexService plex) {
    List<Route> routes() {
        return List.of(
                Route.of("GET", "members", call -> call.reply(plex.members())),
                Route.of("POST", "members/*/drain", call -> call.reply(plex.drain(name(call)))),
                Route.of("POST", "members/*/resume", call -> call.reply(plex.resume(name(call)))),
                Route.of("GET", "rnls", call -> call.reply(plex.rnls())),
                Route.of("PUT", "rnls", this::changeRnls, "file"),
                Route.of("POST", "rnls/cancel", call -> call.reply(plex.cancelRnlChange())));
    }

    private void changeRnls(Call call) throws IOException {
        String file = Objects.requireNonNullElse(call.target().text("file"), "-");
        try {
            call.reply(plex.changeRnls(file, ResourceNameLists.text(file, call.upload(Long.MAX_VALUE))));
        } catch (RnlException e) {
            throw ApiException.badInput(String.valueOf(e.getMessage()));
        }
    }

    private static String name(Call call) {
        return call.segment(1).toUpperCase(Locale.ROOT);
    }
}
