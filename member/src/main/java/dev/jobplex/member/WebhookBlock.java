package dev.jobplex.member;

import dev.jobplex.busclient.protocol.SubjectPattern;
import dev.jobplex.member.events.EventSubjects;
import dev.jobplex.member.webhook.Webhook;
import dev.jobplex.net.Addresses;
import dev.jobplex.records.ZosName;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The {@code webhooks} of the settings. An address or a header may be a secret, so no refusal shows one. */
final class WebhookBlock {
    private static final int MOST = 32;
    private static final int MOST_SUBJECTS = 64;

    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(10);
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,39}");
    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]+");
    private static final Pattern OWN_HEADER =
            Pattern.compile("(?i)jobplex-.*|content-(type|length)|transfer-encoding|connection|expect|host|upgrade");

    private final Path home;
    private final Map<String, Setting> byName = new LinkedHashMap<>();

    /** Checks what it can without opening a file. */
    WebhookBlock(Setting block, Path home) {
        this.home = home;
        if (block.list() == null) {
            block.fields().forEach(this::add);
        } else {
            for (Setting item : block.items()) {
                add(item.get("name").text().orElseThrow(() -> item.refusal("lacks name")), item);
            }
        }
        if (byName.size() > MOST) {
            throw block.refusal("has " + byName.size() + " entries, and may have " + MOST);
        }
    }

    private void add(String name, Setting hook) {
        if (!NAME.matcher(name).matches()) {
            throw hook.refusal("needs a name of 1 to 40 letters, digits, or inner . _ -");
        }
        hook.allowing(
                "name",
                "url",
                "url-file",
                "subjects",
                "member",
                "secret",
                "secret-file",
                "headers",
                "tls",
                NetworkSettings.PLAIN_TEXT,
                "timeout");
        if (!hook.get("name").text().orElse(name).equals(name)) {
            throw hook.get("name").refusal("differs from the key " + name + "; leave it out");
        }
        if (byName.put(name, hook) != null) {
            throw hook.refusal("names " + name + " twice");
        }
        if (!Secrets.isGiven(hook, "url")) {
            throw hook.refusal("lacks url");
        }
        Secrets.isGiven(hook, "secret");
        hook.get("url").text().ifPresent(text -> url(hook, text));
        headers(hook);
        timeout(hook);
        poster(hook);
    }

    /** Those that this member is to post, with their files read. */
    List<Webhook> postedBy(String site, String member, boolean inCluster) {
        List<Webhook> hooks = new ArrayList<>();
        byName.forEach((name, hook) -> {
            List<SubjectPattern> subjects = subjects(hook.get("subjects"), site);
            String poster = poster(hook).orElse(member);
            boolean shared = inCluster && poster(hook).isEmpty();
            if (shared) {
                requireOwnSite(hook, subjects, site);
            } else if (!inCluster && !poster.equals(member)) {
                throw hook.get("member").refusal("names " + poster + ", but this machine's only member is " + member);
            }
            if (poster.equals(member)) {
                hooks.add(new Webhook(
                        name,
                        url(hook, Secrets.read(hook, "url", home).orElseThrow()),
                        subjects,
                        shared,
                        Secrets.read(hook, "secret", home).orElse(null),
                        headers(hook),
                        NetworkSettings.usableTls(hook.get("tls"), home).orElse(null),
                        timeout(hook)));
            }
        });
        return hooks;
    }

    /** It is no mistake to refuse, since that member may be about to join. */
    List<String> warnings(Supplier<List<String>> knownMembers) {
        List<String> warnings = new ArrayList<>();
        byName.forEach((name, hook) -> poster(hook)
                .filter(member -> !knownMembers.get().contains(member))
                .ifPresent(member -> warnings.add("Webhook " + name + " is posted by " + member
                        + ", which has never joined this cluster; until it does, no event is posted or kept for it")));
        return warnings;
    }

    private static Optional<String> poster(Setting hook) {
        return hook.get("member").upperCase(ZosName.FORM, Settings.A_NAME);
    }

    private static void requireOwnSite(Setting hook, List<SubjectPattern> subjects, String site) {
        SubjectPattern own = SubjectPattern.parse(EventSubjects.below(site) + SubjectPattern.ALL_BELOW);
        for (SubjectPattern subject : subjects) {
            if (!own.covers(subject)) {
                throw hook.get("subjects")
                        .refusal("has " + subject + ", which goes beyond this site, so every member of the cluster"
                                + " would post those events; add the line 'member: NAME' to say which one does");
            }
        }
    }

    private static List<SubjectPattern> subjects(Setting setting, String site) {
        if (setting.list() == null && setting.text().isEmpty()) {
            return List.of(SubjectPattern.parse(EventSubjects.below(site) + SubjectPattern.ALL_BELOW));
        }
        if (setting.items().isEmpty() || setting.items().size() > MOST_SUBJECTS) {
            throw setting.refusal("must have 1 to " + MOST_SUBJECTS + " patterns");
        }
        return setting.items().stream().map(item -> pattern(item, site)).toList();
    }

    private static SubjectPattern pattern(Setting item, String site) {
        String text = item.text().orElseThrow(() -> item.refusal("has an empty entry"));
        if (text.startsWith("jobplex/")) {
            throw item.refusal(
                    "has " + text + ", which would lie below " + EventSubjects.below(site) + "; begin it with a slash");
        }
        try {
            return SubjectPattern.parse(text.startsWith("/") ? text : EventSubjects.below(site) + text);
        } catch (IllegalArgumentException e) {
            throw item.refusal("cannot be used: " + e.getMessage());
        }
    }

    private static URI url(Setting hook, String text) {
        Setting setting = hook.get(hook.get("url").text().isPresent() ? "url" : "url-file");
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            throw setting.refusal("is no URL: " + e.getReason() + " at character " + (e.getIndex() + 1));
        }
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        if (!scheme.matches("https?")
                || url.getHost() == null
                || url.getPort() == 0
                || url.getPort() > Endpoint.LAST_PORT) {
            throw setting.refusal("must have the form https://HOST[:PORT]/PATH, or the same with http");
        }
        if (url.getRawUserInfo() != null) {
            throw setting.refusal("must not hold a user or password; give an Authorization line under headers");
        }
        boolean hasTls = NetworkSettings.hasTls(hook.get("tls"));
        boolean plainByChoice = hook.get(NetworkSettings.PLAIN_TEXT).isTrue();
        if (scheme.equals("http") && hasTls) {
            throw hook.get("tls").refusal("has no effect on an http URL; use https");
        }
        if (scheme.equals("http") && !plainByChoice && !Addresses.isAlwaysLoopback(url.getHost())) {
            throw setting.refusal("is plain http to " + url.getHost() + ", so the network could read every event; use"
                    + " https, or on a network that you trust add the line 'plain-text: true' beside it");
        }
        return url;
    }

    private static Map<String, String> headers(Setting hook) {
        Map<String, String> headers = new LinkedHashMap<>();
        hook.get("headers").fields().forEach((name, value) -> {
            if (!HEADER_NAME.matcher(name).matches()) {
                throw hook.get("headers").refusal("has a key that is no header's name");
            }
            if (OWN_HEADER.matcher(name).matches()) {
                throw value.refusal("is a header that Jobplex sets itself");
            }
            headers.put(
                    name,
                    value.text()
                            .filter(HEADER_VALUE.asMatchPredicate())
                            .orElseThrow(() -> value.refusal("must be one line of ASCII text")));
        });
        return headers;
    }

    private static Duration timeout(Setting hook) {
        return hook.get("timeout").timeout(LONGEST_TIMEOUT).orElse(USUAL_TIMEOUT);
    }
}
