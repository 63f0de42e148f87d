package dev.jobplex.member.command;

import dev.jobplex.initiator.JobAction;
import dev.jobplex.spool.ClassSetting;
import dev.jobplex.spool.OperatorSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** JES2's commands: a dollar sign, a verb of one letter, an object with its subscript, and operands. */
final class Jes2Parser {
    private static final Keywords OBJECTS = new Keywords(
            "JOBCLASS JOBQ|JQ JOB|J Group|GRP|JOBGROUP INIT|I|INITIATOR MEMBer|MEM|MAS SPOOL|SPL XEQ Q A NODE PATH CONNect LINE|LNE",
            "JES2 STC|S TSU|T PRT|PRINTER PUN RDR N U F O JOBDEF GRPDEF JOBPRTY SPOOLDEF MASDEF OUTCLASS OUTDEF"
                    + " CKPTDEF CKPTSPACE CONDEF PROCLIB SRVCLASS INITDEF INITINFO DUPJOB NETSRV SOCKET DESTID EXIT"
                    + " ESTLNCT ESTIME NJEDEF PERFDATA ACTIVATE CLASSGRP INTRDR RMT OFFLOAD");
    private static final Pattern HEAD = Pattern.compile("(JES2|[A-Z]*)(.*)");
    private static final Pattern OTHER_VERBS = Pattern.compile("(ADD|DEL|VS|ACTIVATE|ZAPJOB|JD|[BFGILMNOR]).*");
    private static final String CLASS_MASK = JobAction.JOB_CLASS + "|[A-Z0-9$#@]{0,7}[*?][A-Z0-9$#@*?]{0,7}";
    private static final int HIGHEST_LIMIT = 1_000_000;
    private static final int MOST_CLASSES_OF_AN_INITIATOR = 36;
    private static final int MOST_MINUTES = 357_912;

    private final char verb;
    private final List<Operand> operands;

    private Jes2Parser(char verb, List<Operand> operands) {
        this.verb = verb;
        this.operands = operands;
    }

    static Command parse(String tidy) {
        String text = CommandText.withoutBlanks(tidy).substring(1);
        try {
            if (tidy.matches(".*[0-9] +[0-9].*")) {
                // JES2 would read J1 2 as J12.
                throw Rejection.invalid("A BLANK STANDS BETWEEN TWO NUMBERS; A LIST NEEDS COMMAS");
            }
            List<Command> commands = CommandText.split(text, ';').stream()
                    .map(one -> parseOne(one.replaceFirst("^\\$", "")))
                    .toList();
            return commands.size() == 1 ? commands.get(0) : new Command.Sequence(commands);
        } catch (Rejection why) {
            throw Rejection.invalid("$HASP003 RC=(03)," + text.replaceFirst(",.*", "") + " - " + why.text());
        }
    }

    private static Command parseOne(String text) {
        Matcher other = OTHER_VERBS.matcher(text);
        if (other.matches()) {
            throw Rejection.invalid("$" + other.group(1) + " IS NOT SUPPORTED BY JOBPLEX"
                    + (other.group(1).equals("O") ? "; $PO PURGES OUTPUT" : ""));
        }
        if (text.isEmpty() || "ACDEHPSTZ".indexOf(text.charAt(0)) < 0) {
            throw Rejection.invalid("INVALID COMMAND; HELP LISTS THE COMMANDS");
        }
        List<String> parts = CommandText.split(text.substring(1), ',');
        var parser = new Jes2Parser(
                text.charAt(0), parts.stream().skip(1).map(Operand::of).toList());
        String head = parts.get(0);
        if (parser.verb == 'P' && head.matches("O(J|').*")) {
            return new JobParser('P', parser.operands).purgeOutput(head.substring(1));
        }
        return parser.command(head);
    }

