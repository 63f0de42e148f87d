package dev.jobplex.clustertests.fuzz;

import dev.jobplex.jcl.Conversion;
import dev.jobplex.jcl.Converter;
import dev.jobplex.jcl.Deck;
import dev.jobplex.jcl.Diagnostic;
import dev.jobplex.jcl.Environment;
import dev.jobplex.jcl.JobSource;
import dev.jobplex.jcl.Libraries;
import dev.jobplex.jcl.NodeNames;
import dev.jobplex.jcl.OrderCheck;
import dev.jobplex.jcl.Passwords;
import dev.jobplex.jcl.Route;
import dev.jobplex.jcl.model.Decision;
import dev.jobplex.jcl.model.Flow;
import dev.jobplex.jcl.model.Job;
import dev.jobplex.jcl.model.StepEnd;
import dev.jobplex.member.Member;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** The input's first part is a file of jobs, and the others are the members of every library. */
public final class JclFuzzer {
    private static final ZonedDateTime SUBMITTED = ZonedDateTime.parse("2024-02-29T12:00:00Z");
    private static final List<StepEnd> ENDS = List.of(
            new StepEnd.Returned(0),
            new StepEnd.Returned(4),
            new StepEnd.Returned(4095),
            new StepEnd.Abended("S0C7"),
            new StepEnd.Abended("U0100"));

    private static final NodeNames NODES = new NodeNames("N1", Set.of("N2"), Map.of("OLD", "N2"));

    private JclFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        List<String> parts = Parts.of(input);
        Libraries libraries = new Members(parts.subList(1, parts.size()));
        Deck deck = Deck.read(new ByteArrayInputStream(parts.get(0).getBytes(StandardCharsets.ISO_8859_1)), "input");
        show(deck.diagnostics());
        if (deck.isEmpty() != deck.hasErrors()) {
            throw new AssertionError("a deck must have either jobs or an error");
        }
        OrderCheck order = new OrderCheck();
        show(order.addGroups(deck, "SYSA"));
        for (JobSource source : deck.jobs()) {
            show(Route.of(source, NODES, false)
                    .check(environment(false, libraries))
                    .diagnostics());
            Passwords.hidden(source);
            show(Converter.convertHeader(source, environment(false, libraries)).diagnostics());
            show(Converter.convert(source, environment(true, libraries)).diagnostics());
            Conversion conversion = Converter.convert(source, environment(false, libraries));
            show(conversion.diagnostics());
            order.addJob(Route.here(source), conversion.header());
            if ((conversion.job() == null) != conversion.hasErrors()) {
                throw new AssertionError("a conversion must have either a job or an error");
            }
            if (conversion.job() != null) {
                decideEveryStep(conversion.job(), new Random(input.length));
            }
        }
        show(order.finish());
    }

    private static Environment environment(boolean syntaxOnly, Libraries libraries) {
        return new Environment(
                "USER",
                SUBMITTED,
                "SYSA",
                Map.of("SITE", "TEST"),
                Map.of(),
                StandardCharsets.ISO_8859_1,
                syntaxOnly,
                libraries);
    }

    private static void show(List<Diagnostic> diagnostics) {
        for (Diagnostic diagnostic : diagnostics) {
            if (diagnostic.render().isBlank() || diagnostic.logLines().isEmpty()) {
                throw new AssertionError("a diagnostic says nothing");
            }
        }
    }

    private static void decideEveryStep(Job job, Random random) {
        List<StepEnd> ends = new ArrayList<>();
        while (ends.size() < job.steps().size()) {
            boolean runs = Flow.decide(job, ends) instanceof Decision.Run;
            ends.add(runs ? ENDS.get(random.nextInt(ENDS.size())) : StepEnd.FLUSHED);
        }
        if (Flow.result(job, ends) instanceof StepEnd.Flushed) {
            throw new AssertionError("a job must end with a code or an abend");
        }
    }

    /** Every name finds some member, so calls nest and recur without the fuzzer having to match names. */
    private record Members(List<String> texts) implements Libraries {
        @Override
        public boolean exists(String library) {
            return !texts.isEmpty();
        }

        @Override
        public Optional<Member> member(String library, String name) {
            return systemMember(name);
        }

        @Override
        public Optional<Member> systemMember(String name) {
            if (texts.isEmpty()) {
                return Optional.empty();
            }
            String text = texts.get(Math.floorMod(name.hashCode(), texts.size()));
            return Optional.of(new Member(name, text.lines().toList()));
        }
    }
}
