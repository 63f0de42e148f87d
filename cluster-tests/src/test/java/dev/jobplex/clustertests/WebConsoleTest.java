package dev.jobplex.clustertests;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.FilePayload;
import dev.jobplex.bus.BusServer;
import dev.jobplex.bus.Doors;
import dev.jobplex.bus.LinkSpec;
import dev.jobplex.bus.ServerOptions;
import dev.jobplex.busclient.BusClient;
import dev.jobplex.member.BusAccess;
import dev.jobplex.member.Home;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One member, one real browser, and an operator who stays signed in. */
class WebConsoleTest {
    private static final String PASSWORD = "three in the morning";
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private static Site site;
    private static Api api;
    private static Gates gates;
    private static Chromium chromium;
    private static ConsoleTab tab;
    private static Page page;

    @BeforeAll
    static void signIn() throws Exception {
        site = new Site();
        api = site.start(4);
        gates = site.gates();
        api.addUser("OLGA", "operator", PASSWORD);
        api.allowReading("**", "OLGA");
        chromium = new Chromium();
        tab = chromium.open(api.url());
        page = tab.page();
        tab.go("/");
        tab.signIn("olga", PASSWORD);
        tab.awaitLoaded();
    }

    @AfterEach
    void nothingWentWrongInTheBrowser() {
        List<String> faults = List.copyOf(tab.faults());
        tab.faults().clear();
        Assertions.assertThat(faults).isEmpty();
    }

    @AfterAll
    static void close() throws IOException {
        try (Site closedLast = site) {
            if (chromium != null) {
                chromium.close();
            }
        }
    }

    private static Locator state() {
        return page.locator(".title-line").getByRole(AriaRole.STATUS);
    }

    private static Job holder(String name, String dsn) throws IOException {
        api.store(dsn.replace("#", "%23"), "ONE RECORD");
        Job job = api.submit(Jcl.job(name, gates.step("WORK", "gate '" + name + "'", "DATA DD DISP=OLD,DSN=" + dsn)));
        gates.awaitArrival(name);
        return job;
    }

    @Test
    void anOperatorSubmitsAJobFindsItsBlockerCancelsThatAndSeesTheJobFinish() throws Exception {
        Job blocker = holder("HOG#1", "PAY$.M@STER#");

        tab.go("/submit");
        String jcl = Jcl.idle("WAITER", "DATA DD DISP=SHR,DSN=&DSN");
        byte[] savedOnWindows = ("\uFEFF" + jcl.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE);
        page.locator("input[type=file]").setInputFiles(new FilePayload("waiter.jcl", "text/plain", savedOnWindows));
        assertThat(tab.field("JCL")).hasValue(jcl);
        tab.field("Symbols").fill("DSN=PAY$.M@STER#");
        tab.button("Submit").click();

        assertThat(tab.heading()).hasText("WAITER");
        assertThat(state()).hasText("Waiting");
        assertThat(tab.region("Why it waits")).containsText("HOG#1 " + blocker.id());
        assertThat(tab.region("Why it waits")).containsText("PAY$.M@STER#");
        tab.button("Cancel HOG#1").click();
        tab.button("Cancel job").click();

        assertThat(state()).hasText("CC 0000");
        Assertions.assertThat(api.awaitEnd(blocker).completions()).containsExactly("ABEND S222");
    }

    @Test
    void manyTabsShareOneWaitForEventsWhichRefreshTheViewsAndBringTheUsersMessages() throws Exception {
        List<Page> others = new ArrayList<>();
        try {
            Set<Page> asking = new HashSet<>();
            for (int opened = 0; opened < 2; opened++) {
                Page other = page.context().newPage();
                others.add(other);
                other.onRequest(request -> {
                    if (request.url().contains("/api/v1/events")) {
                        asking.add(other);
                    }
                });
                other.navigate(api.url() + "/#/jobs?text=TELLS");
                assertThat(other.locator("h1")).hasText("Jobs");
            }
            // The slow polls of a quiet view are put off, so that only an event can show the job.
            Page second = others.get(0);
            second.evaluate("""
                    () => {
                      const set = setTimeout;
                      setTimeout = (run, ms) => ms > 7000 && ms <= 10000 ? void (window.isQuiet = true) : set(run, ms);
                    }""");
            api.runClean("//NOTHERS JOB NOTIFY=OTTO\n//S EXEC PGM=IEFBR14\n");
            second.waitForCondition(() -> second.evaluate("window.isQuiet") != null);

            api.runClean("//TELLS JOB NOTIFY=OLGA\n//S EXEC PGM=IEFBR14\n");

            for (Page each : List.of(page, second)) {
                assertThat(each.locator(".toasts .quiet")).containsText(Pattern.compile("HASP165 .*TELLS"));
            }
            assertThat(second.locator("main")).containsText("TELLS");
            Assertions.assertThat(asking).isEmpty();
            page.locator(".toasts .quiet button").click();
        } finally {
            others.forEach(Page::close);
        }
    }

