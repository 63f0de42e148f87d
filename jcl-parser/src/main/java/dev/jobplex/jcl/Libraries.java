package dev.jobplex.jcl;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where procedures and INCLUDE groups come from. Only valid data set and member names are asked for, and an unchecked
 * exception passes through the converter to its caller.
 */
public interface Libraries {
    /** No library exists. */
    Libraries NONE = new Libraries() {
        @Override
        public boolean exists(String library) {
            return false;
        }

        @Override
        public Optional<Member> member(String library, String name) {
            return Optional.empty();
        }

        @Override
        public Optional<Member> systemMember(String name) {
            return Optional.empty();
        }
    };

    /** Every library exists and has these members, by name, as have the system's. */
    static Libraries of(Map<String, Member> members) {
        Map<String, Member> byName = Map.copyOf(members);
        return new Libraries() {
            @Override
            public boolean exists(String library) {
                return true;
            }

            @Override
            public Optional<Member> member(String library, String name) {
                return systemMember(name);
            }

            @Override
            public Optional<Member> systemMember(String name) {
                return Optional.ofNullable(byName.get(name));
            }
        };
    }

    /** Whether a library that JCLLIB names exists. */
    boolean exists(String library);

    /** Why the job may not read a library that JCLLIB names; empty if it may. */
    default Optional<String> refusal(String library) {
        return Optional.empty();
    }

    /** A member of a library that JCLLIB names. */
    Optional<Member> member(String library, String name);

    /** The first member of that name in the system's procedure libraries. */
    Optional<Member> systemMember(String name);

    /** A procedure or INCLUDE group. Its cards are parsed once, however many jobs and threads it is given to. */
    final class Member {
        private final String displayName;
        private final List<String> cards;
        private volatile @Nullable List<Statement> statements;

        /**
         * @param displayName the file name that diagnostics give, such as {@code MY.PROCLIB(COPY)}
         * @param cards may have trailing blanks
         */
        public Member(String displayName, List<String> cards) {
            this.displayName = displayName;
            this.cards = List.copyOf(cards);
        }

        public String displayName() {
            return displayName;
        }

        public List<String> cards() {
            return cards;
        }

        List<Statement> statements() {
            List<Statement> read = statements;
            if (read == null) {
                read = StatementReader.readAll(new JobSource(displayName, 1, cards));
                statements = read;
            }
            return read;
        }
    }
}
