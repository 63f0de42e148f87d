package dev.jobplex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 20_000, 41_000})
    void jsonPrintedByThePageIsTheWholeArray(int count) throws IOException {
        List<Map<String, Integer>> rows =
                IntStream.range(0, count).mapToObj(n -> Map.of("n", n)).toList();
        var out = new ByteArrayOutputStream();
        var terminal = new Terminal(InputStream.nullInputStream(), out, OutputStream.nullOutputStream(), false);
        terminal.printJson(rows);
        terminal.flush();
        byte[] whole = out.toByteArray();
        out.reset();
        var json = new JsonOption();
        json.wanted = true;
        var listing = new Listing<Map<String, Integer>>(terminal, json, Object::toString);

        for (int from = 0; from <= count; from += 1000) {
            listing.add(rows.subList(from, Math.min(count, from + 1000)));
        }
        listing.end();
        terminal.flush();

        assertThat(out.toByteArray()).isEqualTo(whole);
    }
}
