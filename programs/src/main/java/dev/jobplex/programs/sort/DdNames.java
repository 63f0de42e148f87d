package dev.jobplex.programs.sort;

import dev.jobplex.programs.Dd;
import dev.jobplex.programs.StepContext;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The DDs of one sort.
 *
 * @param prefix what stands for SORT in the names SORTINnn and SORTOFxx
 * @param mergeInputs empty to merge every SORTINnn
 */
record DdNames(String prefix, String input, List<String> mergeInputs, String output) {
    private static final String USUAL_PREFIX = "SORT";
    static final DdNames USUAL = startingWith(USUAL_PREFIX);

    static DdNames startingWith(String prefix) {
        return new DdNames(prefix, prefix + "IN", List.of(), prefix + "OUT");
    }

    DdNames overriddenBy(Options options) {
        DdNames base = options.sortdd().map(DdNames::startingWith).orElse(this);
        return new DdNames(
                base.prefix,
                options.sortin().orElse(base.input),
                options.mergein().isEmpty() ? base.mergeInputs : options.mergein(),
                options.sortout().orElse(base.output));
    }

    DdNames from(String ddname) {
        return new DdNames(prefix, ddname, mergeInputs, output);
    }

    DdNames merging(List<String> ddnames) {
        return new DdNames(prefix, input, ddnames, output);
    }

    DdNames to(String ddname) {
        return new DdNames(prefix, input, mergeInputs, ddname);
    }

    /** In the order in which they are read. */
    List<Dd> inputs(StepContext step, Control.Task task) {
        List<String> names = task == Control.Task.MERGE ? namesToMerge(step) : List.of(input);
        return names.stream()
                .map(name -> step.dd(name).orElseThrow(() -> new SortError(Ice.NOT_DEFINED, name + " NOT DEFINED")))
                .toList();
    }

    private List<String> namesToMerge(StepContext step) {
        if (!mergeInputs.isEmpty()) {
            return mergeInputs;
        }
        String stem = prefix + "IN";
        List<String> found = step.dds().stream()
                .map(Dd::name)
                .filter(name -> name.matches(Pattern.quote(stem) + "[0-9]{1,2}"))
                .distinct()
                .sorted(Comparator.comparing(name -> Integer.valueOf(name.substring(stem.length()))))
                .toList();
        return found.isEmpty() ? List.of(stem + "01") : found;
    }

    /** The DD that an OUTFIL means. If this sort's own is absent, SORTOUT or SORTOFxx serves. */
    String ofOutfil(StepContext step, Outfil.Name name) {
        String usual = name.ddname();
        if (!name.implied()) {
            return usual;
        }
        String own = own(usual);
        return step.dd(own).isEmpty() && step.dd(usual).isPresent() ? usual : own;
    }

    /** Every DD that a sort may write its records to. */
    Stream<String> outputs(StepContext step, Control control) {
        return Stream.of(Stream.of(output), discards(control).stream(), outfils(step, control))
                .flatMap(names -> names);
    }

    /** The same, whichever DDs the step has. */
    Stream<String> possibleOutputs(Control control) {
        Stream<String> outfils = control.outfils().stream()
                .flatMap(outfil -> outfil.names().stream())
                .flatMap(name ->
                        name.implied() ? Stream.of(name.ddname(), own(name.ddname())) : Stream.of(name.ddname()));
        return Stream.of(Stream.of(output), discards(control).stream(), outfils).flatMap(names -> names);
    }

    private String own(String usual) {
        return usual.equals(Outputs.SORTOUT) ? output : prefix + usual.substring(USUAL_PREFIX.length());
    }

    /** SORTXSUM or SORTXDUP, if it is asked for. */
    Optional<String> discards(Control control) {
        return Optional.ofNullable(control.sum()).map(Summary::discards).map(ending -> prefix + ending);
    }

    Stream<String> outfils(StepContext step, Control control) {
        return control.outfils().stream()
                .flatMap(outfil -> outfil.names().stream())
                .map(name -> ofOutfil(step, name));
    }
}
