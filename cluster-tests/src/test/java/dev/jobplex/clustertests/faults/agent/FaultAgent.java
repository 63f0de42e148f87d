package dev.jobplex.clustertests.faults.agent;

import static net.bytebuddy.matcher.ElementMatchers.named;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.InstrumentedType;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/**
 * A Java agent that calls {@link Traps} at each {@link Point}. Its argument is the folder of traps. It rewrites all the
 * classes before the member starts, so that a method which has been renamed stops the member and no fault is skipped.
 */
public final class FaultAgent {
    /** The exit code of a member in which the agent cannot do its work. */
    public static final int BROKEN = 78;

    @Retention(RetentionPolicy.RUNTIME)
    @interface Here {}

    static final class AtEntry {
        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static boolean enter(
                @Here String point, @Advice.This(optional = true) Object self, @Advice.AllArguments Object[] arguments)
                throws Exception {
            return Traps.reach(point, self, arguments);
        }
    }

    static final class AtExit {
        @Advice.OnMethodExit
        static void exit(
                @Here String point, @Advice.This(optional = true) Object self, @Advice.AllArguments Object[] arguments)
                throws Exception {
            Traps.reach(point, self, arguments);
        }
    }

    private FaultAgent() {}

    public static void premain(String folder, Instrumentation instrumentation) {
        Traps.keepIn(Path.of(folder).toAbsolutePath());
        Map<String, byte[]> rewritten = new HashMap<>();
        try {
            Arrays.stream(Point.values())
                    .collect(Collectors.groupingBy(point -> point.type))
                    .forEach((type, points) -> rewritten.put(type.replace('.', '/'), rewrite(type, points)));
        } catch (RuntimeException e) {
            giveUp(e);
        }
        instrumentation.addTransformer(new ClassFileTransformer() {
            @Override
            public byte @Nullable [] transform(
                    ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] original) {
                return rewritten.get(name);
            }
        });
    }

    static void giveUp(Exception cause) {
        System.err.println("The fault agent no longer fits the product: " + cause);
        Runtime.getRuntime().halt(BROKEN);
    }

    private static byte[] rewrite(String name, List<Point> points) {
        TypeDescription type = TypePool.Default.ofSystemLoader().describe(name).resolve();
        DynamicType.Builder<?> builder = new ByteBuddy()
                .with(TypeValidation.DISABLED)
                .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
                .with(InstrumentedType.Factory.Default.FROZEN)
                .with(Implementation.Context.Disabled.Factory.INSTANCE)
                .decorate(type, ClassFileLocator.ForClassLoader.ofSystemLoader());
        for (Point point : points) {
            if (type.getDeclaredMethods().filter(named(point.method)).isEmpty()) {
                throw new IllegalStateException(name + " has no method " + point.method);
            }
            builder = builder.visit(Advice.withCustomMapping()
                    .bind(Here.class, point.name())
                    .to(point.side == Point.Side.ENTRY ? AtEntry.class : AtExit.class)
                    .on(named(point.method)));
        }
        return builder.make().getBytes();
    }
}
