package dev.jobplex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jobplex.member.api.EventPage;
import dev.jobplex.member.api.GroupInfo;
import dev.jobplex.member.api.JobInfo;
import dev.jobplex.member.api.Json;
import dev.jobplex.member.api.PlanInfo;
import dev.jobplex.member.api.Summary;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordJsonTest {
    private static final Map<Class<?>, Object> SCALARS = Map.of(
            String.class,
            "é \"\\\n\uD83D\uDE00",
            int.class,
            -7,
            Integer.class,
            8,
            long.class,
            Long.MAX_VALUE,
            Long.class,
            9L,
            boolean.class,
            true,
            Boolean.class,
            false,
            Instant.class,
            Instant.ofEpochMilli(1_234_567_890_123L),
            URI.class,
            URI.create("http://127.0.0.1:1"),
            JsonNode.class,
            Json.MAPPER.createObjectNode().put("a", 1));

    @Test
    void everyRecordOfTheApiIsBoundAsTheMapperBindsIt() throws Exception {
        List<Class<?>> compared = new ArrayList<>();
        for (Class<?> type : apiRecords()) {
            for (boolean sparse : List.of(false, true)) {
                Object value;
                try {
                    value = sample(type, sparse);
                } catch (ReflectiveOperationException notJson) {
                    continue;
                }
                byte[] json = Json.MAPPER.writeValueAsBytes(value);
                assertThat((Object) RecordJson.read(json, type)).isEqualTo(value);
                compared.add(type);
            }
        }
        assertThat(compared).contains(JobInfo.class, GroupInfo.class, EventPage.class, Summary.class, PlanInfo.class);
    }

    @Test
    void noRecordOfTheApiHasAnAnnotationThatOnlyTheMapperWouldHeed() throws Exception {
        Set<String> used = new HashSet<>();
        for (Class<?> type : apiRecords()) {
            Stream.<AnnotatedElement[]>of(
                            new Class<?>[] {type},
                            type.getDeclaredFields(),
                            type.getDeclaredMethods(),
                            type.getDeclaredConstructors())
                    .flatMap(Arrays::stream)
                    .flatMap(element -> Arrays.stream(element.getAnnotations()))
                    .map(Annotation::annotationType)
                    .filter(annotation -> annotation.getName().startsWith("com.fasterxml"))
                    .forEach(annotation -> used.add(annotation.getSimpleName()));
        }
        assertThat(used).containsExactlyInAnyOrder("JsonProperty", "JsonInclude", "JsonPropertyOrder");
    }

    @Test
    void unknownFieldsAreSkippedAndMissingOnesAreEmpty() throws IOException {
        byte[] json = "[{\"new\": {\"a\": [1]}, \"steps\": [], \"diagnostics\": [], \"held\": null}]".getBytes(UTF_8);
        assertThat(RecordJson.read(json, JobInfo[].class)).isEqualTo(Json.MAPPER.readValue(json, JobInfo[].class));
    }

    @Test
    void whatIsNotOfTheTypeIsRefused() {
        for (String json : List.of(
                "",
                "null",
                "[]",
                "<html>",
                "{}",
                "{\"steps\": [",
                "{\"jobid\": {}}",
                "{\"status\": \"NEW\"}",
                "{\"exec-ended\": \"x\"}")) {
            assertThatThrownBy(() -> RecordJson.read(json.getBytes(UTF_8), JobInfo.class), json)
                    .isInstanceOf(IOException.class);
        }
    }

    private static List<Class<?>> apiRecords() throws IOException, ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        try (Stream<Path> sources = Files.list(Path.of("../member/src/main/java/dev/jobplex/member/api"))) {
            for (Path source : sources.toList()) {
                String name = source.getFileName().toString().replace(".java", "");
                if (!name.equals("package-info")) {
                    types.addAll(List.of(Class.forName(Json.class.getPackageName() + "." + name)
                            .getNestMembers()));
                }
            }
        }
        return types.stream().filter(Class::isRecord).toList();
    }

    /** @param sparse whether what may be null is */
    private static Object sample(Type type, boolean sparse) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType generic) {
            Object first = sample(generic.getActualTypeArguments()[0], sparse);
            if (generic.getRawType() == Map.class) {
                return Map.of(first, sample(generic.getActualTypeArguments()[1], sparse));
            }
            return generic.getRawType() == Set.class ? Set.of(first) : List.of(first, first);
        }
        if (!(type instanceof Class<?> named) || !(named.isRecord() || named.isEnum() || SCALARS.containsKey(named))) {
            throw new InstantiationException(type.getTypeName());
        }
        if (!named.isRecord()) {
            return named.isEnum() ? named.getEnumConstants()[0] : SCALARS.get(named);
        }
        RecordComponent[] parts = named.getRecordComponents();
        Object[] values = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
            boolean absent = sparse && parts[i].getAnnotatedType().isAnnotationPresent(Nullable.class);
            values[i] = absent ? null : sample(parts[i].getGenericType(), sparse);
        }
        return named.getConstructor(
                        Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
                .newInstance(values);
    }
}
