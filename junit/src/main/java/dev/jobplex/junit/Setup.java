package dev.jobplex.junit;

import dev.jobplex.member.Home;
import dev.jobplex.member.api.Json;
import dev.jobplex.step.StepProgram;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a temporary home folder holds before its member starts. */
record Setup(
        String settings,
        List<String> proclibs,
        List<String> linklist,
        Map<String, Class<? extends StepProgram>> steps) {
    Setup {
        proclibs = List.copyOf(proclibs);
        linklist = List.copyOf(linklist);
        steps = Map.copyOf(steps);
    }

    /** A relative folder starts at the working directory. In the settings it would start at the home folder. */
    static String library(String name) {
        if (!name.contains("/")) {
            return name;
        }
        Path folder = Path.of(name).toAbsolutePath();
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException("there is no folder " + folder);
        }
        return folder.toString();
    }

    void writeTo(Home home) throws IOException {
        List<String> programs = new ArrayList<>(linklist);
        if (!steps.isEmpty()) {
            Path folder = Files.createDirectory(home.path().resolve("java-steps"));
            for (var step : steps.entrySet()) {
                writeJar(folder.resolve(step.getKey()), step.getValue());
            }
            programs.add(0, folder.toString());
        }
        // The user's lines come first, so that a refusal gives their own line numbers.
        Files.writeString(home.settingsFile(), settings + line("proclibs", proclibs) + line("linklist", programs));
    }

    private static String line(String key, List<String> libraries) throws IOException {
        return libraries.isEmpty() ? "" : key + ": " + Json.MAPPER.writeValueAsString(libraries) + "\n";
    }

    private static void writeJar(Path file, Class<?> step) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Step-Class", step.getName());
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath(step));
        new JarOutputStream(Files.newOutputStream(file), manifest).close();
    }

    /** The class's own place is added for launchers that load tests through a class loader of their own. */
    private static String classPath(Class<?> step) {
        Stream<String> own = Stream.ofNullable(step.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .map(String::valueOf);
        Stream<String> tests = Stream.of("java.class.path", "jdk.module.path")
                .flatMap(key -> Stream.of(System.getProperty(key, "").split(File.pathSeparator, -1)))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).toUri().toString());
        return Stream.concat(tests, own).collect(Collectors.joining(" "));
    }
}
