package dev.jobplex.member.http;

import dev.jobplex.access.Ability;
import dev.jobplex.catalog.CatalogException;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.DatasetInfo;
import dev.jobplex.records.Layout;
import dev.jobplex.records.RecordException;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import dev.jobplex.records.RecordSlice;
import dev.jobplex.records.transfer.Exporter;
import dev.jobplex.records.transfer.ImportOptions;
import io.undertow.util.HttpString;
import java.io.IOException;
import java.util.List;

/** /datasets. */
final class DatasetRoutes {
    List<Route> routes() {
        String[] importOptions = {"recfm", "lrecl", "binary", "encoding"};
        return List.of(
                Route.of("GET", "datasets", Ability.SEE_SITE, this::list, "pattern", "after", "limit"),
                Route.of(
                        "GET",
                        "datasets/*",
                        Ability.SEE_SITE,
                        call -> call.reply(call.desk().datasets().describe(name(call)))),
                Route.of("DELETE", "datasets/*", Ability.SUBMIT, this::delete),
                Route.of("GET", "datasets/*/content", Ability.SEE_SITE, this::export, "binary", "skip", "limit"),
                Route.of("PUT", "datasets/*/content", Ability.SUBMIT, this::importFile, importOptions),
                Route.of(
                        "GET",
                        "datasets/*/members",
                        Ability.SEE_SITE,
                        call -> call.reply(call.desk().datasets().members(name(call)))),
                Route.of("PUT", "datasets/*/members", Ability.SUBMIT, this::importLibrary, importOptions));
    }

    private void list(Call call) throws IOException, CatalogException {
        Target target = call.target();
        int limit = (int) target.number("limit", Integer.MAX_VALUE, 1, Integer.MAX_VALUE);
        call.reply(call.desk().datasets().list(target.upper("pattern"), target.upper("after"), limit));
    }

    private void delete(Call call) throws IOException, CatalogException {
        DatasetName name = name(call);
        DatasetInfo before = call.desk().datasets().describe(name);
        call.desk().datasets().delete(name);
        call.reply(before);
    }

    private void export(Call call) throws IOException, CatalogException {
        boolean binary = call.target().flag("binary");
        long skip = call.target().number("skip", 0, 0, Long.MAX_VALUE);
        long limit = call.target().number("limit", Long.MAX_VALUE, 1, Long.MAX_VALUE);
        try (RecordReader records = new RecordSlice(call.desk().datasets().open(name(call)), skip, limit)) {
            Layout layout = records.layout();
            call.exchange()
                    .getResponseHeaders()
                    .put(new HttpString("X-Recfm"), layout.recfm().name())
                    .put(new HttpString("X-Lrecl"), layout.lrecl())
                    .put(new HttpString("X-Encoding"), layout.codePage().name());
            if (binary || layout.recfm() == RecordFormat.U) {
                call.reply(Call.BYTES, out -> Exporter.binary(records, out));
            } else {
                call.reply(Call.TEXT, out -> Exporter.text(records, out));
            }
        }
    }

    private void importFile(Call call) throws IOException, CatalogException {
        call.reply(call.desk().datasets().importFile(name(call), options(call.target()), call.upload(Long.MAX_VALUE)));
    }

    private void importLibrary(Call call) throws IOException, CatalogException {
        DatasetName name = name(call);
        if (name.member() != null) {
            throw ApiException.badInput("a folder becomes a whole library, so it cannot be the member " + name);
        }
        try (var folder = new ZippedFolder(call.upload(Long.MAX_VALUE))) {
            call.reply(call.desk().datasets().importLibrary(name, options(call.target()), folder));
        }
    }

    private static DatasetName name(Call call) throws CatalogException {
        return DatasetName.parse(call.argument(0));
    }

    private static ImportOptions options(Target target) throws RecordException {
        Integer lrecl = target.integer("lrecl", 1, Layout.MAX_LRECL);
        return ImportOptions.parse(target.text("recfm"), lrecl, target.flag("binary"), target.text("encoding"));
    }
}
