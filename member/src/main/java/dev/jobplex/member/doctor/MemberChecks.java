package dev.jobplex.member.doctor;

import dev.jobplex.member.Home;
import dev.jobplex.member.Member;
import dev.jobplex.member.Preflight;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.MemberInfo;
import dev.jobplex.member.doctor.Verdict.Check;
import dev.jobplex.net.Addresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks that a home's members answer, or could have their ports. */
final class MemberChecks {
    private final Doctor.Caller caller;

    MemberChecks(Doctor.Caller caller) {
        this.caller = caller;
    }

    private static List<Home> members(Home home) throws IOException {
        return home.hasLocalCluster() && home.address().isEmpty()
                ? home.memberNames().stream().map(home::member).toList()
                : List.of(home);
    }

    static List<Home.Address> running(Home home) throws IOException {
        List<Home.Address> running = new ArrayList<>();
        for (Home member : members(home)) {
            member.address().ifPresent(running::add);
        }
        return running;
    }

    List<Verdict> of(Home home) throws IOException {
        List<Verdict> verdicts = new ArrayList<>();
        for (Home member : members(home)) {
            Optional<Home.Address> address = member.address();
            verdicts.add(address.isPresent() ? answer(member, address.get()) : absence(member));
        }
        return verdicts;
    }

    private static Verdict absence(Home member) throws IOException {
        if (member.isLocked()) {
            return Check.MEMBER.warning(
                    "a process has locked " + member.path() + " and gives no address",
                    "wait for the start, backup or restore that is under way; 'lslocks' names the process. Never"
                            + " remove member.lock");
        }
        return member.lastAddress()
                .map(last -> Check.MEMBER.warning(
                        "the member on " + member.path() + ", process "
                                + last.process().pid() + ", ended without stopping",
                        "look for the cause in " + member.logFile() + "; '" + start(member) + "' recovers its jobs"))
                .orElseGet(() -> Check.MEMBER.ok("none is running on " + member.path()));
    }

    private Verdict answer(Home member, Home.Address address) {
        long pid = address.process().pid();
        if (address.process().isFrozen()) {
            return Check.MEMBER.error("the member at " + address.url() + " is frozen", "kill -CONT " + pid);
        }
        MemberInfo info;
        try {
            info = caller.ask(member, address);
        } catch (IOException | ApiException e) {
            return Check.MEMBER.error(
                    "process " + pid + " runs, but does not answer as it should: " + e.getMessage(),
                    "see " + member.logFile() + "; if that does not explain it, end the process and run '"
                            + start(member) + "'");
        }
        String message = info.name() + ", version " + info.version() + ", answers at " + address.url();
        if (!info.version().equals(Member.version())) {
            return Check.MEMBER.warning(
                    message + ", but this command is version " + Member.version(),
                    "stop the member, and start it from the release that you mean to use");
        }
        return info.state() == MemberInfo.State.ACTIVE
                ? Check.MEMBER.ok(message)
                : Check.MEMBER.warning(
                        message + ", but is " + info.state(),
                        "if that lasts, " + member.logFile() + " says what it waits for");
    }

    private static String start(Home member) {
        return member.isLocalMember()
                ? "jobplex cluster start " + member.path().getFileName()
                : "jobplex start --detach";
    }

    static List<Verdict> ports(Home home) throws IOException {
        List<Verdict> verdicts = new ArrayList<>();
        for (Home member : members(home)) {
            if (member.address().isEmpty() && !member.isLocked()) {
                Preflight.of(member)
                        .ports()
                        .forEach((setting, address) -> port(setting, address).ifPresent(verdicts::add));
            }
        }
        return verdicts;
    }

    /** Binds without listening, so that nobody can connect meanwhile. */
    private static Optional<Verdict> port(String setting, InetSocketAddress address) {
        String place = "port " + address.getPort() + " of " + Addresses.inUrl(address.getAddress());
        try (var socket = new Socket()) {
            socket.setReuseAddress(true);
            socket.bind(address);
            return address.getPort() == 0 ? Optional.empty() : Optional.of(Check.PORT.ok(place + " is free"));
        } catch (IOException e) {
            return Optional.of(Check.PORT.error(
                    "a member cannot listen on " + place + ": " + e.getMessage(),
                    "end the program that has it, or change the setting " + setting
                            + "; the address to listen on must be this machine's"));
        }
    }
}
