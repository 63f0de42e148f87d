package dev.jobplex.cli;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.jobplex.member.api.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON just as {@link Json#MAPPER} does. Starting that takes twice an empty JVM's start, so the API's records and
 * what they commonly hold are bound here, and only the rest is handed on to it.
 */
final class RecordJson {
    private static final JsonFactory FACTORY = new JsonFactory();
    private static final Map<Class<?>, Shape> SHAPES = new ConcurrentHashMap<>();
    private static final Map<Class<?>, Boolean> BOUND_HERE = new ConcurrentHashMap<>();

    /** @param absent its value when the JSON has none */
    private record Part(int index, Type type, @Nullable Object absent) {}

    private record Shape(Constructor<?> constructor, Map<String, Part> parts) {}

    private RecordJson() {}

    /** @throws IOException if the text is not JSON of that type */
    static <T> T read(byte[] json, Class<T> type) throws IOException {
        try (JsonParser in = FACTORY.createParser(json)) {
            Object value = in.nextToken() == null ? null : read(in, type);
            require(value != null, in);
            return type.cast(Objects.requireNonNull(value));
        } catch (ReflectiveOperationException | IllegalArgumentException | DateTimeException e) {
            throw new IOException("not a " + type.getSimpleName(), e);
        }
    }

    static byte[] arrayOf(List<String> texts) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
            out.writeArray(texts.toArray(new String[0]), 0, texts.size());
        }
        return bytes.toByteArray();
    }

    private static @Nullable Object read(JsonParser in, Type type) throws IOException, ReflectiveOperationException {
        JsonToken token = in.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        }
        if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
            return readList(in, list.getActualTypeArguments()[0]);
        }
        if (type instanceof Class<?> named) {
            if (named.isArray() && named.getComponentType().isRecord()) {
                Class<?> element = named.getComponentType();
                return readList(in, element).toArray((Object[]) Array.newInstance(element, 0));
            }
            if (named.isRecord() && isBoundHere(named)) {
                return readRecord(in, shapeOf(named));
            }
            Object scalar = token.isScalarValue() ? readScalar(in, named) : null;
            if (scalar != null) {
                return scalar;
            }
        }
        return Json.MAPPER.readValue(in, Json.MAPPER.constructType(type));
    }

    /** Null if the type is not one that is bound here. */
    private static @Nullable Object readScalar(JsonParser in, Class<?> type) throws IOException {
        if (type == String.class) {
            return in.getText();
        } else if (type == int.class || type == Integer.class) {
            return in.getIntValue();
        } else if (type == long.class || type == Long.class) {
            return in.getLongValue();
        } else if (type == boolean.class || type == Boolean.class) {
            return in.getBooleanValue();
        } else if (type == Instant.class) {
            return Instant.parse(in.getText());
        } else if (type == URI.class) {
            return URI.create(in.getText());
        } else if (type.isEnum() && isBoundHere(type)) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(in.getText())) {
                    return constant;
                }
            }
        }
        return null;
    }

    private static List<@Nullable Object> readList(JsonParser in, Type element)
            throws IOException, ReflectiveOperationException {
        require(in.isExpectedStartArrayToken(), in);
        List<@Nullable Object> list = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            list.add(read(in, element));
        }
        return list;
    }

    private static Object readRecord(JsonParser in, Shape shape) throws IOException, ReflectiveOperationException {
        require(in.isExpectedStartObjectToken(), in);
        @Nullable Object[] values = new Object[shape.parts().size()];
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            Part part = shape.parts().get(name);
            if (part == null) {
                in.skipChildren();
            } else {
                values[part.index()] = read(in, part.type());
            }
        }
        for (Part part : shape.parts().values()) {
            if (values[part.index()] == null) {
                values[part.index()] = part.absent();
            }
        }
        return shape.constructor().newInstance(values);
    }

    private static void require(boolean expected, JsonParser in) throws JsonParseException {
        if (!expected) {
            throw new JsonParseException(in, "unexpected " + in.currentToken());
        }
    }

    /** A test holds the API's records to the annotations that are known here. */
    private static boolean isBoundHere(Class<?> recordOrEnum) {
        return BOUND_HERE.computeIfAbsent(
                recordOrEnum,
                type -> type.isRecord()
                        ? type.getPackageName().equals(Json.class.getPackageName())
                        : Arrays.stream(type.getDeclaredMethods())
                                .noneMatch(method -> method.isAnnotationPresent(JsonValue.class)));
    }

    private static Shape shapeOf(Class<?> type) throws ReflectiveOperationException {
        Shape shape = SHAPES.get(type);
        if (shape == null) {
            Map<String, Part> parts = new LinkedHashMap<>();
            List<Class<?>> types = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                JsonProperty renamed =
                        type.getDeclaredField(component.getName()).getAnnotation(JsonProperty.class);
                parts.put(
                        renamed == null ? component.getName() : renamed.value(),
                        new Part(
                                parts.size(),
                                component.getGenericType(),
                                Array.get(Array.newInstance(component.getType(), 1), 0)));
                types.add(component.getType());
            }
            shape = new Shape(type.getConstructor(types.toArray(new Class<?>[0])), parts);
            SHAPES.put(type, shape);
        }
        return shape;
    }
}