    private Command command(String head) {
        Matcher form = HEAD.matcher(head);
        String word = form.matches() ? form.group(1) : head;
        String subscript = head.substring(word.length());
        if (head.matches("O(J|').*")) {
            throw Rejection.invalid("$" + verb + " O IS NOT SUPPORTED BY JOBPLEX");
        }
        if (head.isEmpty() && (verb == 'P' || verb == 'S')) {
            throw Rejection.invalid("$" + verb + " ALONE IS NOT SUPPORTED BY JOBPLEX; DID YOU MEAN $" + verb + " XEQ?");
        }
        boolean jobName = head.startsWith("'")
                || (word.startsWith("J") && !OBJECTS.knows(word) && !subscript.startsWith("(") && !isMisspelt(word));
        String object = jobName ? "JOB" : OBJECTS.require(word, "OBJECT");
        return switch (object) {
            case "JOB", "JOBQ" -> {
                allow("ACDEHPT", "JOBS");
                yield new JobParser(verb, operands).command(head);
            }
            case "GROUP" -> {
                allow("ACDEHPT", "JOB GROUPS");
                yield new JobParser(verb, operands).groupCommand(subscript);
            }
            case "INIT" -> initiators(subscript);
            case "JOBCLASS" -> classes(subscript);
            case "MEMBER" -> members(subscript);
            case "NODE", "PATH", "CONNECT", "LINE" -> network(Command.NetworkPart.valueOf(object), subscript);
            case "SPOOL" -> spool(subscript);
            case "Q" -> queues(subscript);
            case "XEQ" -> {
                allow("PS", "XEQ");
                requireBare(subscript, "");
                yield new Command.Drain(verb == 'P');
            }
            default -> all(subscript);
        };
    }

    private static boolean isMisspelt(String word) {
        return word.equals("JOBS")
                || (word.startsWith("JOBC") && OBJECTS.nearest(word).isPresent());
    }

    private void allow(String verbs, String object) {
        if (verbs.indexOf(verb) < 0) {
            throw Rejection.invalid("$" + verb + " IS NOT SUPPORTED FOR " + object);
        }
    }

    private void requireBare(String subscript, String words) {
        if (!subscript.isEmpty()) {
            throw Rejection.invalid(subscript + " IS NOT A VALID SUBSCRIPT HERE");
        }
        requireWords(operands, words);
    }

    private static void requireWords(List<Operand> operands, String words) {
        for (Operand operand : operands) {
            new Keywords(operand.isWord() ? words : "", "").require(operand.keyword(), "OPERAND");
        }
    }

    private Command all(String subscript) {
        allow("ADH", "A");
        if (verb != 'D') {
            requireBare(subscript, "");
            return new Command.HoldAll(verb == 'H');
        }
        Operand.require(subscript, "", "$D A HAS NO SUBSCRIPT");
        Keywords kinds = new Keywords("JOB|J XEQ|X ALL", "STC|S TSU|T DEV|D V");
        List<String> members = new ArrayList<>();
        for (Operand operand : operands) {
            if (kinds.knows(operand.keyword()) || !operand.isWord()) {
                kinds.require(operand.keyword(), "OPERAND");
            } else {
                members.add(
                        Operand.require(operand.keyword(), CommandParser.MEMBER_MASK, "A MEMBER'S NAME IS EXPECTED"));
            }
        }
        return new Command.DisplayActiveJobs(members);
    }

    private Command members(String subscript) {
        allow("D", "MEMBER");
        requireWords(operands, "Long STatus");
        return new Command.DisplayMembers(CommandText.items(subscript.isEmpty() ? "*" : subscript).stream()
                .map(name -> Operand.require(name, CommandParser.MEMBER_MASK, "A MEMBER'S NAME IS EXPECTED"))
                .toList());
    }

    private Command network(Command.NetworkPart part, String subscript) {
        allow("D", part.name());
        requireWords(operands, "Long STatus");
        if (!subscript.isEmpty() && !CommandText.isList(subscript)) {
            throw Rejection.invalid("A " + part + " IS NAMED BY SITE OR SERVER, AS IN " + part + "(PARIS)");
        }
        return new Command.DisplayNetwork(
                part,
                CommandText.items(subscript.isEmpty() ? "*" : subscript).stream()
                        .map(CommandParser::serverMask)
                        .toList());
    }

    private Command spool(String subscript) {
        allow("D", "SPOOL");
        requireBare(subscript.equals("(*)") ? "" : subscript, "Long ALL");
        return new Command.DisplaySpool();
    }

