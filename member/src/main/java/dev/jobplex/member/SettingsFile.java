package dev.jobplex.member;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.jobplex.member.api.ApiException;
import dev.jobplex.records.CodePage;
import dev.jobplex.records.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads jobplex.yaml into values that know their line. Scalars stay text, so that class N is not false. */
final class SettingsFile {
    private static final int LARGEST = 1 << 20;
    private static final int DEEPEST = 16;
    private static final Pattern SECRET = Pattern.compile("password|secret|database");

    private SettingsFile() {}

    static Setting read(Path file) throws IOException {
        Setting none = Setting.absent(file, "");
        if (!Files.exists(file)) {
            return none;
        }
        if (Files.size(file) > LARGEST) {
            throw ApiException.badInput(file + " is larger than 1 MB");
        }
        String text = text(Files.readAllBytes(file));
        try (YAMLParser parser = new YAMLFactory().createParser(text)) {
            Setting root = parser.nextToken() == null ? none : value(parser, file, "", 0);
            if (parser.nextToken() != null) {
                throw ApiException.badInput(file + ":" + line(parser) + ": the settings must be one YAML document");
            }
            return root;
        } catch (JsonProcessingException e) {
            String where = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw ApiException.badInput(file + where + ": not valid YAML: "
                    + withoutSecrets(e.getOriginalMessage().strip(), text));
        }
    }

    /** The parser quotes parts of lines, indented, and in a file that holds a secret a part may be that. */
    private static String withoutSecrets(String complaint, String text) {
        return SECRET.matcher(text).find() ? complaint.lines().findFirst().orElse("") : complaint;
    }

    static String text(byte[] bytes) {
        return SavedText.decode(bytes, CodePage.LATIN_1);
    }

    private static Setting value(YAMLParser parser, Path file, String key, int depth) throws IOException {
        int line = line(parser);
        if (depth > DEEPEST || parser.isCurrentAlias()) {
            throw ApiException.badInput(file + ":" + line + ": aliases and deep nesting are not supported");
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Setting> fields = new LinkedHashMap<>();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                int keyLine = line(parser);
                parser.nextToken();
                Setting field = value(parser, file, key.isEmpty() ? name : key + "." + name, depth + 1);
                if (fields.put(name, field.onLine(keyLine)) != null) {
                    throw field.onLine(keyLine).refusal("is given twice");
                }
            }
            return new Setting(file, line, key, null, null, fields);
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Setting> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(parser, file, key, depth + 1));
            }
            return new Setting(file, line, key, null, items, null);
        }
        boolean blank = parser.currentToken() == JsonToken.VALUE_NULL;
        return new Setting(file, line, key, blank ? null : parser.getText(), null, null);
    }

    private static int line(JsonParser parser) {
        return parser.currentTokenLocation().getLineNr();
    }
}
