package dev.jobplex.osh.script;

import static dev.jobplex.osh.script.Scripts.export;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobplex.engine.FlowException;
import dev.jobplex.engine.config.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptRunTest {
    private static final List<String> ITEMS = List.of("3,c", "1,a", "2,b");

    private Scripts scripts;
    private String source;

    @BeforeEach
    void prepare(@TempDir Path root) throws IOException {
        scripts = new Scripts(root);
        source = scripts.items("in", ITEMS);
    }

    @Test
    void theGeneratedFormJoinsLinksInAnyOrderThroughItsAdapters() throws IOException {
        Files.writeString(scripts.folder.resolve("prices"), "1,10\n3,30\n");
        scripts.around.parameters.put("Dir", scripts.folder + "/");
        int code = scripts.run("""
                #### STAGE: Out
                export
                -schema record
                  {final_delim=end, delim='|'}
                (
                  id:int64;
                  cost:int32;
                )
                -file '[&"Dir"]out'
                [ident('Out'); jobmon_ident('Out')]
                0< [] 'Sort:sorted.v'
                ;
                tsort -key id [ident('Sort')] 0< [] 'Join:both.v' 0> [] 'Sort:sorted.v';
                innerjoin -key 'id'
                0< [] 'items.v'
                1< [view (
                  id=item;
                )] 'prices.v'
                0> [-pp; modify (
                  cost:not_nullable int32=price;
                keep
                  id,cost;)] 'Join:both.v'
                ;
                import -file prices -schema record {delim=','} (item:int32; price:int16) 0> [] 'prices.v';
                """ + source + "> items.v");
        assertThat(code).as(scripts.log()).isZero();
        assertThat(scripts.lines("out")).containsExactly("1|10", "3|30");
    }

    @Test
    void everyConsumerOfALinkGetsAllOfIt() throws IOException {
        assertThat(scripts.run(source + "> a.v;" + export("x") + "< a.v;" + export("y") + "< a.v"))
                .isZero();
        assertThat(scripts.lines("x")).isEqualTo(ITEMS).isEqualTo(scripts.lines("y"));
    }

    @Test
    void aLinkThatNothingReadsIsAWarning() throws IOException {
        assertThat(scripts.run(source + "| copy > lost.v")).isEqualTo(4);
        assertThat(scripts.log()).contains("no operator reads lost.v");
    }

    @Test
    void generalOptionsChooseTheNodes() throws IOException {
        scripts.on(Configuration.parse("""
                { node "a" { fastname "localhost" pools "" }
                  node "b" { fastname "localhost" pools "" "sort" }
                  node "c" { fastname "localhost" pools "sort" } }
                """, "nodes"));
        scripts.run(source
                + "| copy [seq] | copy [ident(Mapped); nodemap(c, a, c)] | tsort -key id [nodepool sort] | copy");
        assertThat(scripts.log())
                .containsPattern("\\[1p] \\{\\(sequential[^}]*copy\\)")
                .containsPattern("Mapped\\)\\s+.*on nodes \\(\\s*c\\S+ a\\S+ c\\S+")
                .containsPattern("tsort\\)\\s+.*on nodes \\(\\s*b\\S+ c\\S+");
        assertThatThrownBy(() -> scripts.run(source + "| copy [nodemap(d)]")).hasMessageContaining("has no node d");
        assertThatThrownBy(() -> scripts.run(source + "| sequence [par] > a.ds"))
                .hasMessageContaining("needs all its records on one node");
    }

    @Test
    void preservedPartitioningIsNotChangedForTheNextOperator() throws IOException {
        String sort = "a.v; tsort -key id < a.v |" + export("out");
        scripts.run(source + "| copy > [pp] " + sort);
        assertThat(scripts.log()).doesNotContain("HashPartitioner");
        scripts.run(source + "| roundrobin > [modify (keep id;)] " + sort);
        assertThat(scripts.log()).doesNotContain("HashPartitioner");
        scripts.run(source + "| roundrobin > [-pp] " + sort);
        assertThat(scripts.log()).contains("HashPartitioner");
    }

    @Test
    void aFailedFlowChangesNoFileAndLeavesNone() throws IOException {
        scripts.run(source + "| copy > kept.ds |" + export("kept"));
        String bad = scripts.items("bad", List.of("7,x", "y,z"));
        List<String> before = scripts.files();
        assertThatThrownBy(() -> scripts.run(bad + "-rejects fail | copy >| kept.ds > new.ds > a.v |" + export("kept")
                        + ";" + export("new") + "< a.v"))
                .isInstanceOf(FlowException.class);
        assertThat(scripts.files()).containsExactlyInAnyOrderElementsOf(before);
        assertThat(scripts.lines("kept")).containsExactlyInAnyOrderElementsOf(ITEMS);
    }

    @Test
    void anOutputThatCannotBeMeantIsRefusedBeforeTheRun() {
        assertThatThrownBy(() -> scripts.run(source + "| copy > a.v |" + export("x") + ";" + export("./x") + "< a.v"))
                .hasMessageEndingWith("twice");
        assertThatThrownBy(() -> scripts.run(source + "|" + export("absent/x")))
                .hasMessageContaining("there is no folder");
        assertThatThrownBy(() -> scripts.run(source + "|" + export("/dev/stdout")))
                .hasMessageContaining("peek writes records to the log");
    }

    @Test
    void overwritingKeepsAFilesLinkAndPermissions() throws IOException {
        Path real = Files.writeString(scripts.folder.resolve("real"), "old");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(scripts.folder.resolve("link"), real);
        scripts.run(source + "|" + export("link"));
        assertThat(scripts.lines("real")).isEqualTo(ITEMS);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aFileSetKeepsNamesThatAreNoPlainWords() throws IOException {
        Files.writeString(scripts.folder.resolve("all"), "record {delim=','} () // all (of them)");
        scripts.run("generator -records 1 -schema record (v[2]:int8; s:subrec (x:int8); '1 \\'a\\'':int8)"
                + "| copy > a.fs | export -fileset b.fs -schemafile all");
        for (String set : List.of("a.fs", "b.fs")) {
            scripts.run("peek -name < " + set);
            assertThat(scripts.log()).contains("v[0]:0 v[1]:0 s.x:0 1 'a':0");
        }
    }

    @Test
    void aFileSetKeepsSchemaAndValues() throws IOException {
        Files.writeString(scripts.folder.resolve("odd"), "1|a,\"b\"|1.50\n2||-\n3|-|0.25\n4| ü |1.00\n");
        String schema = " -schema record {delim='|', quote=none, null_field='-'} ";
        scripts.run("import -file odd" + schema + "(id:int8; s:nullable string; d:nullable decimal[4,2]) > a.fs");
        scripts.run("tsort -key id < a.fs | export -file out" + schema + "()");
        scripts.run("import -file odd" + schema + "(id:int8; s:nullable string; d:nullable decimal[4,2])"
                + "| export -file direct" + schema + "()");
        assertThat(scripts.lines("out")).hasSize(4).isEqualTo(scripts.lines("direct"));
    }
}
