package dev.jobplex.jcl.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobplex.jcl.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetUsesTest {
    @Test
    void theManualsExampleListsDataSetsAndFaults(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("pay.jcl"), """
                //PAY     JOB
                //        JCLLIB ORDER=MY.PROCLIB
                //SAVE    EXEC COPY,FROM=&ENV..MASTER
                //COPY.OUT DD DSN=&SYSUID..SAVED,DISP=OLD
                //BAD     JOB
                //S       EXEC ABSENT
                """);
        var copy = new Libraries.Member("copy", List.of("//COPY EXEC PGM=IEBGENER", "//IN DD DSN=&FROM,DISP=SHR"));
        List<String> lines = new ArrayList<>();

        DatasetUses.list(file, Map.of("COPY", copy), lines::add);

        assertThat(lines).hasSize(3).startsWith("SAVE.COPY IN TEST.MASTER", "SAVE.COPY OUT ANN.SAVED");
        assertThat(lines.get(2)).startsWith("pay.jcl:6:16: error: procedure ABSENT was not found");
        String source = Files.readString(Path.of("src/test/java/dev/jobplex/jcl/example/DatasetUses.java"));
        assertThat(Path.of("../docs/libraries.md"))
                .content()
                .contains(source.substring(source.indexOf("public final")));
    }
}
