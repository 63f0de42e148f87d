package dev.jobplex.programs.process;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.Rights;
import dev.jobplex.programs.isolation.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables of a step's process. Of the member's own it gets a fixed few, so that no secret reaches it. */
final class Environment {
    private static final Set<String> INHERITED =
            Set.of("PATH", "HOME", "USER", "LOGNAME", "TZ", "LANG", "LANGUAGE", "JAVA_HOME");
    private static final Pattern LOCALE = Pattern.compile("LC_(ALL|COLLATE|CTYPE|MESSAGES|MONETARY|NUMERIC|TIME)");
    private static final Pattern ASSIGNMENT = Pattern.compile(" *([A-Za-z_][A-Za-z0-9_]*)=(.*)", Pattern.DOTALL);
    private static final Pattern NOT_FOR_SHELL = Pattern.compile("[^A-Za-z0-9_]");
    private static final int LONGEST_STDENV = 1 << 20;

    private Environment() {}

    static boolean isInherited(String name) {
        return INHERITED.contains(name) || LOCALE.matcher(name).matches();
    }

    /** Describes the job, exposes {@code dds} and applies STDENV. */
    static Map<String, String> of(StepContext step, Sandbox sandbox, List<Dd> dds) throws IOException, InvalidInput {
        Map<String, String> variables = new LinkedHashMap<>(Command.jobVariables(step));
        // With a prefix, a symbol named PATH or IFS changes nothing.
        step.symbols().forEach((name, value) -> variables.put("JCL_" + spelledForShell(name), value));
        for (Dd dd : dds) {
            if (!variables.containsKey(variableOf(dd))) {
                variables.put(variableOf(dd), sandbox.lend(dd).toString());
            }
        }
        Optional<Dd> stdenv = step.dd("STDENV");
        if (stdenv.isPresent()) {
            Map<String, String> assigned = assignments(TextRecords.lines(stdenv.get(), LONGEST_STDENV, step), step);
            // A variable such as LD_PRELOAD makes any program run any code.
            if (!assigned.isEmpty()) {
                Rights.of(step).requireCode("STDENV");
            }
            variables.putAll(assigned);
        }
        return variables;
    }

    static String variableOf(Dd dd) {
        return "DD_" + spelledForShell(dd.name());
    }

    /** A shell drops variables with $, # or @ in their names. JCL names have no underscore, so these cannot clash. */
    private static String spelledForShell(String name) {
        String spelled = name.replace("$", "_S").replace("#", "_N").replace("@", "_A");
        return NOT_FOR_SHELL.matcher(spelled).replaceAll("_");
    }

    /** On z/OS a record such as {@code export A=1} sets nothing that a shell can read, and the step runs all the same. */
    private static Map<String, String> assignments(List<String> lines, StepContext step) {
        List<Integer> ignored = new ArrayList<>();
        Map<String, String> variables = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).stripTrailing();
            Matcher assignment = ASSIGNMENT.matcher(line);
            if (assignment.matches()) {
                variables.put(assignment.group(1), assignment.group(2));
            } else if (!line.isEmpty() && !line.stripLeading().startsWith("#")) {
                ignored.add(i + 1);
            }
        }
        if (!ignored.isEmpty()) {
            String more = ignored.size() == 1 ? "" : " (and " + (ignored.size() - 1) + " more)";
            step.log("STDENV record " + ignored.get(0) + more
                    + " is ignored: it is not NAME=value, with a name of letters, digits and underscores");
        }
        return variables;
    }
}
