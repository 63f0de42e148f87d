package dev.jobplex.glm;

import java.security.MessageDigest;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.server.auth.ServerAuthenticationProvider;

/**
 * Replaces ZooKeeper's digest scheme, which takes any password as a new identity, by one that takes only the cluster's.
 * Public because ZooKeeper loads it by name.
 */
public final class SecretCheck extends ServerAuthenticationProvider {
    private static final AtomicReference<String> SECRET = new AtomicReference<>("");

    static void demand(String secret) {
        SECRET.set(secret);
    }

    private static String secret() {
        return String.valueOf(SECRET.get());
    }

    @Override
    public String getScheme() {
        return Credential.SCHEME;
    }

    @Override
    public KeeperException.Code handleAuthentication(ServerObjs server, byte[] login) {
        if (!MessageDigest.isEqual(login, Credential.login(secret()))) {
            return KeeperException.Code.AUTHFAILED;
        }
        server.getCnxn().addAuthInfo(Credential.acl(secret()).get(0).getId());
        return KeeperException.Code.OK;
    }

    @Override
    public boolean matches(ServerObjs server, MatchValues values) {
        return values.getId().equals(values.getAclExpr());
    }

    @Override
    public boolean isAuthenticated() {
        return true;
    }

    @Override
    public boolean isValid(String id) {
        return id.contains(":");
    }
}
