package dev.jobplex.programs.tso;

import static dev.jobplex.programs.tso.Keyword.ASIS;
import static dev.jobplex.programs.tso.Keyword.CAPS;
import static dev.jobplex.programs.tso.Keyword.NOENVB;
import static dev.jobplex.programs.tso.Keyword.PASSENVB;

import dev.jobplex.catalog.Dataset;
import dev.jobplex.catalog.DatasetName;
import dev.jobplex.programs.StepContext;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** The CALL command. */
final class Call {
    /** IBM's own libraries, whose programs are the built-in ones here. */
    private static final Pattern SYSTEM_LIBRARY = Pattern.compile("SYS1\\..*|.*\\.(SIGYCOMP|SORTLIB|SICELINK)");

    private Call() {}

    static int run(Session session, List<Operand> operands) throws IOException, CommandFailure {
        if (operands.isEmpty()) {
            throw CommandFailure.missing("DATA SET NAME");
        }
        boolean hasParm = operands.size() > 1 && operands.get(1).quoted();
        Options options = new Options(
                "CALL", operands.subList(hasParm ? 2 : 1, operands.size()), EnumSet.of(ASIS, CAPS, NOENVB, PASSENVB));
        String typed = hasParm ? operands.get(1).text() : "";
        String parm = options.last(ASIS, CAPS).equals(Optional.of(ASIS)) ? typed : RecordText.upper(typed);
        Operand where = operands.get(0);
        SessionDds files = session.files();
        if (isInUsualLibraries(where)) {
            return call(files, files.context(), where.values().get(0).upper(), parm);
        }
        DatasetName name = session.datasetName(Datasets.described(where, "LOAD"));
        String member = Objects.requireNonNullElse(name.member(), "TEMPNAME");
        boolean there = session.step().catalog().find(name.name()).orElse(null) instanceof Dataset library
                && library.contentOf(member) != null;
        boolean replaced = SYSTEM_LIBRARY.matcher(name.name()).matches()
                || session.step().site().standIns().containsKey(member);
        if (!there && replaced) {
            return call(files, files.context(), member, parm);
        }
        Datasets.requireReadable(session.step(), name.name());
        try (SessionDds.Loan library = files.borrow(new DatasetName(name.name(), null, null))) {
            if (!there) {
                throw CommandFailure.lacking("IKJ56226I MEMBER " + member + " NOT IN DATA SET " + name.name());
            }
            return call(files, files.context().withLibrary(library.dd()), member, parm);
        }
    }

    /** As in {@code CALL *(NAME)}. */
    static boolean isInUsualLibraries(Operand where) {
        return !where.quoted() && where.text().equals("*") && where.values().size() == 1;
    }

    private static int call(SessionDds files, StepContext context, String name, String parm)
            throws IOException, CommandFailure {
        return files.call(context, SessionDds.requireProgram(context, name), name, parm, List.of());
    }
}
