package dev.jobplex.programs.cobol;

import dev.jobplex.programs.Abend;
import dev.jobplex.programs.Program;
import dev.jobplex.programs.StepContext;
import dev.jobplex.programs.isolation.Rights;
import dev.jobplex.programs.isolation.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What a run's CALL statements name. */
final class Callees {
    /** In the order of calls.c. */
    private enum Found {
        NOTHING,
        MODULE,
        PROGRAM
    }

    private static final int LONGEST_MEMBER = 8;

    private final StepContext step;
    private final Sandbox sandbox;
    private final CobolProgram main;
    private final Map<String, Program> others = new HashMap<>();

    Callees(StepContext step, Sandbox sandbox, CobolProgram main) {
        this.sandbox = sandbox;
        this.step = step;
        this.main = main;
    }

    Reply find(String name) throws IOException {
        if (name.equals(step.programName())) {
            return module(main, name);
        }
        String member = memberName(name);
        Program program =
                member.matches("[A-Z$#@][A-Z0-9$#@]*") ? step.program(member).orElse(null) : null;
        if (program instanceof CobolProgram module) {
            return module(module, member);
        }
        if (program != null) {
            others.put(name, program);
        }
        return new Reply().choice(program == null ? Found.NOTHING : Found.PROGRAM);
    }

    /** As IBM's compiler shortens an external name. */
    static String memberName(String name) {
        return name.substring(0, Math.min(LONGEST_MEMBER, name.length())).replace('-', '0');
    }

    private Reply module(CobolProgram module, String member) throws IOException {
        if (module.runsUsersCode()) {
            Rights.of(step).requireCode(member);
        }
        Path file = module.fetch(step, member);
        Optional<ModuleLabel> label = ModuleLabel.of(file);
        if (label.isEmpty()) {
            Optional<String> refusal = ModuleLabel.refusal(file);
            if (refusal.isPresent()) {
                throw new Abend("S706", 4, "JPX109E " + module.title() + " " + refusal.get());
            }
            step.log("JPX109I " + module.title() + " was not linked by Jobplex, so it compares text in the order of its"
                    + " bytes and may miss bad decimal data");
        }
        return new Reply()
                .choice(Found.MODULE)
                .text(module.title())
                .file(sandbox.show(file))
                .text(label.map(ModuleLabel::entry).orElse(""));
    }

    int call(String name, String parm) throws IOException {
        // A process cannot be given X'00', which binary arguments are full of.
        return step.call(Objects.requireNonNull(others.get(name)), memberName(name), parm.replace('\0', ' '));
    }
}