    @Test
    void markupStaysTextInOutputJclDiagnosticsRecordsAndTheLog() throws Exception {
        Job job = api.awaitEnd(api.submit(Jcl.job("MARKUP", Jcl.write("SHOW", MARKUP, "SYSOUT=*"))));
        api.store("WEB.LIB(A%23$@)", MARKUP);

        for (String view : List.of(
                "/jobs/" + job.id() + "/jcl",
                "/jobs/" + job.id() + "/output?step=SHOW&find=<img",
                "/datasets/WEB.LIB/A%23$@")) {
            tab.go(view);
            if (view.contains("output")) {
                page.getByText("SYSUT2", new Page.GetByTextOptions().setExact(true))
                        .click();
            }
            assertThat(page.locator(".lines")).containsText(MARKUP);
        }
        tab.go("/log");
        tab.field("Operator command").fill(MARKUP + (char) 0x202E);
        tab.press("Enter");
        assertThat(page.locator(".reply-head")).containsText(MARKUP + "·");
        tab.go("/submit");
        tab.field("Symbols").fill("");
        tab.field("JCL").fill("//BAD JOB\n//S EXEC PGM=IEFBR14,COND='" + MARKUP + "'\n");
        assertThat(page.locator(".findings")).containsText(MARKUP);
        assertThat(page.locator("main img")).hasCount(0);

        page.locator(".findings button").first().click();
        assertThat(page.locator(".caret-place")).containsText("Line 2, column 2");
    }

    @Test
    void outputIsFollowedAsItGrowsAndSearchedBeyondWhatIsShown() throws Exception {
        Job job = api.submit(
                Jcl.job("TAIL", gates.step("TALK", "seq -f 'ROW %.0f.' 30000\ngate tail\necho THE END\ngate end")));
        gates.awaitArrival("tail");

        tab.go("/jobs/" + job.id() + "/output?step=TALK");
        assertThat(tab.region("Output")).containsText("ROW 30000.");
        gates.open("tail");
        assertThat(tab.region("Output").getByText("THE END")).isInViewport();
        tab.field("Find in this file").fill("row 12345.");

        assertThat(page.locator(".line.current")).hasText("12345ROW 12345.");
        Assertions.assertThat(page.locator(".line").count()).isLessThan(100);
        gates.open("end");
    }

    @Test
    void theSecondHalfOfADoubleClickDoesNotReleaseTheJobThatTheFirstHeld() throws Exception {
        Job job = api.submit("//TWICE JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n");
        tab.go("/jobs/" + job.id());
        tab.button("Release TWICE").dispatchEvent("click", Map.of("detail", 2));
        tab.button("Cancel TWICE").click();
        tab.button("Cancel job").click();
        assertThat(state()).hasText("CANCELED");
    }

    @Test
    void noFailureGoesUnseen() throws Exception {
        Job job = api.submit("//REFUSED JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n");
        var failure = new Route.FulfillOptions().setStatus(500).setBody("{\"message\":\"it broke\"}");
        var cancel = new AtomicReference<Route>();
        try {
            page.route(Pattern.compile("/api/v1/(summary|waits)"), route -> route.fulfill(failure));
            page.route("**/cancel", cancel::set);
            tab.go("/jobs/" + job.id());
            assertThat(page.locator("main")).containsText("Its blockers and waiters are not known. It broke");

            tab.button("Cancel REFUSED").click();
            tab.button("Cancel job").click();
            tab.press("Escape");
            assertThat(page.getByRole(AriaRole.DIALOG)).hasCount(0);
            page.waitForCondition(() -> cancel.get() != null);
            page.unroute(Pattern.compile("/api/v1/(summary|waits)"));
            page.route("**/summary", route -> route.fulfill(failure));
            cancel.get().fulfill(failure);
            assertThat(page.locator(".toasts")).containsText("REFUSED (" + job.id() + "): It broke");
            page.locator(".toasts .bad button").click();

            tab.go("/");
            assertThat(page.locator("main")).containsText("The counts are out of date. It broke");
        } finally {
            page.unrouteAll();
        }
        page.reload();
        tab.awaitLoaded();
        tab.faults().removeIf(fault -> fault.contains("status of 500"));
    }

