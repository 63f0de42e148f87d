package dev.jobplex.member.command;

import dev.jobplex.access.Ability;
import dev.jobplex.access.AccessDenied;
import dev.jobplex.access.Authority;
import dev.jobplex.initiator.Initiators;
import dev.jobplex.initiator.Services;
import dev.jobplex.member.api.CommandReply;
import dev.jobplex.member.api.CommandService;
import dev.jobplex.member.api.Desk;
import dev.jobplex.member.api.InitiatorInfo;
import dev.jobplex.member.view.Surveys;
import dev.jobplex.spool.SystemLog;
import dev.jobplex.store.Storage;
import dev.jobplex.store.StoreException;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operator commands, as one caller may use them. */
public record Commands(
        Services services, Initiators local, Storage storage, Surveys surveys, Desk desk, Authority caller)
        implements CommandService {
    private static final Logger LOG = LoggerFactory.getLogger(Commands.class);

    @Override
    public CommandReply issue(String text) throws IOException {
        // Its entry in the log stands before those of the changes that it makes.
        long entry = SystemLog.nextId();
        Session session = session();
        boolean changing = false;
        try {
            Command command = CommandParser.parse(text);
            caller.require(command.need());
            changing = command.need() != Ability.SEE_SITE;
            command.run(session);
        } catch (Rejection rejection) {
            session.reply().refuse(rejection.outcome(), rejection.text());
        } catch (AccessDenied denied) {
            String message = text.contains("$")
                    ? "$HASP690 COMMAND REJECTED - SOURCE OF COMMAND HAS IMPROPER AUTHORITY: "
                    : "IEE345I COMMAND AUTHORITY INVALID: ";
            session.reply().refuse(CommandReply.Outcome.FORBIDDEN, message + denied.getMessage());
        }
        CommandReply reply = session.reply().finished();
        log(entry, text, reply, changing);
        return reply;
    }

    private Session session() {
        return new Session(services, local, storage, surveys, desk, caller, new Reply(), null);
    }

    private void log(long id, String text, CommandReply reply, boolean changing) {
        List<String> lines = new ArrayList<>();
        lines.add(
                text.substring(0, Math.min(text.length(), CommandText.LONGEST)).strip());
        lines.addAll(reply.lines());
        List<String> kept =
                changing ? lines : services.logAllowance().admit(caller.user(), LocalDate.now(services.clock()), lines);
        if (kept.isEmpty()) {
            return;
        }
        var entry =
                new SystemLog.Entry(id, SystemLog.Kind.COMMAND, services.rules().member(), null, caller.user(), kept);
        try {
            services.store().execute(sql -> SystemLog.add(sql, entry));
        } catch (StoreException e) {
            // The operator of a full disk needs the response, and each change has had an entry of its own.
            LOG.warn("A command of {} is not in the system log: {}", caller.user(), e.getMessage());
        }
    }

    @Override
    public List<InitiatorInfo> initiators() {
        return new InitiatorCommands(session()).infos();
    }

    @Override
    public List<CommandReply.Usage> usage() {
        return Manual.USAGE;
    }
}
