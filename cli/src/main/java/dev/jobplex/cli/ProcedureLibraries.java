package dev.jobplex.cli;

import dev.jobplex.initiator.MemberFiles;
import dev.jobplex.initiator.ShippedProcedures;
import dev.jobplex.jcl.Libraries;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.member.api.DatasetInfo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where check finds procedures: in folders, and in cataloged libraries if a member runs to read them. Each is read once,
 * and any thread may ask.
 */
final class ProcedureLibraries implements Libraries {
    private final List<String> system;
    private final Context context;
    private final Set<String> unseen = new HashSet<>();
    private final Map<String, Boolean> existing = new HashMap<>();
    private final Map<String, Optional<Member>> cataloged = new HashMap<>();
    private final Map<String, Optional<Member>> ofSite = new HashMap<>();
    private final Map<String, Optional<Member>> shipped = new HashMap<>();

    /** @param site names of libraries, and absolute folders */
    ProcedureLibraries(List<Path> folders, List<String> site, Context context) {
        this.system = Stream.concat(folders.stream().map(ProcedureLibraries::withSlash), site.stream())
                .toList();
        this.context = context;
    }

    @Override
    public synchronized boolean exists(String library) {
        return existing.computeIfAbsent(library, this::isLibrary);
    }

    /** A library that cannot be seen gets the benefit of the doubt. */
    private boolean isLibrary(String library) {
        try {
            Request request = Request.of("GET", "datasets", library);
            return memberFor(library)
                    .map(member -> member.call(request, DatasetInfo.class).dsorg() == DatasetInfo.Organization.PO)
                    .orElse(true);
        } catch (ApiException e) {
            requireNotFound(e);
            return false;
        }
    }

    @Override
    public synchronized Optional<Member> member(String library, String name) {
        return cataloged.computeIfAbsent(library + "(" + name + ")", dsname -> download(library, dsname));
    }

    private Optional<Member> download(String library, String dsname) {
        Optional<Connection> member = memberFor(library);
        if (member.isEmpty()) {
            return Optional.empty();
        }

        var text = new ByteArrayOutputStream();
        try {
            member.get().download(Request.of("GET", "datasets", dsname, "content"), text);
            return Optional.of(new Member(
                    dsname, text.toString(StandardCharsets.UTF_8).lines().toList()));
        } catch (ApiException e) {
            requireNotFound(e);
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized Optional<Member> systemMember(String name) {
        Optional<Member> sites = siteMember(name);
        return sites.isPresent() ? sites : shipped.computeIfAbsent(name, ShippedProcedures::find);
    }

    /** Leaves out those that come with Jobplex. */
    synchronized Optional<Member> siteMember(String name) {
        return ofSite.computeIfAbsent(name, this::search);
    }

    private Optional<Member> search(String name) {
        for (String place : system) {
            Optional<Member> found = place.contains("/") ? inFolder(Path.of(place), name) : member(place, name);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Member> inFolder(Path folder, String name) {
        try {
            return MemberFiles.cards(folder, name);
        } catch (IOException e) {
            throw new ApiException(ApiException.Kind.BAD_INPUT, String.valueOf(e.getMessage()), e);
        }
    }

    private Optional<Connection> memberFor(String library) {
        try {
            Optional<Connection> member = context.findMember();
            if (member.isEmpty() && unseen.add(library)) {
                context.terminal()
                        .note("jobplex: could not look in " + library + ", since no member is running;"
                                + " start one, or give its procedures with --proclib");
            }
            return member;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void requireNotFound(ApiException refusal) {
        if (refusal.kind() != ApiException.Kind.NOT_FOUND) {
            throw refusal;
        }
    }

    /** No name of a library has a slash. */
    private static String withSlash(Path folder) {
        return folder + "/";
    }
}