    @Test
    void theTimelineHatchesOnlyWhatWaitedForDataSets() {
        String span = """
                {"jobid": "JOB0000%d", "jobname": "BAR", "member": "SYSA", "initiator": %<d, "state": "ENDED",
                 "retcode": "CC 0000", "submitted": "2024-03-01T02:00:00Z", "selected": "2024-03-01T02:00:00Z",
                 "started": "2024-03-01T02:00:08Z", "ended": "2024-03-01T02:00:10Z", "waited-for": %s}""";
        String timeline = """
                {"from": "2024-03-01T02:00:00Z", "to": "2024-03-01T02:00:10Z", "now": "2024-03-01T02:00:10Z",
                 "spans": [%s, %s], "omitted": 0, "queued-ms": 0, "waiting-ms": 8000, "running-ms": 4000}""".formatted(span.formatted(1, "null"), span.formatted(2, "\"A.B is held\""));
        try {
            page.route("**/api/v1/timeline?*", route -> route.fulfill(new Route.FulfillOptions().setBody(timeline)));
            tab.go("/timeline");
            assertThat(page.locator(".bar-name.ran")).hasCount(2);
            assertThat(page.locator(".bar.waited")).hasCount(1);
            assertThat(tab.region("Worst waits").getByRole(AriaRole.LINK)).hasText("BAR JOB00002");
        } finally {
            page.unrouteAll();
        }
    }

    @Test
    void aReportIsShownWithoutItsCarriageControl() throws Exception {
        Job job = api.awaitEnd(
                api.submit(Jcl.job("REPORT", Jcl.write("PRINT", "1TITLE\n0ROW", "SYSOUT=*,RECFM=FBA,LRECL=80"))));

        tab.go("/jobs/" + job.id() + "/output");
        tab.named(AriaRole.NAVIGATION, "Output files").getByText("SYSUT2").click();

        assertThat(page.locator(".line .content")).hasText(new String[] {"TITLE", "ROW"});
        tab.button("ASA carriage control").click();
        assertThat(page.locator(".line .content")).hasText(new String[] {"1TITLE", "0ROW"});
    }

    @Test
    void anOperatorStopsAnInitiatorAndGivesItClasses() throws Exception {
        tab.go("/members");

        tab.button("Stop initiator 4 of SYSA").click();
        tab.button("Classes of initiator 4 of SYSA").click();
        page.getByRole(AriaRole.DIALOG).getByRole(AriaRole.TEXTBOX).fill("b, long#1");
        tab.press("Enter");

        Locator row = page.getByRole(AriaRole.ROW).last();
        assertThat(row).containsText("B LONG#1");
        assertThat(row).containsText("Drain");
    }

    @Test
    void aFailedJobIsRestartedAtTheStepThatFailed() throws Exception {
        Job job = api.awaitEnd(api.submit(Jcl.job(
                "AGAIN",
                gates.step("FIRST", "note first"),
                gates.step("SECOND", "note second\ntest -e \"$GATES/mended.open\" || exit 12"))));
        gates.open("mended");

        tab.go("/jobs/" + job.id());
        assertThat(state()).hasText("CC 0012");
        tab.button("Restart AGAIN").click();
        assertThat(page.getByRole(AriaRole.COMBOBOX)).hasValue("SECOND");
        tab.button("Restart").click();

        assertThat(state()).hasText("CC 0000");
        Assertions.assertThat(gates.journal())
                .containsOnlyOnce("first")
                .filteredOn("second"::equals)
                .hasSize(2);
    }

