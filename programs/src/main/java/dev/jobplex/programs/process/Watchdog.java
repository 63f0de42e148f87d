package dev.jobplex.programs.process;

import dev.jobplex.programs.isolation.Spawns;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Set;

/** A shell in a session of its own that sleeps on a pipe from the member, and ends its steps when that pipe closes. */
final class Watchdog {
    /** It stops after two rounds that find nothing, because a process shows no environment while it execs. */
    private static final String SCRIPT = """
            trap '' HUP INT QUIT TERM
            limit=$1 variable=$2 spared=$3 quiet=0 rounds=0
            echo
            read -r never
            look() {
              pid=${1#/proc/}; pid=${pid%/*}
              read -r stat <"/proc/$pid/stat" || return
              set -- ${stat##*) }
              state=$1 session=$4
            }
            while [ $quiet -lt 2 ] && [ $rounds -lt 300 ]; do
              quiet=$((quiet + 1)) rounds=$((rounds + 1)) sessions=' '
              marked=$(printf '%s\\n' /proc/[0-9]*/limits /proc/[0-9]*/environ |
                xargs grep -lsF -e "$limit" -e "$variable")
              for file in $marked; do
                look "$file" || continue
                [ "$session" = "$spared" ] || [ "$session" = 0 ] || sessions="$sessions$session "
                [ "$state" = Z ] || quiet=0
                kill -9 "$pid"
              done
              [ "$sessions" = ' ' ] || for file in /proc/[0-9]*/stat; do
                look "$file" && case $sessions in *" $session "*) kill -9 "$pid" ;; esac
              done
              sleep 0.1
            done
            """;

    private final Process process;

    Watchdog(String setsid, Mark member) throws IOException {
        String session = Integer.toString(Proc.self().map(Proc.Status::session).orElse(0));
        ProcessBuilder builder = new ProcessBuilder(
                        setsid,
                        Wrapper.SHELL,
                        "-c",
                        SCRIPT,
                        "jobplex-watchdog",
                        member.inLimits(),
                        member.inEnvironment(),
                        session)
                .directory(new File("/"))
                .redirectError(Redirect.DISCARD);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        process = Spawns.start(builder);
        if (process.getInputStream().read() < 0) {
            throw new IOException(setsid + " could not start " + Wrapper.SHELL);
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void dismiss() {
        process.destroyForcibly().onExit().join();
    }
}
