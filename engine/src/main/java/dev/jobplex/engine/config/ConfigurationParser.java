package dev.jobplex.engine.config;

import dev.jobplex.engine.FlowException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads DataStage's configuration file. */
final class ConfigurationParser {
    private enum Kind {
        WORD,
        STRING,
        BRACE,
        END
    }

    private record Token(Kind kind, String text, int offset) {
        boolean is(String word) {
            return kind != Kind.STRING && text.equalsIgnoreCase(word);
        }
    }

    private final String text;
    private final String source;
    private int at;
    private Token token;

    ConfigurationParser(String text, String source) {
        this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
        this.source = source;
        this.token = scan();
    }

    Configuration configuration() {
        Token start = expect("{");
        Map<String, Node> nodes = new LinkedHashMap<>();
        while (!token.is("}")) {
            Token keyword = take();
            if (!keyword.is("node")) {
                throw unexpected(keyword, "node or }");
            }
            Node node = node();
            if (nodes.put(node.name(), node) != null) {
                throw fault(keyword.offset(), "there are two nodes named " + node.name());
            }
            if (nodes.size() > Configuration.MOST_NODES) {
                throw fault(keyword.offset(), "a configuration has at most " + Configuration.MOST_NODES + " nodes");
            }
        }
        take();
        if (token.kind() != Kind.END) {
            throw unexpected(token, "the end of the file");
        }
        var configuration = new Configuration(List.copyOf(nodes.values()));
        if (configuration.defaultPool().isEmpty()) {
            throw fault(start.offset(), "no node is in the default pool \"\"");
        }
        return configuration;
    }

    private Node node() {
        Token name = string("the node's name");
        expect("{");
        String fastname = null;
        List<String> pools = null;
        List<Node.Disk> disks = new ArrayList<>();
        List<Node.Disk> scratchDisks = new ArrayList<>();
        while (!token.is("}")) {
            Token keyword = take();
            if (keyword.is("fastname") && fastname == null) {
                fastname = string("a host name").text();
            } else if (isPools(keyword) && pools == null) {
                pools = names();
            } else if (keyword.is("resource")) {
                Token kind = take();
                if (!kind.is("disk") && !kind.is("scratchdisk")) {
                    throw fault(
                            kind.offset(), "resource " + kind.text() + " is not supported: use disk or scratchdisk");
                }
                (kind.is("disk") ? disks : scratchDisks).add(disk());
            } else if (keyword.is("fastname") || isPools(keyword)) {
                throw fault(keyword.offset(), "node " + name.text() + " has " + keyword.text() + " twice");
            } else {
                throw unexpected(keyword, "fastname, pools, resource or }");
            }
        }
        take();
        return new Node(
                name.text(),
                fastname == null ? name.text() : fastname,
                pools == null ? List.of("") : pools,
                List.copyOf(disks),
                List.copyOf(scratchDisks));
    }

    private Node.Disk disk() {
        Token folder = string("a folder");
        if (!folder.text().startsWith("/") || folder.text().indexOf(0) >= 0) {
            throw fault(folder.offset(), "a disk needs an absolute path, not \"" + folder.text() + "\"");
        }
        List<String> pools = List.of("");
        if (token.is("{")) {
            take();
            if (isPools(token)) {
                take();
                pools = names();
            }
            expect("}");
        }
        return new Node.Disk(folder.text(), pools);
    }

    private static boolean isPools(Token keyword) {
        return keyword.is("pools") || keyword.is("pool");
    }

    private List<String> names() {
        List<String> names = new ArrayList<>();
        do {
            if (token.kind() != Kind.STRING) {
                throw unexpected(token, "a pool's name in double quotes");
            }
            names.add(take().text());
        } while (token.kind() == Kind.STRING);
        return List.copyOf(names);
    }

    private Token string(String what) {
        if (token.kind() != Kind.STRING || token.text().isBlank()) {
            throw unexpected(token, what + " in double quotes");
        }
        return take();
    }

    private Token expect(String brace) {
        if (!token.is(brace)) {
            throw unexpected(token, brace);
        }
        return take();
    }

    private Token take() {
        Token taken = token;
        token = scan();
        return taken;
    }

    private Token scan() {
        skipBlanksAndComments();
        int start = at;
        if (at == text.length()) {
            return new Token(Kind.END, "", start);
        }
        char first = text.charAt(at++);
        if (first == '{' || first == '}') {
            return new Token(Kind.BRACE, String.valueOf(first), start);
        }
        if (first == '"') {
            while (at < text.length() && "\"\r\n".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            if (!text.startsWith("\"", at)) {
                throw fault(start, "the quote is not closed on its line");
            }
            return new Token(Kind.STRING, text.substring(start + 1, at++), start);
        }
        while (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
            at++;
        }
        return new Token(Kind.WORD, text.substring(start, at), start);
    }

    private void skipBlanksAndComments() {
        while (at < text.length()) {
            char next = text.charAt(at);
            if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
                at++;
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) {
                    throw fault(at, "the comment is not closed");
                }
                at = end + 2;
            } else {
                return;
            }
        }
    }

    private FlowException unexpected(Token found, String wanted) {
        String shown = found.text().substring(0, Math.min(found.text().length(), 40));
        return fault(
                found.offset(),
                "expected " + wanted + ", not "
                        + (found.kind() == Kind.END
                                ? "the end of the file"
                                : "'" + shown.replaceAll("\\p{Cc}", "?") + "'"));
    }

    private FlowException fault(int offset, String cause) {
        List<String> before = (text.substring(0, offset) + "$").lines().toList();
        int column = before.get(before.size() - 1).length();
        return new FlowException(source + ":" + before.size() + ":" + column + ": " + cause);
    }
}
