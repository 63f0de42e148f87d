package dev.jobplex.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What a file's name says of it. */
final class FileNames {
    private FileNames() {}

    /** The file's name in upper case, without its extension. */
    static String stem(Path file) {
        String name = file.getFileName().toString();
        int dot = name.lastIndexOf('.');
        return (dot < 0 ? name : name.substring(0, dot)).toUpperCase(Locale.ROOT);
    }

    /** In upper case, and without its dot. */
    static String extension(Path file) {
        String name = file.getFileName().toString();
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT) : "";
    }

    static boolean isCobol(Path file) {
        return List.of("CBL", "COB", "COBOL").contains(extension(file));
    }

    static boolean isJcl(Path file) {
        return List.of("JCL", "JOB").contains(extension(file));
    }
}
