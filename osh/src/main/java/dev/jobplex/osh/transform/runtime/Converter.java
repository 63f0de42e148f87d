package dev.jobplex.osh.transform.runtime;

import dev.jobplex.engine.FlowException;
import dev.jobplex.osh.Place;
import dev.jobplex.osh.Word;
import dev.jobplex.osh.row.Type;
import dev.jobplex.osh.text.BadValue;
import dev.jobplex.osh.text.Micros;
import dev.jobplex.osh.text.NumberText;
import dev.jobplex.osh.text.TextBuffer;
import dev.jobplex.osh.text.TimeFormat;
import org.jspecify.annotations.Nullable;

/** Turns times, floats and integers into text and back, for one place in the code. It remembers its last format. */
public final class Converter {
    private final Type type;
    private final Text spelling = new Text();
    private final TextBuffer buffer = new TextBuffer();
    private @Nullable TimeFormat format;

    public Converter(Type type) {
        this.type = type;
    }

    /** An empty format is the default one, in which a fraction of a second is optional. */
    public long readTime(Text text, Text wanted) {
        try {
            return formatOf(wanted, true).read(text.data, text.start, text.end);
        } catch (BadValue bad) {
            throw fault(text, bad);
        }
    }

    public boolean isTime(Text text, Text wanted) {
        TimeFormat reader = formatOf(wanted, true);
        try {
            reader.read(text.data, text.start, text.end);
            return true;
        } catch (BadValue bad) {
            return false;
        }
    }

    public Text writeTime(Text into, long value, Text wanted) {
        try {
            formatOf(wanted, false).write(value, buffer.clear());
        } catch (BadValue bad) {
            throw new Fault("the " + type + " " + bad.getMessage());
        }
        return into.view(buffer.data(), 0, buffer.length());
    }

    public long readInteger(Text text) {
        try {
            return NumberText.readInteger(text.data, text.start, text.end, type.kind());
        } catch (BadValue bad) {
            throw fault(text, bad);
        }
    }

    public double readFloat(Text text) {
        try {
            return NumberText.readFloat(text.data, text.start, text.end, type.kind());
        } catch (BadValue bad) {
            throw fault(text, bad);
        }
    }

    public Text writeFloat(Text into, double value) {
        NumberText.writeFloat(value, type.kind(), buffer.clear());
        return into.view(buffer.data(), 0, buffer.length());
    }

    /** Refuses a format that cannot serve. */
    public TimeFormat formatOf(Text wanted, boolean reading) {
        if (format == null || Strings.compare(wanted, spelling) != 0) {
            format = wanted.size() > 0
                    ? parse(wanted, reading)
                    : TimeFormat.standard(reading ? new Type(type.kind(), 0, Micros.DIGITS, false) : type);
            spelling.set(wanted);
        }
        return format;
    }

    private TimeFormat parse(Text wanted, boolean reading) {
        TimeFormat parsed;
        try {
            parsed = TimeFormat.of(type.kind(), new Word(wanted.toString(), new Place("format", 1, 1), true));
        } catch (FlowException wrong) {
            throw new Fault(String.valueOf(wrong.getMessage()).replaceFirst("^format:\\d+:\\d+: ", ""));
        }
        if (reading && !parsed.isReadable()) {
            throw new Fault("the format " + wanted.quoted() + " does not give a whole date");
        }
        return parsed;
    }

    private static Fault fault(Text text, BadValue bad) {
        return new Fault(text.quoted() + " " + bad.getMessage());
    }
}
