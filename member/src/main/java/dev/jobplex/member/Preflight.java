package dev.jobplex.member;

import dev.jobplex.member.api.ApiException;
import dev.jobplex.net.TlsFiles;
import dev.jobplex.programs.Site;
import dev.jobplex.rnl.ResourceNameLists;
import dev.jobplex.rnl.RnlException;
import dev.jobplex.store.DataFolder;
import dev.jobplex.store.Storage;
import dev.jobplex.store.Store;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a member would need to start on a home, found by its own checks and without changing anything.
 *
 * @param cluster null on a single machine
 * @param ports where it would listen, by the setting that names the port
 * @param tls the files of each block that has some
 */
public record Preflight(
        Site site, @Nullable ClusterSettings cluster, Map<String, InetSocketAddress> ports, Map<String, TlsFiles> tls) {

    /** Refuses with the {@link ApiException} that a start would end in. */
    public static Preflight of(Home home) throws IOException {
        Settings settings = Settings.load(home);
        rnls(settings);
        Map<String, InetSocketAddress> ports = new LinkedHashMap<>();
        Map<String, TlsFiles> tls = new LinkedHashMap<>();
        ports.put("port", new InetSocketAddress(settings.http().listenAddress(), settings.port()));
        settings.http().tlsFiles().ifPresent(files -> tls.put("http.tls", files));
        Optional<InetSocketAddress> bus = settings.bus().socketAddress();
        if (bus.isPresent()) {
            ports.put("bus.port", bus.get());
            settings.bus().readCredentials().ifPresent(files -> tls.put("bus.tls", files));
        }
        ClusterSettings cluster = settings.cluster().orElse(null);
        if (cluster == null) {
            requireCatalog(Storage.ofSingleMachine(home.path()));
        } else {
            requireNoSpool(home);
            Optional.ofNullable(cluster.database().tls()).ifPresent(files -> tls.put("the database's TLS", files));
            Optional.ofNullable(cluster.zooKeeper().tls()).ifPresent(files -> tls.put("ZooKeeper's TLS", files));
        }
        return new Preflight(settings.rules().site(), cluster, ports, tls);
    }

    static ResourceNameLists rnls(Settings settings) {
        try {
            Path file = settings.rnlFile().orElse(null);
            return file == null ? ResourceNameLists.NONE : ResourceNameLists.read(file);
        } catch (RnlException e) {
            throw ApiException.badInput(String.valueOf(e.getMessage()));
        }
    }

    static void requireCatalog(Storage storage) throws IOException {
        Path data = storage.data();
        if (!Store.existsIn(storage.spool()) && Files.isDirectory(data) && DataFolder.holdsFiles(data)) {
            throw ApiException.conflict(data + " holds data sets, but their catalog in " + storage.spool()
                    + " is gone; put it back, or move the data folder away to start afresh");
        }
    }

    static void requireNoSpool(Home home) {
        if (home.holdsSpool()) {
            throw ApiException.conflict(home.path() + " holds a single machine's spool, which the cluster would not"
                    + " see; move it there with 'jobplex migrate', or give this member another home folder");
        }
    }
}
