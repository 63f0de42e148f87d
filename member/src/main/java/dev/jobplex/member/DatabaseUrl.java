package dev.jobplex.member;

import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's address, written for JDBC or as psql takes it. It may hold a password, so no refusal shows it. */
record DatabaseUrl(
        String jdbc, @Nullable String user, @Nullable String password) {
    private static final Pattern URL = Pattern.compile("(?<jdbc>jdbc:)?postgres(?:ql)?://"
            + "(?:(?<user>[^:@/?]+)(?::(?<password>[^@/?]*))?@)?"
            + "(?<servers>[^/?@]+)/(?<database>[^/?\\s]+)(?:\\?(?<query>\\S+))?");

    /** What psql and the JDBC driver call by one name. The driver would silently pass over psql's others. */
    private static final List<String> SHARED_PARAMETERS =
            List.of("user", "password", "options", "sslmode", "sslcert", "sslkey", "sslpassword", "sslrootcert");

    private static final String EXPECTED = "must be a URL such as jdbc:postgresql://HOST:5432/DATABASE";

    static DatabaseUrl of(Setting setting) {
        Matcher url = URL.matcher(setting.text().orElse(""));
        if (!url.matches() || !Endpoint.isList(url.group("servers"))) {
            throw setting.refusal(EXPECTED);
        }
        String query = url.group("query");
        if (query != null && url.group("jdbc") == null) {
            for (String parameter : query.split("&", -1)) {
                if (!SHARED_PARAMETERS.contains(parameter.replaceFirst("=.*", ""))) {
                    throw setting.refusal("may have only the parameters " + String.join(", ", SHARED_PARAMETERS)
                            + "; a jdbc:postgresql:// URL may have all of the JDBC driver's");
                }
            }
        }
        try {
            return new DatabaseUrl(
                    "jdbc:postgresql://" + url.group("servers") + "/" + url.group("database")
                            + (query == null ? "" : "?" + query),
                    decoded(url.group("user")),
                    decoded(url.group("password")));
        } catch (IllegalArgumentException badEscape) {
            throw setting.refusal(EXPECTED + ", with each % of a password written as %25");
        }
    }

    /** Whether it says anything of TLS that a {@code tls} block does not say too. */
    boolean hasOwnTls() {
        return Arrays.stream(jdbc.split("[?&]", -1))
                .skip(1)
                .anyMatch(
                        parameter -> parameter.matches(
                                "(?!(sslmode=verify-full|ssl=true)$)ssl(|mode|cert|key|password|rootcert|factory|hostnameverifier)(=.*)?"));
    }

    private static @Nullable String decoded(@Nullable String text) {
        return text == null ? null : URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return jdbc.replaceFirst("\\?.*", "");
    }
}