    @Test
    void theKeysAloneFindJobsReleaseOneAndCancelAnother() throws Exception {
        List<Job> held = api.submitAll(
                "//KEYS1 JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n//KEYS2 JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n");
        tab.go("/members");
        tab.awaitLoaded();

        tab.chord("g", "j");
        assertThat(tab.heading()).hasText("Jobs");
        tab.press("/");
        page.keyboard().type("keys");
        tab.press("Enter", "Escape");
        assertThat(page.locator(".card-foot")).hasText("2 jobs");
        tab.press("j");
        assertThat(tab.named(AriaRole.LINK, "KEYS2")).isFocused();
        tab.press("a");
        assertThat(tab.button("Release")).isFocused();
        tab.press("Enter");
        assertThat(tab.named(AriaRole.LINK, "KEYS2")).isFocused();
        api.awaitClean(held.get(1));
        tab.press("j", "c");
        assertThat(tab.button("Leave as is")).isFocused();
        tab.press("Tab", "Tab", "Shift+Tab", "Enter");

        Assertions.assertThat(api.awaitEnd(held.get(0)).retcode()).isEqualTo("CANCELED");
        assertThat(tab.named(AriaRole.LINK, "KEYS1")).isFocused();
        tab.press("Enter");
        assertThat(tab.heading()).hasText("KEYS1");
        page.goBack();
        assertThat(tab.field("Search jobs")).hasValue("keys");
    }

    @Test
    void theListLoadsMoreAsItIsScrolledAndDrawsOnlyWhatIsInSight() throws Exception {
        List<Job> many = api.submitAll("//MANY JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n".repeat(130));
        tab.go("/jobs?text=MANY");
        assertThat(page.locator(".card-foot")).containsText("100 jobs loaded");
        tab.field("Select MANY " + many.get(129).id()).check();

        page.locator(".window").evaluate("box => box.scrollTo(0, box.scrollHeight)");
        assertThat(page.getByRole(AriaRole.TABLE)).hasAttribute("aria-rowcount", "131");
        page.locator(".window").evaluate("box => box.scrollTo(0, box.scrollHeight)");
        tab.field("Select MANY " + many.get(0).id()).check();
        Assertions.assertThat(page.getByRole(AriaRole.ROW).count()).isLessThan(50);
        tab.button("Release 2").click();
        tab.button("Release").click();

        api.awaitClean(many.get(0), many.get(129));
        Assertions.assertThat(api.refresh(many.get(1)).ended()).isFalse();
    }

    @Test
    void aRunningFlowIsDrawnWithTheRowsOfItsLinks() throws Exception {
        var flow = new HeldFlow(site);
        Job job = api.submit(flow.countingJob("FLOW", 12_345));

        tab.go("/jobs/" + job.id() + "/flow");

        assertThat(page.locator(".node").first()).containsText("generator");
        assertThat(page.locator(".edge text").first()).hasText("12,345");
        flow.release();
        assertThat(tab.region("Step FLOW")).containsText("As last seen");
    }

    @Test
    void theNetworkPageShowsTheTopologyTheRoutesAndTheTrafficOfEachLink() throws Exception {
        BusAccess home = BusAccess.of(Home.at(site.home()));
        Doors middle = Doors.open(new InetSocketAddress("127.0.0.1", 0), null);
        String hubAddress = "127.0.0.1:" + middle.address().getPort();
        try (BusServer far = BusServer.start(
                        ServerOptions.of("ROME.SYSA", home.secret()),
                        Doors.open(new InetSocketAddress("127.0.0.1", 0), null));
                BusClient subscriber = far.connect("prices")) {
            try (BusServer hub = BusServer.start(ServerOptions.of("HUB", home.secret()), middle);
                    BusClient publisher = hub.connect("prices")) {
                hub.linkTo(List.of(LinkSpec.parse(home.running().get(0).address() + "=2")));
                far.linkTo(List.of(LinkSpec.parse(hubAddress + "=5")));
                tab.go("/network");
                assertThat(tab.region("Other sites")).containsText("through HUB, at cost 7");
                assertThat(page.locator(".topology .edge.running")).hasCount(2);

                subscriber.subscribe("/stocks/...", message -> {});
                for (int i = 0; i < 1234; i++) {
                    publisher.publishGuaranteed("/stocks/ibm", new byte[1]);
                }
                page.locator(".topology").getByText("ROME.SYSA").click();
                assertThat(tab.region("Links")).containsText("1,234");
                assertThat(tab.region("Subscriptions of ROME.SYSA")).containsText("/stocks/...");
                assertThat(tab.region("Routes of ROME.SYSA")).containsText("N1.SYSAHUB7");
            }
            assertThat(tab.region("Links")).containsText("No links");
        }
    }

