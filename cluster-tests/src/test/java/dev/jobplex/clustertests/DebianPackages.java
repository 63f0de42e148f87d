package dev.jobplex.clustertests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Gets the benchmarks' peers. They are only unpacked, since to install them would start their services. */
final class DebianPackages {
    private static final Path CACHE = Checkout.ROOT.resolve(".build/peers");
    private static final String UNPACK = """
            set -eu
            root=$1
            shift
            work=$(mktemp -d "$root.XXXXXX")
            trap 'rm -rf "$work"' EXIT
            cd "$work"
            # Lists of its own, since the machine's may be missing or stale, and only root can renew those.
            mkdir -p lists/partial cache
            apt() { apt-get -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" "$@"; }
            apt update -qq
            apt install --simulate --no-install-recommends "$@" >plan
            apt download -qq $({ printf '%s\\n' "$@"; sed -n 's/^Inst \\([^ ]*\\) .*/\\1/p' plan; } | sort -u)
            for package in *.deb; do dpkg -x "$package" root; done
            mv -T root "$root"
            """;

    private DebianPackages() {}

    /** Gives the folder that holds the packages' files, and those of whatever they need that the machine lacks. */
    static Path unpack(Site site, String... packages) throws IOException, InterruptedException {
        Path root = Files.createDirectories(CACHE).resolve(packages[0]);
        if (!Files.isDirectory(root)) {
            List<String> words = new ArrayList<>(List.of("sh", "-c", UNPACK, "sh", root.toString()));
            words.addAll(List.of(packages));
            Result fetched = site.spawn(words).finish(Patience.BUILD);
            if (fetched.exit() != 0) {
                throw new IOException("Debian's " + String.join(", ", packages) + " cannot be fetched with apt-get:\n"
                        + fetched.err().strip());
            }
        }
        return root;
    }
}
