package dev.jobplex.member.bus;

import dev.jobplex.bus.LinkSpec;
import dev.jobplex.net.Addresses;
import dev.jobplex.spool.MemberProfile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The live members of a cluster as one of them sees them. Of each pair the first by name calls, unless only the other
 * can, so every pair that can be linked is linked once.
 */
record Mesh(Peer own, List<Peer> others) {
    /** @param bus HOST:PORT; null if it does not listen */
    record Peer(String name, String host, @Nullable String bus) {
        static Peer of(MemberProfile profile) {
            return new Peer(profile.name(), profile.process().host(), profile.bus());
        }

        private Optional<LinkSpec> link() {
            try {
                return Optional.ofNullable(bus).map(LinkSpec::parse);
            } catch (IllegalArgumentException unusableHostName) {
                return Optional.empty();
            }
        }

        private boolean listensOnLoopback() {
            return link().map(LinkSpec::host)
                    .filter(Addresses::isAlwaysLoopback)
                    .isPresent();
        }

        private boolean canCall(Peer other) {
            return other.link().isPresent() && (host.equals(other.host) || !other.listensOnLoopback());
        }
    }

    /** Empty if the member is not among the live ones. */
    static Optional<Mesh> of(String member, List<Peer> live) {
        List<Peer> others =
                live.stream().filter(peer -> !peer.name().equals(member)).toList();
        return live.stream()
                .filter(peer -> peer.name().equals(member))
                .findFirst()
                .map(own -> new Mesh(own, others));
    }

    /** Those that this member calls. */
    List<LinkSpec> links() {
        return others.stream()
                .filter(other -> own.canCall(other) && (own.name().compareTo(other.name()) < 0 || !other.canCall(own)))
                .flatMap(other -> other.link().stream())
                .toList();
    }

    /** Whether there is a link to make or to expect. */
    boolean hasLinks() {
        return others.stream().anyMatch(other -> own.canCall(other) || (other.bus() != null && other.canCall(own)));
    }

    /** Members of other hosts that cannot be linked with this one, since both listen on loopback. */
    List<Peer> apart() {
        return others.stream()
                .filter(other -> other.listensOnLoopback() && !own.canCall(other) && !other.canCall(own))
                .toList();
    }
}
