package dev.jobplex.programs.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jobplex.programs.cobol.ModuleLabel;
import dev.jobplex.records.RecordFormat;
import dev.jobplex.records.RecordReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One thing that the binder reads: an object module or a control statement. */
sealed interface BinderInput {
    /** In a load module, the cards of its objects lie between this and the label, so that it can be linked again. */
    String OBJECTS = "\nJOBPLEX OBJECTS\n";

    record Code(ObjectModule object) implements BinderInput {}

    record Statement(String verb, String operands) implements BinderInput {
        @Override
        public String toString() {
            return (verb + " " + operands).strip();
        }
    }

    /** The entry point of a load module that is linked again. */
    record FormerEntry(String name) implements BinderInput {}

    /** A program for Linux that the binder did not make, and so cannot take apart. */
    record Foreign() implements BinderInput {}

    static byte[] loadModule(byte[] sharedObject, List<ObjectModule> objects, String entry, ModuleLabel label)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(sharedObject);
        out.write((OBJECTS + entry).getBytes(ISO_8859_1));
        for (ObjectModule object : objects) {
            out.write(("\n" + String.join("\n", object.cards())).getBytes(ISO_8859_1));
        }
        out.write(label.bytes());
        return out.toByteArray();
    }

    /** Closes the reader. */
    static List<BinderInput> read(RecordReader reader, String source) throws IOException {
        try (reader) {
            List<String> records = new ArrayList<>();
            boolean module = reader.layout().recfm() == RecordFormat.U;
            long bytes = 0;
            for (byte[] record = reader.next(); record != null; record = reader.next()) {
                records.add(
                        module
                                ? new String(record, ISO_8859_1)
                                : reader.layout().codePage().decode(record));
                bytes += record.length;
                if (bytes > 256 << 20) {
                    throw new Refusal(source + " has more than 256 MB");
                }
            }
            return module ? ofModule(String.join("", records), source) : ofCards(records, source);
        }
    }

    private static List<BinderInput> ofModule(String module, String source) {
        if (module.isEmpty()) {
            return List.of();
        }
        ModuleLabel.refusal(module).ifPresent(refusal -> {
            throw new Refusal(source + " " + refusal);
        });
        int start = module.lastIndexOf(OBJECTS);
        int end = module.lastIndexOf(ObjectModule.LAST_CARD);
        if (start < 0 || end < start) {
            if (module.startsWith("\177ELF") || module.startsWith("#!") || module.startsWith("PK")) {
                return List.of(new Foreign());
            }
            throw fromZos(source + " is not a load module of Jobplex");
        }
        List<String> cards = module.substring(start + OBJECTS.length(), end + ObjectModule.LAST_CARD.length())
                .lines()
                .toList();
        List<BinderInput> inputs = ofCards(cards.subList(1, cards.size()), source);
        inputs.add(new FormerEntry(cards.get(0)));
        return inputs;
    }

    private static List<BinderInput> ofCards(List<String> records, String source) {
        List<String> cards = records.stream()
                .map(card -> card.substring(0, Math.min(72, card.length())).stripTrailing())
                .toList();
        List<BinderInput> inputs = new ArrayList<>();
        int at = 0;
        while (at < cards.size()) {
            String card = cards.get(at++);
            if (card.equals(ObjectModule.FIRST_CARD)) {
                int length = cards.subList(at, cards.size()).indexOf(ObjectModule.LAST_CARD);
                if (length < 0) {
                    throw new Refusal("an object module in " + source + " is cut short; compile it again");
                }
                inputs.add(new Code(ObjectModule.of(cards.subList(at, at + length), source)));
                at += length + 1;
            } else if (card.startsWith(ObjectModule.TITLE)) {
                throw new Refusal(
                        source + " holds an object module of format " + card.substring(ObjectModule.TITLE.length())
                                + ", from a newer Jobplex; this one reads format 1");
            } else if (card.startsWith("\002") || card.startsWith("\003")) {
                throw fromZos(source + " holds an object module from z/OS");
            } else if (!card.isEmpty() && !card.startsWith("*")) {
                StringBuilder text = new StringBuilder();
                while (card.length() == 72 && at < cards.size()) {
                    text.append(card.substring(0, 71).replaceFirst(", .*", ","));
                    card = cards.get(at++);
                    card = card.length() == 72 ? card : card.stripLeading();
                }
                String[] fields =
                        (text + card).strip().replaceAll(",\\s+(?=\\S)", ",").split("\\s+", 3);
                inputs.add(new Statement(fields[0].toUpperCase(Locale.ROOT), fields.length > 1 ? fields[1] : ""));
            }
        }
        return inputs;
    }

    private static Refusal fromZos(String what) {
        return new Refusal(what + ". Code for z/OS cannot run here: compile its source with IGYCRCTL");
    }
}
