package dev.jobplex.glm;

import dev.jobplex.rnl.RequestKind;
import dev.jobplex.rnl.ResourceNameLists;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The resource name lists that a member goes by. While a change is coming, a name that the two lists disagree on is
 * global, which is safe under either.
 *
 * @param version rises with each change of either list
 */
record Scoping(ResourceNameLists inForce, @Nullable ResourceNameLists coming, long version) {
    static Scoping of(ResourceNameLists inForce) {
        return new Scoping(inForce, null, 0);
    }

    Scoping next(ResourceNameLists nowInForce, @Nullable ResourceNameLists nowComing) {
        boolean same = inForce.equals(nowInForce) && Objects.equals(coming, nowComing);
        return same ? this : new Scoping(nowInForce, nowComing, version + 1);
    }

    Scope scopeOf(Claim asked) {
        if (asked.scope() == Scope.STEP) {
            return Scope.STEP;
        }
        return isGlobal(asked, inForce) || (coming != null && isGlobal(asked, coming)) ? Scope.SYSTEMS : Scope.SYSTEM;
    }

    boolean isChanging(Claim asked) {
        return coming != null && asked.scope() != Scope.STEP && isGlobal(asked, inForce) != isGlobal(asked, coming);
    }

    private static boolean isGlobal(Claim asked, ResourceNameLists lists) {
        RequestKind kind = Claims.isGlobal(asked) ? RequestKind.SYSTEMS : RequestKind.SYSTEM;
        return lists.decide(kind, asked.resource().qname(), asked.resource().rname())
                .isGlobal();
    }
}
