package dev.jobplex.jcl;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a job's route on its cards. As in JES2's reader, no symbol is resolved and no procedure is read. */
final class RouteReader {
    private static final Pattern DEST = Pattern.compile("(?:^|[, ])DEST=(\\([^)]*\\)|[^, ]+)");

    private final NodeNames nodes;
    private final String outputSite;
    private final boolean syntaxOnly;
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    /** @param outputSite the site to which the job's output goes */
    RouteReader(NodeNames nodes, String outputSite, boolean syntaxOnly) {
        this.nodes = nodes;
        this.outputSite = outputSite;
        this.syntaxOnly = syntaxOnly;
    }

    Route read(JobSource source, boolean transmitted) {
        if (!mayRoute(source.cards())) {
            return route(null, source, source);
        }
        List<Statement> statements = StatementReader.readAll(source);
        Statement xmit =
                statements.stream().filter(Statement::isXmit).findFirst().orElse(null);
        if (xmit == null) {
            String site = executionSite(statements);
            warnOfOutputRoutes(statements, site);
            if (site != null && nodes.siteOf(site) != null) {
                requireNoGroup(statements, site);
            }
            return route(site, source, source);
        }
        if (transmitted) {
            report(TransmittedJob.nested(xmit));
            return route(null, source, source);
        }
        return transmission(source, new TransmittedJob(statements, xmit, this::report));
    }

    /** Spares most jobs a second reading. */
    private boolean mayRoute(List<String> cards) {
        boolean networked = !nodes.others().isEmpty();
        for (String card : cards) {
            if (card.startsWith("/")
                    && (namesExecutionSite(card)
                            || (networked && (card.contains("DEST=") || card.startsWith("/*ROUTE"))))) {
                return true;
            }
        }
        return false;
    }

    private static boolean namesExecutionSite(String card) {
        for (int at = card.indexOf('X'); at >= 0; at = card.indexOf('X', at + 1)) {
            if (card.startsWith("XEQ", at) || card.startsWith("XMIT", at)) {
                return true;
            }
        }
        return false;
    }

    private Route route(@Nullable String site, JobSource source, JobSource running) {
        return Diagnostic.anyError(diagnostics)
                ? new Route(null, source, source, diagnostics)
                : new Route(site, source, running, diagnostics);
    }

    private Route transmission(JobSource source, TransmittedJob sent) {
        Operand node = sent.node();
        String site =
                node == null ? null : otherSite(node.value(), node.valueOnly().place());
        JobSource job = sent.job();
        if (job == null || Diagnostic.anyError(diagnostics)) {
            return route(null, source, source);
        }
        if (site != null) {
            return route(site, source, job);
        }
        sent.requireNoTypRun();
        return Diagnostic.anyError(diagnostics) ? route(null, source, source) : read(job, true);
    }

    /** The last card counts. Those of an in-stream procedure do not, and the converter says so. */
    private @Nullable String executionSite(List<Statement> statements) {
        String site = null;
        boolean inProcedure = false;
        for (Statement statement : statements) {
            inProcedure = statement.is("PROC") || (inProcedure && !statement.is("PEND"));
            int start = statement.is("/*ROUTE") && word(statement, 0).equals("XEQ") ? secondWord(statement) : -1;
            start = statement.is("/*XEQ") ? 0 : start;
            if (start >= 0 && !inProcedure) {
                site = otherSite(word(statement, start), statement.operandPlace(start));
            }
        }
        return site;
    }

    private void requireNoGroup(List<Statement> statements, String site) {
        for (Statement statement : statements) {
            Operand group = ScheduleReader.codedGroup(statement);
            if (group != null) {
                String message = "a job of a group runs at the group's site, so it cannot be routed to " + site;
                report(Flaw.error(MessageId.UNSUPPORTED, group.place(), message));
            }
        }
    }

    private static String word(Statement card, int start) {
        return card.operands.substring(start, Cards.skipWord(card.operands, start, card.operands.length()));
    }

    private static int secondWord(Statement card) {
        return Cards.skipSpaces(card.operands, word(card, 0).length(), card.operands.length());
    }

    /** Null for this site, and after an error. */
    private @Nullable String otherSite(String coded, Place place) {
        Destination destination = Destination.parse(coded);
        String node = destination.node();
        String site = nodes.siteOf(node);
        if (coded.indexOf('&') >= 0) {
            report(Flaw.error(MessageId.BAD_VALUE, place, "symbols are not resolved in the name of a node"));
        } else if (!Names.isWord(node)) {
            String fault = coded.isEmpty() ? "the name of a node is missing" : "'" + coded + "' is not a valid node";
            report(Flaw.error(MessageId.BAD_VALUE, place, fault + ": use 1 to 8 capital letters, digits, $, # or @"));
        } else if (site == null && !syntaxOnly) {
            String message = "node " + node + " is not known here: add it to nje.sites, or to nje.aliases";
            report(new Flaw(
                    Diagnostic.Severity.ERROR,
                    MessageId.UNKNOWN_NODE,
                    place,
                    message,
                    Spelling.nearest(node, nodes.all())));
        } else if (!destination.user().isEmpty()) {
            String message = destination.user() + " has no effect: there are no guest systems, and " + node
                    + " decides whose job it is";
            report(Flaw.warning(MessageId.NO_EFFECT, place, message));
        }
        return site == null && syntaxOnly ? node : nodes.own().equals(site) ? null : site;
    }

    private void warnOfOutputRoutes(List<Statement> statements, @Nullable String executionSite) {
        for (Statement statement : statements) {
            Matcher dest = DEST.matcher(statement.operands);
            if (statement.is("/*ROUTE") && !word(statement, 0).equals("XEQ")) {
                int start = secondWord(statement);
                warnOfOutputRoute(word(statement, start), statement.operandPlace(start), executionSite);
            } else if ((statement.is("DD") || statement.is("OUTPUT") || statement.is("/*OUTPUT")) && dest.find()) {
                warnOfOutputRoute(dest.group(1), statement.operandPlace(dest.start(1)), executionSite);
            }
        }
    }

    /** Any other destination may be a printer, and those are ignored. */
    private void warnOfOutputRoute(String coded, Place place, @Nullable String executionSite) {
        String site = nodes.siteOf(Destination.parse(coded).node());
        if (site != null && !site.equals(nodes.own()) && !site.equals(outputSite) && !site.equals(executionSite)) {
            String message = "output is not sent to " + site + ": it stays with the job at " + outputSite;
            report(Flaw.warning(MessageId.NO_EFFECT, place, message));
        }
    }

    private void report(Flaw flaw) {
        flaw.addTo(diagnostics);
    }
}