    private Command queues(String subscript) {
        allow("D", "Q");
        Operand.require(subscript, "", "$D Q HAS NO SUBSCRIPT");
        String queue = "";
        for (Operand operand : operands) {
            new Keywords(operand.sets() ? "Q" : "", "V R IND ANY ALL").require(operand.keyword(), "OPERAND");
            queue = operand.matching(
                    "XEQ(" + JobAction.JOB_CLASS + "|\\*)?|HOLD|OUT|PPU", "XEQ, XEQclass, HOLD, OUT OR PPU");
        }
        return new Command.DisplayQueues(queue.replaceFirst("^OUT", "PPU").replace("*", ""));
    }

    private Command initiators(String subscript) {
        allow("DPSTZ", "INITIATORS");
        List<Range> numbers = new ArrayList<>();
        for (String item : CommandText.items(subscript.isEmpty() ? "*" : subscript)) {
            numbers.add(Range.parse(item)
                    .orElseThrow(() -> Rejection.invalid("INITIATORS ARE NAMED BY NUMBER, NOT BY '" + item + "'")));
        }
        List<Operand> rest = new ArrayList<>();
        for (Operand operand : operands) {
            Optional<Range> more = operand.isWord() && !subscript.isEmpty()
                    ? Range.parse(operand.keyword().replaceFirst("^I(NIT)?", ""))
                    : Optional.empty();
            more.ifPresentOrElse(numbers::add, () -> rest.add(operand));
        }
        if (verb == 'D') {
            return displayInitiators(numbers, rest);
        }
        if (verb == 'T') {
            return setInitiators(numbers, rest);
        }
        requireWords(rest, "");
        OperatorSettings.InitiatorOrder order = switch (verb) {
            case 'S' -> OperatorSettings.InitiatorOrder.START;
            case 'P' -> OperatorSettings.InitiatorOrder.DRAIN;
            default -> OperatorSettings.InitiatorOrder.HALT;
        };
        return new Command.ChangeInitiators(numbers, false, order, null);
    }

    private static Command displayInitiators(List<Range> numbers, List<Operand> operands) {
        Command.InitiatorStatus status = null;
        for (Operand operand : operands) {
            if (operand.relation() == Operand.Relation.EQUAL) {
                new Keywords("STatus", "Class NAME ASID").require(operand.keyword(), "FILTER");
                status = Command.InitiatorStatus.valueOf(
                        operand.choice("ACTIVE INACTIVE DRAINED DRAINING HALTED HALTING"));
            } else {
                requireWords(List.of(operand), "Long STatus Class NAME JOBID");
            }
        }
        return new Command.DisplayInitiators(numbers, status);
    }

    private static Command setInitiators(List<Range> numbers, List<Operand> operands) {
        List<String> classes = null;
        boolean reset = false;
        for (Operand operand : operands) {
            if (operand.sets()) {
                new Keywords("Class", "NAME").require(operand.keyword(), "OPERAND");
                classes = servedClasses(operand);
            } else {
                requireWords(List.of(operand), "RESET");
                reset = true;
            }
        }
        if (classes == null && !reset) {
            throw Rejection.invalid("CLASS= OR RESET IS NEEDED");
        }
        return new Command.ChangeInitiators(numbers, reset, null, classes);
    }

    /** AB is two classes, and (AB) one. */
    private static List<String> servedClasses(Operand operand) {
        if (operand.values().equals(List.of("*"))) {
            return List.of();
        }
        List<String> classes = CommandText.isList(operand.value())
                ? operand.values()
                : operand.single().chars().mapToObj(Character::toString).toList();
        classes.forEach(name -> Operand.require(name, JobAction.JOB_CLASS, "A JOB CLASS IS EXPECTED"));
        if (classes.size() > MOST_CLASSES_OF_AN_INITIATOR) {
            throw Rejection.invalid("AN INITIATOR HAS " + MOST_CLASSES_OF_AN_INITIATOR + " CLASSES AT MOST");
        }
        return classes.stream().distinct().toList();
    }

