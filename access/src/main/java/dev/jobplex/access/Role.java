package dev.jobplex.access;

import java.util.Locale;
import java.util.Set;

/** Every user has one. */
public enum Role {
    VIEWER(Ability.SEE_SITE, Ability.SEE_ALL_JOBS),
    SUBMITTER(Ability.SEE_SITE, Ability.SUBMIT),
    OPERATOR(Ability.SEE_SITE, Ability.SEE_ALL_JOBS, Ability.SUBMIT, Ability.OPERATE),
    ADMIN(Ability.values());

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Ability> abilities;

    Role(Ability... abilities) {
        this.abilities = Set.of(abilities);
    }

    boolean can(Ability ability) {
        return abilities.contains(ability);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
