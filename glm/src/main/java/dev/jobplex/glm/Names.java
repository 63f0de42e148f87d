package dev.jobplex.glm;

import java.util.regex.Pattern;

/** Bounds the names that go into requests, displays and trace lines. */
final class Names {
    private static final Pattern WORD = Pattern.compile("(?!\\.\\.?$)[A-Za-z0-9@#$._-]{1,64}");

    private Names() {}

    /** For a name that is part of a ZooKeeper path. */
    static void requireWord(String what, String name) {
        if (!WORD.matcher(name).matches()) {
            throw new IllegalArgumentException(what + " must be 1 to 64 letters, digits or @#$._- characters");
        }
    }

    static void require(String what, String name, int maxLength) {
        if (name.isEmpty() || name.length() > maxLength) {
            throw new IllegalArgumentException(
                    what + " must have 1 to " + maxLength + " characters, but has " + name.length());
        }
        for (int i = 0; i < name.length(); i++) {
            if (Character.isISOControl(name.charAt(i))) {
                throw new IllegalArgumentException(what + " has a control character at position " + (i + 1));
            }
        }
    }
}
