package dev.jobplex.engine.config;

import dev.jobplex.engine.FlowException;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.SavedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The nodes that a step may use. */
public record Configuration(List<Node> nodes) implements Serializable {
    public static final int MOST_NODES = 1024;
    public static final int LARGEST_FILE = 1 << 20;

    /** So many nodes on this machine, with no disks of their own. */
    public static Configuration local(int count) {
        return new Configuration(IntStream.rangeClosed(1, count)
                .mapToObj(number -> new Node("node" + number, "localhost", List.of(""), List.of(), List.of()))
                .toList());
    }

    /** Refuses a bad text with a {@link FlowException} that names its place in {@code source}. */
    public static Configuration parse(String text, String source) {
        return new ConfigurationParser(text, source).configuration();
    }

    /** Opens a file. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    public static Configuration read(Path file) {
        return read(file, () -> Files.newInputStream(file));
    }

    public static Configuration read(Path file, Opener opener) {
        try (InputStream in = opener.open()) {
            byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
            if (bytes.length > LARGEST_FILE) {
                throw new FlowException(file + ": a configuration has at most " + LARGEST_FILE + " bytes");
            }
            return parse(SavedText.decode(bytes, CodePage.LATIN_1), file.toString());
        } catch (NoSuchFileException e) {
            throw new FlowException("APT_CONFIG_FILE: there is no file " + file);
        } catch (IOException e) {
            String why = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new FlowException("APT_CONFIG_FILE: " + file + " cannot be read: " + why);
        }
    }

    /** The nodes of the pool with the empty name, in the order of the file. There is at least one. */
    public List<Node> defaultPool() {
        return nodes.stream().filter(node -> node.pools().contains("")).toList();
    }

    public Optional<Node> node(String name) {
        return nodes.stream().filter(node -> node.name().equals(name)).findFirst();
    }

    /** The hosts that are not this machine. */
    public List<String> otherHosts() {
        return nodes.stream()
                .map(Node::fastname)
                .distinct()
                .filter(host -> !ThisHost.isNamed(host))
                .toList();
    }

    /** This one if all its nodes are on this machine, and otherwise as many as the cores here can use. */
    public Configuration here() {
        return otherHosts().isEmpty()
                ? this
                : local(Math.min(defaultPool().size(), Runtime.getRuntime().availableProcessors()));
    }
}