    @Test
    void aGroupsGraphFollowsItsJobsWithoutMovingAndAScheduleRunsOnRequest() throws Exception {
        var tour = new NightTour(tab, api, gates);
        tour.operateGroup();
        tour.operateSchedule(site);
    }

    @Test
    void everyPageOpensCleanlyAndPassesTheAccessibilityRules() throws Exception {
        Job blocker = holder("TOUR", "TOUR.DATA");
        Job waiter = api.submit(Jcl.idle("TOURIST", "DATA DD DISP=SHR,DSN=TOUR.DATA"));
        api.awaitReason(waiter, "TOUR.DATA");
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put("/", "blocks 1 job");
        expected.put("/jobs?show=waiting", "TOURIST");
        expected.put("/jobs/" + blocker.id(), "Who waits for it");
        expected.put("/jobs/" + blocker.id() + "/output", "$HASP373");
        expected.put("/blockers", "TOUR blocks 1 job");
        expected.put("/timeline", "Lost to waiting");
        expected.put("/members", "TOURIST");
        expected.put("/network", "Routes of N1.SYSA");
        expected.put("/datasets?pattern=TOU", "TOUR.DATA");
        expected.put("/datasets/TOUR.DATA?hex=true", "4442544454");
        expected.put("/log?jobid=" + blocker.id(), "$HASP373");
        expected.put("/submit?job=" + waiter.id(), "1 job: TOURIST");
        page.evaluate(Files.readString(Checkout.ROOT.resolve("tools/node_modules/axe-core/axe.min.js")));

        boolean dark = false;
        for (Map.Entry<String, String> view : expected.entrySet()) {
            dark = !dark;
            page.emulateMedia(
                    new Page.EmulateMediaOptions().setColorScheme(dark ? ColorScheme.DARK : ColorScheme.LIGHT));
            tab.go(view.getKey());
            assertThat(page.locator("main")).containsText(view.getValue());
            tab.awaitLoaded();
            Object violations = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})"
                    + ".then(found => found.violations.map(each => each.id + ' at ' + each.nodes[0].target))");
            Assertions.assertThat(violations).as(view.getKey()).isEqualTo(List.of());
        }
        gates.open("TOUR");
    }

    @Test
    void aViewerIsOfferedNoChangeAndReturnsToTheSamePlaceWhenTheSignInEnds() throws Exception {
        Job job = api.submit("//SEEN JOB TYPRUN=HOLD\n//S EXEC PGM=IEFBR14\n");
        api.addUser("VERA", "viewer", PASSWORD);
        try (ConsoleTab viewer = chromium.open(api.url())) {
            viewer.go("/members");
            viewer.signIn("VERA", PASSWORD);
            for (String view : List.of("/members", "/jobs?text=SEEN", "/jobs/" + job.id())) {
                viewer.go(view);
                assertThat(viewer.page().locator("main")).containsText(view.equals("/members") ? "SYSA" : job.id());
                assertThat(viewer.page().locator("main :is(button, [type=checkbox]), a[href*=submit]"))
                        .hasCount(0);
            }

            var late = new AtomicReference<Route>();
            viewer.page().route("**/jcl", route -> {
                if (!late.compareAndSet(null, route)) {
                    route.resume();
                }
            });
            viewer.go("/jobs/" + job.id() + "/jcl");
            viewer.page().waitForCondition(() -> late.get() != null);

            viewer.page().context().clearCookies();
            assertThat(viewer.page().getByText("Your sign-in has ended")).isVisible();
            viewer.signIn("VERA", PASSWORD);
            assertThat(viewer.heading()).hasText("SEEN");
            // A late refusal of the old sign-in must not end the new one.
            late.get().fulfill(new Route.FulfillOptions().setStatus(401).setBody("{}"));

            viewer.button("Sign out").click();
            assertThat(viewer.heading()).hasText("Sign in");
            viewer.go("code="
                    + Api.JSON
                            .readTree(api.send("POST", "/session/code", "").body())
                            .path("code")
                            .asText());
            assertThat(viewer.heading()).hasText("Overview");
            Assertions.assertThat(viewer.page().url()).doesNotContain("code");
            Assertions.assertThat(viewer.faults()).isEmpty();
        }
    }
}
