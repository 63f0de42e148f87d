package dev.jobplex.osh.script;

import dev.jobplex.osh.Environment;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.files.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What statements do outside the flow, as far as their options show it before they are bound. */
final class Effects {
    /** The options whose value is a shell command. */
    static final Set<String> COMMANDS = Set.of("-source", "-filter", "-notifycommand");
    /** The other options that run what a user has written. */
    private static final Set<String> USERS_CODE = Set.of("-sourcelist", "-jar", "-class", "-notifyexit");

    private static final List<String> TEXT_FILES =
            List.of("-schemafile", "-inputschemafile", "-outputschemafile", "-expressionfile", "-specfile");

    private Effects() {}

    /** The files and DDs that a statement writes. */
    static Stream<Word> written(Statement statement) {
        Stream<Word> links =
                statement.outputs().stream().filter(link -> !link.isVirtual()).map(Link::name);
        return Stream.concat(links, exported(statement));
    }

    private static Stream<Word> exported(Statement statement) {
        return switch (statement.name()) {
            case "export" -> Stream.of("-file", "-fileset").flatMap(option -> statement.valuesOf(option).stream());
            case "writerangemap" -> statement.valuesOf("-rangemap").stream();
            case "lookup" -> statement.valuesOf("-save").stream();
            default -> Stream.empty();
        };
    }

    private static Stream<Word> read(Statement statement) {
        Stream<Word> links =
                statement.inputs().stream().filter(link -> !link.isVirtual()).map(Link::name);
        Stream<String> options = switch (statement.name()) {
            case "import" -> Stream.of("-file", "-filepattern", "-directory", "-fileset");
            case "lookup" -> Stream.of("-fileset");
            case "range" -> Stream.of("-sample");
            default -> Stream.empty();
        };
        return Stream.concat(links, options.flatMap(option -> statement.valuesOf(option).stream()));
    }

    /** What it reads, with its schemas, expressions and specifications. */
    static Stream<Word> consulted(Statement statement) {
        Stream<Word> texts = TEXT_FILES.stream().flatMap(option -> statement.valuesOf(option).stream());
        return Stream.concat(read(statement), texts);
    }

    static Stream<String> unforeseeable(Statement statement) {
        Set<String> indirect = switch (statement.name()) {
            case "import", "export" -> Set.of("-filepattern", "-directory", "-fileset");
            case "transform" -> Set.of("-name");
            default -> Set.of();
        };
        Stream<String> options = options(statement)
                .filter(option -> runsCode(statement, option) || indirect.contains(option))
                .map(option -> statement.name() + " " + option);
        Stream<String> fileSets = Stream.concat(statement.inputs().stream(), statement.outputs().stream())
                .filter(link -> link.kind() == Link.Kind.FILE_SET)
                .map(link -> "the file set " + link.name().text());
        return Stream.concat(options, fileSets);
    }

    /** The -source of a lookup is no command. */
    private static boolean runsCode(Statement statement, String option) {
        return !statement.name().equals("lookup") && (COMMANDS.contains(option) || USERS_CODE.contains(option));
    }

    private static Stream<String> options(Statement statement) {
        return statement.arguments().stream()
                .filter(Word::isOption)
                .map(option -> option.text().toLowerCase(Locale.ROOT));
    }

    private static Stream<Word> extended(Statement statement) {
        Stream<Word> links = statement.outputs().stream()
                .filter(link -> !link.isVirtual() && link.mode() == Target.Mode.APPEND)
                .map(Link::name);
        return statement.has("-append") ? Stream.concat(links, exported(statement)) : links;
    }

    /** DDs are rolled back. A path is not, so it must not be extended, nor replaced from its own content. */
    static boolean areRepeatable(List<Statement> statements, Path folder) {
        boolean foreign = statements.stream()
                .anyMatch(statement -> options(statement).anyMatch(option -> runsCode(statement, option)));
        Set<Path> written = paths(statements.stream().flatMap(Effects::written), folder);
        return !foreign
                && paths(statements.stream().flatMap(Effects::extended), folder).isEmpty()
                && paths(statements.stream().flatMap(Effects::read), folder).stream()
                        .noneMatch(input -> written.stream().anyMatch(output -> mayName(input, output)));
    }

    /** An input may be a folder or a pattern. */
    private static boolean mayName(Path input, Path output) {
        String fixed = input.toString().split("[*?\\[{]", -1)[0];
        return output.startsWith(input)
                || (fixed.length() < input.toString().length()
                        && output.toString().startsWith(fixed)
                        && output.toString().endsWith(input.toString().replaceFirst("(?s).*[*?\\]}]", "")));
    }

    private static Set<Path> paths(Stream<Word> names, Path folder) {
        return names.filter(name -> Environment.ddName(name).isEmpty())
                .flatMap(name -> resolve(folder, name).stream())
                .collect(Collectors.toSet());
    }

    private static Optional<Path> resolve(Path folder, Word name) {
        try {
            Path path = folder.resolve(name.text());
            return Optional.of(Files.exists(path) ? path.toRealPath() : path.normalize());
        } catch (InvalidPathException | IOException noFile) {
            return Optional.empty();
        }
    }
}
