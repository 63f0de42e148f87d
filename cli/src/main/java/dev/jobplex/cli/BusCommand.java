package dev.jobplex.cli;

import dev.jobplex.bus.BusView;
import dev.jobplex.busclient.BusClient;
import dev.jobplex.busclient.protocol.Keys;
import dev.jobplex.busclient.protocol.Names;
import dev.jobplex.member.BusAccess;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run a server of the message bus, publish and subscribe, and see how servers are linked.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            BusServeCommand.class,
            BusPublishCommand.class,
            BusSubscribeCommand.class,
            BusCommand.Routes.class,
            BusCommand.Links.class,
            BusCommand.Durables.class,
            BusCommand.Drop.class,
            BusCommand.Control.class,
            BusCommand.Key.class
        })
final class BusCommand {
    /** A command for any server of the group. */
    abstract static class Addressed implements Verb {
        @Mixin
        BusCall call = new BusCall();

        @Option(names = "--at", paramLabel = "NAME", description = "Ask this server, by way of the one that is called.")
        @Nullable
        String at;

        String control(Context context, String command) throws IOException {
            try (BusClient client = call.connect(context, Duration.ZERO)) {
                return client.control(at == null ? client.server() : at, command);
            }
        }

        BusView view(Context context) throws IOException {
            return Json.MAPPER.readValue(control(context, "view"), BusView.class);
        }
    }

    @Command(name = "routes", description = "Show the first hop and the cost of the cheapest way to each other server.")
    static final class Routes extends Addressed {
        @Mixin
        JsonOption json;

        @Override
        public int run(Context context) throws IOException {
            var routes = List.of(Json.MAPPER.readValue(control(context, "routes"), BusView.Route[].class));
            var table = new Table("TO", "VIA", "COST");
            routes.forEach(route -> table.add(route.to(), route.via(), route.cost()));
            return print(routes, table, json, context.terminal());
        }
    }

    @Command(name = "links", description = "Show a server's links, the messages on each, and why any is down.")
    static final class Links extends Addressed {
        @Mixin
        JsonOption json;

        /** The command's JSON, which does not change with the server's. */
        record LinkRow(
                @Nullable String peer,
                String address,
                int cost,
                String state,
                Instant since,
                boolean tls,
                long received,
                long sent,
                long dropped,
                @Nullable String problem) {
            static LinkRow of(BusView.Link link) {
                return new LinkRow(
                        link.peer(),
                        link.address(),
                        link.cost(),
                        link.problem() == null ? "UP" : "DOWN",
                        Instant.ofEpochMilli(link.sinceMillis()),
                        link.tls(),
                        link.traffic().messagesIn(),
                        link.traffic().messagesOut(),
                        link.traffic().dropped(),
                        link.problem());
            }
        }

        @Override
        public int run(Context context) throws IOException {
            List<LinkRow> rows = view(context).links().stream().map(LinkRow::of).toList();
            var table = new Table(
                    "PEER", "ADDRESS", "COST", "STATE", "SINCE", "TLS", "RECEIVED", "SENT", "DROPPED", "PROBLEM");
            for (LinkRow row : rows) {
                table.add(
                        row.peer(),
                        row.address(),
                        row.cost(),
                        row.state(),
                        Words.localTime(row.since()),
                        row.tls() ? "yes" : "no",
                        row.received(),
                        row.sent(),
                        row.dropped(),
                        row.problem());
            }
            return print(rows, table, json, context.terminal());
        }
    }

    @Command(
            name = "durables",
            description = "Show a server's durable subscriptions and outboxes, and what waits in each.")
    static final class Durables extends Addressed {
        @Mixin
        JsonOption json;

        enum Kind {
            SUBSCRIPTION,
            OUTBOX
        }

        /** An outbox has the name of the server that it is for, and is connected while that is reachable. */
        record DurableRow(
                Kind kind,
                String name,
                String project,
                @Nullable String subject,
                boolean connected,
                long messages,
                long bytes) {
            static DurableRow of(BusView.Durable one) {
                return new DurableRow(
                        Kind.SUBSCRIPTION,
                        one.name(),
                        one.interest().project(),
                        one.interest().pattern(),
                        one.connected(),
                        one.messages(),
                        one.bytes());
            }

            static DurableRow of(BusView.Outbox one, BusView view) {
                boolean reachable =
                        view.routes().stream().anyMatch(route -> route.to().equals(one.server()));
                return new DurableRow(
                        Kind.OUTBOX, one.server(), one.project(), null, reachable, one.messages(), one.bytes());
            }
        }

        @Override
        public int run(Context context) throws IOException {
            BusView view = view(context);
            List<DurableRow> rows = new ArrayList<>();
            view.durables().forEach(one -> rows.add(DurableRow.of(one)));
            view.outboxes().forEach(one -> rows.add(DurableRow.of(one, view)));
            var table = new Table("KIND", "NAME", "PROJECT", "SUBJECT", "CONNECTED", "MESSAGES", "BYTES");
            for (DurableRow row : rows) {
                table.add(
                        row.kind(),
                        row.name(),
                        row.project(),
                        row.subject(),
                        row.connected() ? "yes" : "no",
                        row.messages(),
                        row.bytes());
            }
            return print(rows, table, json, context.terminal());
        }
    }

    @Command(name = "drop", description = "End a durable subscription for good, with the messages that wait for it.")
    static final class Drop implements Verb {
        @Mixin
        BusCall call = new BusCall();

        @Parameters(paramLabel = "NAME", description = "As given to 'bus subscribe --durable'.")
        String name = "";

        @Override
        public int run(Context context) throws IOException {
            BusCall.checked(Names::durable, name);
            try (BusClient client = call.connectForDurable(context, Duration.ZERO)) {
                client.dropDurable(name);
                context.terminal().println("durable subscription " + name + " dropped at " + client.server());
            }
            return Exit.SUCCESS;
        }
    }

    @Command(name = "control", description = "Give a server a command, and print its answer.")
    static final class Control extends Addressed {
        @Parameters(
                paramLabel = "WORD",
                arity = "1..*",
                description = "subscribe SUBJECT, unsubscribe SUBJECT, connect HOST:PORT[=COST], disconnect SERVER,"
                        + " forget SERVER, routes or view.")
        List<String> words = List.of();

        @Override
        public int run(Context context) throws IOException {
            context.terminal().println(control(context, String.join(" ", words)));
            return Exit.SUCCESS;
        }
    }

    @Command(name = "key", description = "Print the key that lets a client into one project, and no other.")
    static final class Key implements Verb {
        @Mixin
        BusGroup group = new BusGroup();

        @Parameters(paramLabel = "PROJECT", description = "Jobplex's events are in the project jobplex.")
        String project = "";

        @Override
        public int run(Context context) throws IOException {
            if (Names.isInternal(BusCall.checked(Names::project, project))) {
                throw ApiException.badInput("project " + project + " is internal, and has no key");
            }
            BusCall.requireNoOtherSite(
                    context, "run it in that member's home, or give --secret-file", group.hasSecret());
            BusAccess home = BusAccess.of(context.home());
            context.terminal().println(Keys.projectKey(group.secret(home), group.name(home), project));
            return Exit.SUCCESS;
        }
    }

    private static int print(List<?> rows, Table table, JsonOption json, Terminal terminal) throws IOException {
        if (json.wanted) {
            terminal.printJson(rows);
        } else {
            terminal.println(table.toString());
        }
        return Exit.SUCCESS;
    }
}
