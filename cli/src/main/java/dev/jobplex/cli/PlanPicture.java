package dev.jobplex.cli;

import dev.jobplex.member.api.PlanInfo;
import dev.jobplex.plan.Finding;
import dev.jobplex.plan.Footprint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** A plan as one HTML page, which runs no script and fetches nothing. */
final class PlanPicture {
    /** More would push the charts out of sight. */
    private static final int FINDINGS_SHOWN = 8;

    private final PlanInfo plan;
    private final Markup page = new Markup();

    private PlanPicture(PlanInfo plan) {
        this.plan = plan;
    }

    static String html(PlanInfo plan) throws IOException {
        return new PlanPicture(plan).draw();
    }

    private String draw() throws IOException {
        String title = "Plan of " + Words.count(plan.jobs().size(), "job");
        page.verbatim("<!doctype html>\n").open("html", "lang", "en").open("head");
        page.alone("meta", "charset", "utf-8");
        page.alone("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
        page.alone(
                "meta",
                "http-equiv",
                "Content-Security-Policy",
                "content",
                "default-src 'none'; style-src 'unsafe-inline'");
        page.element("title", title);
        try (InputStream style = Objects.requireNonNull(PlanPicture.class.getResourceAsStream("plan.css"))) {
            page.open("style")
                    .verbatim(new String(style.readAllBytes(), StandardCharsets.UTF_8))
                    .close();
        }
        page.close().open("body").element("h1", title);
        figures();
        findings();
        PlanChart chart = new PlanChart(plan, page);
        section(
                "Jobs",
                "runs",
                "runs",
                "critical",
                "critical path",
                "waits",
                "waits for data sets",
                "runs assumed",
                "time assumed");
        chart.jobs();
        page.close();
        if (!plan.datasets().isEmpty()) {
            section("Data sets", "reads", "read", "creates", "created", "writes", "written", "deletes", "deleted");
            chart.datasets();
            page.close();
            uses();
        }
        contention();
        return page.close().close() + "\n";
    }

    /** @param legend classes and their meanings in turn */
    private void section(String heading, String... legend) {
        page.open("section").open("header").element("h2", heading);
        for (int i = 0; i < legend.length; i += 2) {
            page.open("span")
                    .element("i", "", "class", legend[i])
                    .text(legend[i + 1])
                    .close();
        }
        page.close();
    }

    private void figures() {
        page.open("dl");
        figure("Expected end, with " + Words.count(plan.initiators(), "initiator"), plan.end());
        figure("Critical path", plan.shortest());
        figure("One job at a time", plan.serial());
        page.close();
        long assumed = plan.jobs().stream()
                .filter(job -> job.slot() != null && !job.recorded())
                .count();
        if (assumed > 0) {
            page.element(
                    "p",
                    (assumed == 1 ? "One job has" : assumed + " jobs have") + " no recorded run time, so "
                            + Span.text(plan.assumed()) + " is assumed.");
        }
    }

    private void figure(String what, long millis) {
        page.open("div").element("dt", what).element("dd", Span.text(millis)).close();
    }

    private void findings() {
        if (plan.findings().isEmpty()) {
            return;
        }
        section("Findings");
        List<Finding> all = plan.findings();
        list(all.subList(0, Math.min(all.size(), FINDINGS_SHOWN)));
        if (all.size() > FINDINGS_SHOWN) {
            page.open("details").element("summary", (all.size() - FINDINGS_SHOWN) + " more");
            list(all.subList(FINDINGS_SHOWN, all.size()));
            page.close();
        }
        page.close();
    }

    private void list(List<Finding> findings) {
        page.open("ul");
        for (Finding finding : findings) {
            String severity = finding.severity().name().toLowerCase(Locale.ROOT);
            page.open("li")
                    .element("b", severity, "class", severity)
                    .element("span", finding.message())
                    .close();
        }
        page.close();
    }

    private void uses() {
        section("Who uses what");
        table("Data set", "Cataloged", "Created by", "Written by", "Read by", "Deleted by");
        for (int index = 0; index < plan.datasets().size(); index++) {
            PlanInfo.Dataset dataset = plan.datasets().get(index);
            Boolean exists = dataset.exists();
            page.open("tr", "id", "data-" + index).element("th", dataset.name());
            page.element("td", exists == null ? "" : exists ? "yes" : "no");
            users(dataset, Set.of(Footprint.Access.CREATE));
            users(dataset, Set.of(Footprint.Access.WRITE, Footprint.Access.UPDATE));
            users(dataset, Set.of(Footprint.Access.READ, Footprint.Access.REFER));
            users(dataset, Set.of(Footprint.Access.DELETE));
            page.close();
        }
        page.close().close();
    }

    private void users(PlanInfo.Dataset dataset, Set<Footprint.Access> how) {
        jobs(dataset.uses().stream()
                .filter(use -> how.contains(use.access()))
                .map(PlanInfo.Use::job)
                .distinct()
                .toList());
    }

    private void contention() {
        if (plan.contention().isEmpty()) {
            return;
        }
        section("Who queues behind whom");
        table("Name", "Expected waits", "Exclusive", "Shared");
        for (PlanInfo.Contention queue : plan.contention()) {
            page.open("tr").element("th", (queue.jobName() ? "job name " : "") + queue.name());
            page.element("td", queue.jobName() ? "" : Span.text(queue.waits()));
            jobs(queue.exclusive());
            jobs(queue.shared());
            page.close();
        }
        page.close().close();
    }

    private void table(String... headings) {
        page.open("table").open("thead").open("tr");
        for (String heading : headings) {
            page.element("th", heading);
        }
        page.close().close();
    }

    private void jobs(List<Integer> jobs) {
        page.open("td");
        jobs.forEach(job -> page.element("a", plan.jobs().get(job).label(), "href", "#job-" + job)
                .text(" "));
        page.close();
    }
}