    private Command classes(String subscript) {
        allow("DT", "JOBCLASS");
        if (subscript.isEmpty() && verb == 'T') {
            throw Rejection.invalid("THE CLASS IS MISSING, AS IN JOBCLASS(A)");
        }
        List<String> names = CommandText.items(subscript.isEmpty() ? "*" : subscript).stream()
                .flatMap(Jes2Parser::classNames)
                .toList();
        if (verb == 'D') {
            requireWords(operands, "Long XEQCount QHeld DUPL_JOB|DUPL TIME RESTART DSENQSHR MODE");
            return new Command.DisplayClasses(names);
        }
        ClassSetting setting = ClassSetting.NONE;
        boolean reset = false;
        for (Operand operand : operands) {
            if (operand.sets()) {
                setting = setting.overlaidWith(classSetting(operand));
            } else {
                requireWords(List.of(operand), "RESET");
                reset = true;
            }
        }
        if (operands.isEmpty()) {
            throw Rejection.invalid("NOTHING IS SET; SEE HELP $T");
        }
        return new Command.ChangeClasses(names, reset, setting);
    }

    private static Stream<String> classNames(String item) {
        if (item.matches("[A-Z]-[A-Z]|[0-9]-[0-9]")) {
            return IntStream.rangeClosed(
                            Math.min(item.charAt(0), item.charAt(2)), Math.max(item.charAt(0), item.charAt(2)))
                    .mapToObj(Character::toString);
        }
        return Stream.of(Operand.require(item.toUpperCase(Locale.ROOT), CLASS_MASK, "A JOB CLASS IS EXPECTED"));
    }

    private static ClassSetting classSetting(Operand operand) {
        Keywords keywords = new Keywords(
                "XEQCount QHeld DUPL_JOB|DUPL TIME RESTART DSENQSHR",
                "ACCT ACTIVE AUTH BLP COMMAND CONDPURG COPY GDGBIAS GROUP HOLD IEFUJP IEFUSO JESLOG JOBRC JOURNAL LOG MODE MSGCLASS"
                        + " MSGLEVEL OUTDISP OUTPUT PERFORM PGMRNAME PROCLIB QAFF REGION SCAN SCHENV SWA SYSSYM TYPE6 TYPE26 XBM XEQMEMBER");
        return switch (keywords.require(operand.keyword(), "OPERAND")) {
            case "QHELD" -> new ClassSetting(operand.yes(), null, null, null, null, null);
            case "XEQCOUNT" -> new ClassSetting(null, limit(operand), null, null, null, null);
            case "DUPL_JOB" ->
                new ClassSetting(null, null, operand.choice("DELAY NODELAY").equals("NODELAY"), null, null, null);
            case "RESTART" -> new ClassSetting(null, null, null, operand.yes(), null, null);
            case "TIME" -> new ClassSetting(null, null, null, null, time(operand), null);
            default ->
                new ClassSetting(
                        null,
                        null,
                        null,
                        null,
                        null,
                        ClassSetting.Downgrade.valueOf(operand.choice("ALLOW AUTO DISALLOW")));
        };
    }

    private static int limit(Operand operand) {
        Operand maximum = Operand.of(operand.single());
        if (!maximum.sets()
                || new Keywords("MAXimum", "").find(maximum.keyword()).isEmpty()) {
            throw Rejection.invalid("XEQCOUNT MUST BE (MAX=n) OR (MAX=*)");
        }
        return maximum.value().equals("*") ? ClassSetting.NO_LIMIT : maximum.number(0, HIGHEST_LIMIT);
    }

    private static Duration time(Operand operand) {
        List<String> parts = operand.values();
        if (parts.equals(List.of("NOLIMIT")) || parts.equals(List.of("1440"))) {
            return Duration.ZERO;
        }
        String complaint =
                "TIME MUST BE (minutes,seconds), UP TO " + MOST_MINUTES + " MINUTES AND NOT ZERO, OR NOLIMIT";
        Operand.require(parts.get(0), "[0-9]{0,6}", complaint);
        String seconds = parts.size() == 1 ? "0" : String.join(",", parts.subList(1, parts.size()));
        Operand.require(seconds, "[0-5]?[0-9]", complaint);
        Duration time = Duration.ofMinutes(Integer.parseInt("0" + parts.get(0))).plusSeconds(Integer.parseInt(seconds));
        if (time.isZero() || time.toMinutes() > MOST_MINUTES) {
            throw Rejection.invalid(complaint);
        }
        return time;
    }
}
