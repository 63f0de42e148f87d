package dev.jobplex.clustertests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<List<String>> ROWS = List.of(
            List.of("cli", "junit"),
            List.of("member"),
            List.of("initiator"),
            List.of("programs", "flink"),
            List.of("osh", "access"),
            List.of("spool", "catalog", "engine", "glm", "plan", "schedule"),
            List.of("jcl", "rnl", "records", "store", "step", "bus"),
            List.of("net", "busclient"));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.jobplex");

    @Test
    void aModuleUsesOnlyRowsBelowItsOwn() {
        for (int row = 0; row < ROWS.size(); row++) {
            for (String module : ROWS.get(row)) {
                Stream<String> forbidden = modules(ROWS.subList(0, row + 1)).filter(other -> !other.equals(module));
                noClasses()
                        .that()
                        .resideInAPackage(packageOf(module))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(packagesOf(forbidden))
                        .check(PRODUCT);
            }
        }
    }

    @Test
    void everyClassBelongsToAModuleOfSomeRow() {
        classes().should().resideInAnyPackage(packagesOf(modules(ROWS))).check(PRODUCT);
    }

    @Test
    void theRulesSeeEveryModule() {
        assertThat(PRODUCT.stream()
                        .map(type -> type.getPackageName().split("\\.")[2])
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(modules(ROWS).toList());
    }

    private static Stream<String> modules(List<List<String>> rows) {
        return rows.stream().flatMap(List::stream);
    }

    private static String packageOf(String module) {
        return "dev.jobplex." + module + "..";
    }

    private static String[] packagesOf(Stream<String> modules) {
        return modules.map(ArchitectureTest::packageOf).toArray(String[]::new);
    }
}
