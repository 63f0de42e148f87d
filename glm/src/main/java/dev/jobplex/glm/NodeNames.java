package dev.jobplex.glm;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;

/**
 * Names a request's node so that a retry finds it. Names are short and of one length, because a listing of all of them
 * must fit in one ZooKeeper reply. The first letter tells a member, before it has read the node, whether the request can
 * stand ahead of earlier ones.
 */
final class NodeNames {
    private static final char IN_ORDER = 'q';
    private static final char OVERTAKING = 'o';
    private static final int HASH_BYTES = 18;

    private NodeNames() {}

    static String of(Request request) {
        Owner owner = request.key().owner();
        String identity = String.join(
                "\n",
                owner.jobId(),
                owner.jobName(),
                Integer.toString(owner.run()),
                request.key().label(),
                request.holder().member(),
                request.holder().incarnation(),
                Long.toString(request.session()));
        byte[] hash = sha256().digest(identity.getBytes(StandardCharsets.UTF_8));
        return (request.overtakes() ? OVERTAKING : IN_ORDER)
                + Base64.getUrlEncoder().encodeToString(Arrays.copyOf(hash, HASH_BYTES));
    }

    static boolean overtakes(String node) {
        return node.charAt(0) == OVERTAKING;
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
