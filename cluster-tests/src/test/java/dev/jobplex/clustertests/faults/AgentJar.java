package dev.jobplex.clustertests.faults;

import dev.jobplex.clustertests.faults.agent.FaultAgent;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;

/** Packs the agent's classes, so that no other test class gets onto a member's class path. */
final class AgentJar {
    private AgentJar() {}

    static void write(Path jar) throws IOException {
        var manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.CLASS_PATH, origin(ByteBuddy.class).toString());
        attributes.putValue("Premain-Class", FaultAgent.class.getName());
        Path classes = Path.of(origin(FaultAgent.class));
        try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                Stream<Path> files = Files.list(
                        classes.resolve(FaultAgent.class.getPackageName().replace('.', '/')))) {
            for (Path file : files.toList()) {
                out.putNextEntry(new JarEntry(classes.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
    }

    private static URI origin(Class<?> type) {
        return URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString());
    }
}
