package coldcall.worker;

import coldcall.support.Jit;
import coldcall.support.Message;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Classes whose methods are compiled one at a time, and never run. */
final class Library {
    private final LibraryLoader loader;
    private final Initialization initialization = new Initialization();
    /** Only a class's first failure tells its cause. */
    private final Map<String, Throwable> failures = new HashMap<>();
    private final Deque<Held> held = new ArrayDeque<>();
    private ConstantPools constantPools;

    Library(Message step) throws IOException, ReflectiveOperationException {
        boolean noInit = step.nextBoolean();
        loader = new LibraryLoader(noInit, step.nextStrings(), step.nextStrings());
        if (!noInit) {
            Thread.currentThread().setContextClassLoader(loader);
        }
    }

    /** Loads and initializes a class, resolves the constants that follow, and keeps any failure for admit. */
    Reply touch(Message step) throws ReflectiveOperationException {
        String name = step.nextString();
        int threads = Thread.activeCount();
        Reply reply = Reply.DONE;
        try {
            Class<?> type = Class.forName(name, true, loader);
            if (step.hasNext()) {
                constantPools = constantPools == null ? new ConstantPools() : constantPools;
                constantPools.resolve(type, step);
            }
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (ClassNotFoundException | RuntimeException | Error e) {
            failures.put(name, e instanceof ExceptionInInitializerError && e.getCause() != null ? e.getCause() : e);
            reply = Reply.THREW;
        }
        return Thread.activeCount() > threads ? Reply.SPAWNED : reply;
    }

    /** Throws unless the methods of a class that was touched can be compiled. */
    Reply admit(String name, boolean profiled) throws ReflectiveOperationException {
        Throwable failure = failures.get(name);
        // This links the class and loads the types of its methods, so it fails if more than the initializer is wrong.
        Members.named(Class.forName(name, false, loader), "<init>");
        if (failure != null) {
            throw new ExceptionInInitializerError(failure.toString());
        }
        if (profiled) {
            for (Executable member : Members.of(Class.forName(name, false, loader))) {
                if ((member.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0) {
                    Jit.markProfiled(member);
                }
            }
        }
        return Reply.DONE;
    }

    /** Undoes the previous hold, and forces or refuses callees as Compilations.applySetters does. */
    Reply hold(Message step) {
        while (!held.isEmpty()) {
            held.pop().release();
        }
        while (step.hasNext()) {
            String type = step.nextString();
            String name = step.nextString();
            boolean force = step.nextBoolean();
            try {
                for (Executable callee : Members.named(Class.forName(type, false, loader), name).values()) {
                    held.push(new Held(callee, force));
                }
            } catch (ClassNotFoundException | LinkageError | SecurityException unusable) {
                continue; // No compiler inlines from a class that does not link.
            }
        }
        return Reply.DONE;
    }

    /** Compiles a root and throws its code away, which would otherwise sway later inlining. */
    Reply compile(Message step) throws IOException, ReflectiveOperationException {
        Order order = new Order(loader, step);
        if (!order.isReady(initialization)) {
            return Reply.DECLINED;
        }
        Reply reply = order.carryOut();
        order.discard();
        return reply;
    }

    Reply compileInitializer(Message step) throws ClassNotFoundException {
        Class<?> type = Class.forName(step.nextString(), false, loader);
        int level = step.nextInt();
        String directive = step.nextString();
        int directives = directive.isEmpty() ? 0 : Jit.addDirectives(directive);
        boolean compiled = Jit.compileInitializer(type, level);
        if (directives > 0) {
            Jit.removeDirectives(directives);
        }
        return compiled ? Reply.DONE : Reply.DECLINED;
    }

    /** A callee whose inlining is set, with what it had before. */
    private static final class Held {
        private final Executable callee;
        private final boolean wasForced;
        private final boolean wasRefused;

        Held(Executable callee, boolean force) {
            this.callee = callee;
            wasRefused = Jit.dontInline(callee, !force);
            // The JDK marks the methods that must not be inlined, and forcing leaves those alone.
            Jit.dontInline(callee, wasRefused || !force);
            wasForced = Jit.forceInline(callee, force && !wasRefused);
        }

        void release() {
            Jit.forceInline(callee, wasForced);
            Jit.dontInline(callee, wasRefused);
        }
    }
}
