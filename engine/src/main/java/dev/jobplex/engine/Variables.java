package dev.jobplex.engine;

import dev.jobplex.engine.remote.Ports;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The {@code APT_} variables of one step. */
public record Variables(Map<String, String> values) implements Serializable {
    /** Those that are on or off. */
    public enum Flag {
        APT_DUMP_SCORE,
        APT_STARTUP_STATUS,
        APT_PM_SHOW_PIDS,
        APT_DISABLE_COMBINATION,
        APT_NO_SORT_INSERTION,
        APT_NO_PART_INSERTION,
        APT_RECORD_COUNTS
    }

    public static final Variables NONE = new Variables(Map.of());

    private static final String CONFIG_FILE = "APT_CONFIG_FILE";
    private static final int LAST_PORT = 65_535;

    /** Refuses a value that cannot be meant. */
    public Variables {
        values = Map.copyOf(values);
        port(values, Ports.CONTROL_VARIABLE);
        port(values, Ports.DATA_VARIABLE);
    }

    /** The {@code APT_} variables among those of a process. */
    public static Variables among(Map<String, String> environment) {
        return new Variables(environment.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith("APT_"))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public Variables overriddenBy(Variables others) {
        Map<String, String> all = new HashMap<>(values);
        all.putAll(others.values);
        return new Variables(all);
    }

    /** A flag is on once it is set, unless to 0, false, no or off. */
    public boolean has(Flag flag) {
        String value = values.get(flag.name());
        return value != null
                && !List.of("0", "false", "no", "off").contains(value.strip().toLowerCase(Locale.ROOT));
    }

    public Optional<String> configFile() {
        return Optional.ofNullable(values.get(CONFIG_FILE)).filter(name -> !name.isBlank());
    }

    /** Where the control ports of Flink's processes begin. */
    public OptionalInt startupPort() {
        return port(values, Ports.CONTROL_VARIABLE);
    }

    /** Where their data ports begin. */
    public OptionalInt playerConnectionPort() {
        return port(values, Ports.DATA_VARIABLE);
    }

    /** The names that mean nothing to the engine. */
    List<String> unused() {
        Set<String> names = new TreeSet<>(values.keySet());
        names.removeAll(Set.of(CONFIG_FILE, Ports.CONTROL_VARIABLE, Ports.DATA_VARIABLE));
        Arrays.stream(Flag.values()).map(Flag::name).forEach(names::remove);
        return List.copyOf(names);
    }

    private static OptionalInt port(Map<String, String> values, String name) {
        String text = values.getOrDefault(name, "").strip();
        if (text.isEmpty()) {
            return OptionalInt.empty();
        }
        int port = text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > LAST_PORT) {
            throw new FlowException(name + " must be a port from 1 to " + LAST_PORT + ", not '" + text + "'");
        }
        return OptionalInt.of(port);
    }
}
