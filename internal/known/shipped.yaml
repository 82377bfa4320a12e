# Written by scripts/known-bugs.

- bug: docs/bugs/AtomicByteSign.java
  forms:
    - signature: 'wrong-result c2: needs intrinsics, in program 537708'
      kind: wrong-result
      needs: [intrinsics]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: AtomicByteSign.java
      assertions: true
      program: |
        // flags: -Xbatch
        import java.lang.invoke.MethodHandles;
        import java.lang.invoke.VarHandle;

        public class AtomicByteSign {
            static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);

            static long test(int n) { return (byte) BYTES.compareAndExchange(new byte[9], 2, (byte) (n * 101L), (byte) 0); }

            public static void main(String[] args) {
                long sum = 0;
                for (int n = 0; n < 20000; n++) sum += test(n);
                System.out.println(sum);
            }
        }

- bug: GR-48247
  forms:
    - signature: 'wrong-result graal: needs escape-analysis, in program a9253a'
      kind: wrong-result
      needs: [escape-analysis, inlining]
      release: 17.0.7
      build: aae247c1e49e89a5
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"graal","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: ByteOfViewedInt.java
      assertions: true
      program: |
        // flags: -Xbatch
        import java.lang.invoke.MethodHandles;
        import java.lang.invoke.VarHandle;
        import java.nio.ByteOrder;

        public class ByteOfViewedInt {
            static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

            static byte[] test() {
                byte[] bytes = new byte[4];
                INTS.set(bytes, 0, 500);
                bytes[0] = 0;
                return bytes;
            }

            public static void main(String[] args) {
                long sum = 0;
                for (int n = 0; n < 50000; n++) sum += test()[1];
                System.out.println(sum);
            }
        }

- bug: docs/bugs/ByteVectorProduct.java
  forms:
    - signature: 'wrong-result c2: needs vector-api intrinsics, in program f57de9'
      kind: wrong-result
      needs: [vector-api, intrinsics, inlining]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","--add-modules=jdk.incubator.vector"]}'
      file: ByteVectorProduct.java
      assertions: true
      program: |
        // flags: -Xbatch --add-modules=jdk.incubator.vector
        import java.util.Arrays;
        import jdk.incubator.vector.ByteVector;
        import jdk.incubator.vector.VectorOperators;

        public class ByteVectorProduct {
            static long test(byte[] a) { return ByteVector.fromArray(ByteVector.SPECIES_256, a, 0).reduceLanesToLong(VectorOperators.MUL); }

            public static void main(String[] args) {
                byte[] a = new byte[32];
                Arrays.fill(a, 1, 32, (byte) 1);
                long sum = 0;
                for (int n = 0; n < 20000; n++) sum += test(a);
                System.out.println(sum);
            }
        }

- bug: JDK-8328702
  forms:
    - signature: 'crash c2: SIGSEGV in PredictedCallGenerator::generate < Parse::do_call < Parse::do_one_block'
      kind: crash
      release: 21.0.0
      build: 264ccdd0be65ec95
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["PredictedCallGenerator::generate","Parse::do_call","Parse::do_one_block","Parse::do_all_blocks","Parse::Parse","ParseGenerator::generate","Compile::Compile","C2Compiler::compile_method"],"method":"CallOnMergedArrays::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: CallOnMergedArrays.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class CallOnMergedArrays {
            interface Task { void run(); }

            static class Idle implements Task {
                public void run() { }
            }

            static int[] ints;
            static long[] longs;

            static void test(int n) { ((Task) (0 < n ? ints : longs)).run(); }

            public static void main(String[] args) {
                new Idle();
                try {
                    test(0);
                } catch (NullPointerException e) { }
            }
        }

- bug: JDK-8339526
  forms:
    - signature: 'crash c2: assert(phase->C->get_alias_index(adr_type) == phase->C->get_alias_index(phase->type(next_dest)->isa_ptr())) failed: slice of address and input slice don''t match (arraycopynode.cpp)'
      kind: crash
      release: 25.0.2
      build: 6ae01a55413ee14b
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(phase->C->get_alias_index(adr_type) == phase->C->get_alias_index(phase->type(next_dest)->isa_ptr())) failed: slice of address and input slice don''t match (arraycopynode.cpp)","thread":"c2","frames":["ArrayCopyNode::try_clone_instance","ArrayCopyNode::Ideal","PhaseIterGVN::transform_old","PhaseIterGVN::optimize","Compile::inline_incrementally_cleanup","Compile::inline_incrementally","Compile::Optimize","Compile::Compile"],"method":"CloneOfLateSubclass::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:+AlwaysIncrementalInline"]}'
      file: CloneOfLateSubclass.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:+AlwaysIncrementalInline
        public class CloneOfLateSubclass {
            static class Sub extends CloneOfLateSubclass { int x; }

            static CloneOfLateSubclass make() { return new Sub(); }

            static void test() {
                try { make().clone(); } catch (CloneNotSupportedException e) { }
            }

            public static void main(String[] args) {
                make();
                test();
            }
        }

- bug: JDK-8379555
  forms:
    - signature: 'crash c2: fatal error: Not monotonic (phaseX.cpp) in PhaseCCP::verify_type < PhaseCCP::analyze < Compile::Optimize'
      kind: crash
      release: 25.0.2
      build: 58826ae56b4b8fb1
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"fatal error: Not monotonic (phaseX.cpp)","thread":"c2","frames":["PhaseCCP::verify_type","PhaseCCP::analyze","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"CompressByCounter::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: CompressByCounter.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class CompressByCounter {
            static int count;
            int field;

            static void test(CompressByCounter object) {
                for (int i = 0; i < 3; i++) {
                    count++;
                    for (int mask = 0; mask > -6; mask--) {
                        if (Long.compress(object.field, mask) > 0) { }
                    }
                }
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(new CompressByCounter());
                System.out.println(count);
            }
        }

- bug: JDK-8350896
  forms:
    - signature: 'wrong-result c2: needs intrinsics, in program d0a5fb'
      kind: wrong-result
      needs: [intrinsics]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: CompressRange.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class CompressRange {
            static int test(int mask) { return Integer.compress(-8388608, mask) <= -64 ? 1 : 0; }

            public static void main(String[] args) {
                int sum = 0;
                for (int n = 0; n < 20000; n++) sum += test(-(n & 1));
                System.out.println(sum);
            }
        }

- bug: docs/bugs/CopyIntoHeldArray.java
  forms:
    - signature: 'crash c2: SIGSEGV in PhaseIterGVN::add_users_to_worklist < PhaseMacroExpand::process_users_of_allocation < PhaseMacroExpand::eliminate_allocate_node'
      kind: crash
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["PhaseIterGVN::add_users_to_worklist","PhaseMacroExpand::process_users_of_allocation","PhaseMacroExpand::eliminate_allocate_node","PhaseMacroExpand::eliminate_macro_nodes","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"CopyIntoHeldArray::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: CopyIntoHeldArray.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class CopyIntoHeldArray {
            CopyIntoHeldArray[] held;

            static int test(Object[] source) {
                CopyIntoHeldArray[] copy = new CopyIntoHeldArray[2];
                CopyIntoHeldArray holder = new CopyIntoHeldArray();
                holder.held = copy;
                source[1] = new int[0];
                System.arraycopy(source, 0, copy, 0, 2);
                return holder.held[1].held == null ? 0 : 1;
            }

            public static void main(String[] args) {
                new CopyIntoHeldArray().held = new CopyIntoHeldArray[0];
                System.arraycopy(args, 0, args, 0, 0);
                try { test(new Object[2]); } catch (ArrayStoreException e) { System.out.println("refused"); }
            }
        }

- bug: JDK-8272131
  forms:
    - signature: 'crash c2: SIGSEGV in Node::clone < PhaseMacroExpand::generate_slow_arraycopy < PhaseMacroExpand::generate_arraycopy'
      kind: crash
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["Node::clone","PhaseMacroExpand::generate_slow_arraycopy","PhaseMacroExpand::generate_arraycopy","PhaseMacroExpand::expand_arraycopy_node","PhaseMacroExpand::expand_macro_nodes","Compile::Optimize","Compile::Compile","C2Compiler::compile_method"],"method":"CopyOfEmptyArray::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:PerMethodTrapLimit=0"]}'
      file: CopyOfEmptyArray.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:PerMethodTrapLimit=0
        import java.util.Arrays;

        public class CopyOfEmptyArray {
            static int[] other = new int[0];

            static int test() {
                Arrays.copyOf(new int[0], 1);
                Object[] a = new String[1];
                try {
                    a[0] = other;
                } catch (RuntimeException e) { }
                return a[0] == null ? 0 : 1;
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test();
            }
        }

- bug: JDK-8370416
  forms:
    - signature: 'wrong-result c2: needs scalar-replacement escape-analysis array-copy intrinsics uncommon-traps, in program 660184'
      kind: wrong-result
      needs: [scalar-replacement, escape-analysis, array-copy, intrinsics, uncommon-traps]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: CopyThenDeoptimize.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class CopyThenDeoptimize {
            static int test(boolean cold) {
                int[] source = new int[20];
                int[] copy = new int[16];
                System.arraycopy(source, 5, copy, 1, 15);
                source[18] = 1;
                if (cold) { }
                return copy[14];
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(false);
                System.out.println(test(true));
            }
        }

- bug: JDK-8229016
  forms:
    - signature: 'crash c2: SIGSEGV in G1BarrierSetC2::eliminate_gc_barrier < PhaseMacroExpand::process_users_of_allocation < PhaseMacroExpand::eliminate_macro_nodes'
      kind: crash
      release: 11.0.1
      build: 86d972ec01db30c7
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["G1BarrierSetC2::eliminate_gc_barrier","PhaseMacroExpand::process_users_of_allocation","PhaseMacroExpand::eliminate_macro_nodes","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"CopyWithinLocalArray::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:+UseG1GC","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: CopyWithinLocalArray.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:+UseG1GC -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class CopyWithinLocalArray {
            static int x;

            static void test() {
                String[] a = new String[1];
                a[0] = "";
                System.arraycopy(a, 0, a, 0, 1);
                "".hashCode();
                x = a[0] == null ? 0 : 0;
            }

            public static void main(String[] args) {
                System.arraycopy(new String[0], 0, args, 0, "".hashCode());
                test();
                System.out.println(x);
            }
        }

- bug: docs/bugs/DeadUseAfterRangeTests.java
  forms:
    - signature: 'crash c2: fatal error: no reachable node should have no use (compile.cpp) in Compile::check_no_dead_use < Compile::Optimize < Compile::Compile'
      kind: crash
      release: 25.0.2
      build: fd1d59f15d47befb
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"fatal error: no reachable node should have no use (compile.cpp)","thread":"c2","frames":["Compile::check_no_dead_use","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"DeadUseAfterRangeTests::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,DeadUseAfterRangeTests::test"]}'
      file: DeadUseAfterRangeTests.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,DeadUseAfterRangeTests::test
        public class DeadUseAfterRangeTests {
            static void test(int a, int b) {
                if (b >= 1 || b <= Math.min(a, 0)) {
                    while (a > 0) {
                        for (; a < 0; a++) { }
                    }
                }
            }

            public static void main(String[] args) { test(Math.min(0, 1), 0); }
        }

- bug: JDK-8336729
  forms:
    - signature: 'crash c2: SIGFPE in java thread, needs split-if, in program 141f69'
      kind: crash
      needs: [split-if]
      release: 23.0.1
      build: 8a8f024ff9837026
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGFPE","thread":"java","frames":["c2 code","interpreted code","StubRoutines::call_stub","JavaCalls::call_helper","jni_invoke_static","jni_CallStaticVoidMethod","invokeStaticMainWithArgs","JavaMain"]}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:PerMethodTrapLimit=0","-XX:+UnlockDiagnosticVMOptions","-XX:+StressGCM","-XX:+StressIGVN","-XX:StressSeed=1360771913"]}'
      file: DivisionByLongCounter.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:PerMethodTrapLimit=0 -XX:+UnlockDiagnosticVMOptions -XX:+StressGCM -XX:+StressIGVN -XX:StressSeed=1360771913
        public class DivisionByLongCounter {
            static void test() {
                int[] a = new int[100];
                for (long i = 3; i > 0; i--) a[0] = (int) (1 % i);
            }

            public static void main(String[] args) { test(); }
        }

- bug: JDK-8351515
  forms:
    - signature: wrong-result c2, in program b924b8
      kind: wrong-result
      release: 23.0.1
      build: 8a8f024ff9837026
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: DoubleNegation.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class DoubleNegation {
            static float test(float f) { return 0 - (0 - f); }

            public static void main(String[] args) {
                float last = 0;
                for (int n = 0; n < 20000; n++) last = test(-0.0f);
                System.out.println(Float.floatToIntBits(last));
            }
        }

- bug: docs/bugs/DuplicatedBackedgePredicate.java
  forms:
    - signature: 'crash c2: assert(!loop_nodes_of_useless_template_assertion_predicates.member(loop_head)) failed: CountedLoopNode should be dead when found in OpaqueTemplateAssertionPredicateNode being marked useless (predicates.cpp)'
      kind: crash
      release: 25.0.2
      build: 6ae01a55413ee14b
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(!loop_nodes_of_useless_template_assertion_predicates.member(loop_head)) failed: CountedLoopNode should be dead when found in OpaqueTemplateAssertionPredicateNode being marked useless (predicates.cpp)","thread":"c2","frames":["EliminateUselessPredicates::verify_associated_loop_nodes_are_dead","EliminateUselessPredicates::verify_loop_nodes_of_useless_templates_assertion_predicates_are_dead","PhaseIdealLoop::eliminate_useless_predicates","PhaseIdealLoop::build_and_optimize","PhaseIdealLoop::optimize","Compile::Optimize","Compile::Compile","C2Compiler::compile_method"],"method":"DuplicatedBackedgePredicate::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:+StressDuplicateBackedge"]}'
      file: DuplicatedBackedgePredicate.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:+StressDuplicateBackedge
        public class DuplicatedBackedgePredicate {
            static int[] counts = new int[10];

            static void test(int n) {
                for (int i = 0; i < 6; i++) {
                    for (int j = 0; j < 1; j++) {
                        try { n = 0 / n; } catch (ArithmeticException e) { }
                    }
                    counts[i]++;
                }
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(0);
            }
        }

- bug: JDK-8290705
  forms:
    - signature: 'wrong-result c2: needs string-concat uncommon-traps, in program 9d43f5'
      kind: wrong-result
      needs: [string-concat, uncommon-traps, inlining]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: EffectInBuilderArgument.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class EffectInBuilderArgument {
            static int calls;

            static String counted(String s) {
                calls++;
                return s;
            }

            static void test(int n) {
                try {
                    new StringBuilder(counted(n != 0 ? null : "")).toString();
                } catch (RuntimeException e) { }
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(n & 1);
                System.out.println(calls);
            }
        }

- bug: docs/bugs/FillWithNegativeOffset.java
  forms:
    - signature: 'crash c2: SIGSEGV in AddPNode::bottom_type < PhaseIterGVN::register_new_node_with_optimizer < PhaseIdealLoop::intrinsify_fill'
      kind: crash
      release: 17.0.3
      build: d8bae34c3e2cdb51
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["AddPNode::bottom_type","PhaseIterGVN::register_new_node_with_optimizer","PhaseIdealLoop::intrinsify_fill","PhaseIdealLoop::do_intrinsify_fill","PhaseIdealLoop::build_and_optimize","PhaseIdealLoop::optimize","Compile::Optimize","Compile::Compile"],"method":"FillWithNegativeOffset::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:+OptimizeFill"]}'
      file: FillWithNegativeOffset.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:+OptimizeFill
        public class FillWithNegativeOffset {
            static void test(int[] a) {
                for (int i = 4; i < a.length; i++) a[i - 4] = 0;
            }

            public static void main(String[] args) {
                test(new int[10]);
            }
        }
    - signature: 'crash c2: assert(offset != nullptr || C->has_unsafe_access()) failed: Only array fills with unsafe have no extra offset (loopTransform.cpp)'
      kind: crash
      release: 25.0.2
      build: 6ae01a55413ee14b
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(offset != nullptr || C->has_unsafe_access()) failed: Only array fills with unsafe have no extra offset (loopTransform.cpp)","thread":"c2","frames":["PhaseIdealLoop::intrinsify_fill","PhaseIdealLoop::do_intrinsify_fill","PhaseIdealLoop::build_and_optimize","PhaseIdealLoop::optimize","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"FillWithNegativeOffset::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:+OptimizeFill"]}'
      file: FillWithNegativeOffset.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:+OptimizeFill
        public class FillWithNegativeOffset {
            static void test(int[] a) {
                for (int i = 4; i < a.length; i++) a[i - 4] = 0;
            }

            public static void main(String[] args) {
                test(new int[10]);
            }
        }

- bug: JDK-8278796
  forms:
    - signature: 'wrong-result c2: needs vector-api intrinsics, in program 52a904'
      kind: wrong-result
      needs: [vector-api, intrinsics, inlining]
      release: 17.0.3
      build: d8bae34c3e2cdb51
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","--add-modules=jdk.incubator.vector"]}'
      file: FloatVectorWithLane.java
      assertions: true
      program: |
        // flags: -Xbatch --add-modules=jdk.incubator.vector
        import jdk.incubator.vector.FloatVector;

        public class FloatVectorWithLane {
            static void test(float[] a, float x) { FloatVector.fromArray(FloatVector.SPECIES_128, a, 0).withLane(1, x).intoArray(a, 0); }

            public static void main(String[] args) {
                float[] a = new float[4];
                for (int n = 0; n < 20000; n++) test(a, n);
                System.out.println(java.util.Arrays.toString(a));
            }
        }

- bug: docs/bugs/HalfFloatIntoByte.java
  forms:
    - signature: 'wrong-result c2: needs vectorization reassociation loop-predication loop-unrolling intrinsics uncommon-traps, in program 25e5c4'
      kind: wrong-result
      needs: [vectorization, reassociation, loop-predication, loop-unrolling, intrinsics, uncommon-traps]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,HalfFloatIntoByte::test"]}'
      file: HalfFloatIntoByte.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,HalfFloatIntoByte::test
        public class HalfFloatIntoByte {
            static byte[] bytes = new byte[400];

            static void test() {
                for (int n = 8; n < 200; n++) bytes[n] = (byte) Float.floatToFloat16(n);
            }

            public static void main(String[] args) {
                Float.floatToFloat16(0);
                test();
                System.out.println(java.util.Arrays.hashCode(bytes));
            }
        }

- bug: JDK-8357381
  forms:
    - signature: 'crash c2: assert(false) failed: should not be here (escape.cpp)'
      kind: crash
      release: 25.0.2
      build: 6ae01a55413ee14b
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(false) failed: should not be here (escape.cpp)","thread":"c2","frames":["ConnectionGraph::move_inst_mem","ConnectionGraph::split_unique_types","ConnectionGraph::compute_escape","ConnectionGraph::do_analysis","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"HashCodeOfLocalArray::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: HashCodeOfLocalArray.java
      assertions: true
      program: |
        // flags: -Xbatch
        import java.util.Arrays;

        public class HashCodeOfLocalArray {
            final int x = 0;

            static int test() {
                int[] a = new int[2];
                new int[] {0}[0] = new HashCodeOfLocalArray().x;
                return Arrays.hashCode(a);
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test();
            }
        }

- bug: docs/bugs/HashOfEmptyBuffer.java
  forms:
    - signature: 'crash c2: assert(false) failed: Bad graph detected in build_loop_late (loopnode.cpp)'
      kind: crash
      release: 25.0.2
      build: 8d1ed5e3f90e08b1
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(false) failed: Bad graph detected in build_loop_late (loopnode.cpp)","thread":"c2","frames":["PhaseIdealLoop::build_loop_late_post_work","PhaseIdealLoop::build_loop_late","PhaseIdealLoop::build_and_optimize","PhaseIdealLoop::optimize","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"HashOfEmptyBuffer::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,HashOfEmptyBuffer::test","-XX:CompileCommand=inline,java.lang.String::hashCode","-XX:CompileCommand=inline,jdk.internal.util.ArraysSupport::hashCodeOfUnsigned","-XX:MaxTrivialSize=35","-XX:+UnlockDiagnosticVMOptions","-XX:+StressIncrementalInlining","-XX:StressSeed=8"]}'
      file: HashOfEmptyBuffer.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,HashOfEmptyBuffer::test -XX:CompileCommand=inline,java.lang.String::hashCode -XX:CompileCommand=inline,jdk.internal.util.ArraysSupport::hashCodeOfUnsigned -XX:MaxTrivialSize=35 -XX:+UnlockDiagnosticVMOptions -XX:+StressIncrementalInlining -XX:StressSeed=8
        public class HashOfEmptyBuffer {
            static StringBuffer make() { return new StringBuffer(0); }

            static void test() {
                try {
                    make().toString().hashCode();
                } catch (Exception e) {
                }
                for (int i = 0; i < 0; i++) { }
            }

            public static void main(String[] args) {
                make().toString().hashCode();
                test();
            }
        }

- bug: docs/bugs/IndexBeyondConstantArray.java
  forms:
    - signature: 'crash c2: SIGSEGV in Node_Backward_Iterator::next < PhaseCFG::schedule_late < PhaseCFG::global_code_motion'
      kind: crash
      release: 11.0.1
      build: 86d972ec01db30c7
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["Node_Backward_Iterator::next","PhaseCFG::schedule_late","PhaseCFG::global_code_motion","PhaseCFG::do_global_code_motion","Compile::Code_Gen","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"IndexBeyondConstantArray::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,IndexBeyondConstantArray::test"]}'
      file: IndexBeyondConstantArray.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,IndexBeyondConstantArray::test
        public class IndexBeyondConstantArray {
            static final int[] ARRAY = new int[2];

            static void test(int i) { ARRAY[i + (1 << 30)]++; }

            public static void main(String[] args) { test(-(1 << 30)); }
        }

- bug: JDK-8357782
  forms:
    - signature: wrong-result c1, in program a0b890
      kind: wrong-result
      release: 23.0.1
      build: 8a8f024ff9837026
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c1","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:TieredStopAtLevel=1"]}'
      file: InitializerWritesField.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:TieredStopAtLevel=1
        public class InitializerWritesField {
            static int x = 1;

            static class A {
                static { x = 0; }
                int y;
                A(int a) { y = a; }
            }

            public static void main(String[] args) { System.out.println(x - new A(x).y); }
        }

- bug: docs/bugs/LoadSeesLaterInitialization.java
  forms:
    - signature: 'wrong-result c2: needs field-zeroing, in program 78e578'
      kind: wrong-result
      needs: [field-zeroing]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: LoadSeesLaterInitialization.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class LoadSeesLaterInitialization {
            static int test(int n) {
                int seen = 0;
                for (int i = 3; i > 0; i--) {
                    int[] a = new int[4];
                    seen = a[n + 2];
                    a[2] = 1;
                }
                return seen;
            }

            public static void main(String[] args) { System.out.println(test(0)); }
        }

- bug: docs/bugs/LockedMergeWithField.java
  forms:
    - signature: 'crash c2: SIGSEGV in ConnectionGraph::split_unique_types < ConnectionGraph::compute_escape < ConnectionGraph::do_analysis'
      kind: crash
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["ConnectionGraph::split_unique_types","ConnectionGraph::compute_escape","ConnectionGraph::do_analysis","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"LockedMergeWithField::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: LockedMergeWithField.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class LockedMergeWithField {
            LockedMergeWithField next;

            void touch() { }

            synchronized void step() { (next != null ? next : new LockedMergeWithField()).touch(); }

            static void test() { new LockedMergeWithField().step(); }

            public static void main(String[] args) {
                LockedMergeWithField linked = new LockedMergeWithField();
                linked.next = linked;
                for (int n = 0; n < 20000; n++) {
                    linked.step();
                    test();
                }
                System.out.println("done");
            }
        }

- bug: docs/bugs/LoopsBetweenInlinings.java
  forms:
    - signature: 'crash c2: Error: assert(has_ctrl(i)) failed (loopnode.hpp) in PhaseIdealLoop::get_ctrl < IdealLoopTree::can_apply_loop_predication < EliminateUselessPredicates::eliminate'
      kind: crash
      release: 25.0.2
      build: 7029fbabb3d51ffe
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"Error: assert(has_ctrl(i)) failed (loopnode.hpp)","thread":"c2","frames":["PhaseIdealLoop::get_ctrl","IdealLoopTree::can_apply_loop_predication","EliminateUselessPredicates::eliminate","PhaseIdealLoop::eliminate_useless_predicates","PhaseIdealLoop::build_and_optimize","PhaseIdealLoop::optimize","Compile::inline_incrementally","Compile::Optimize"],"method":"LoopsBetweenInlinings::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:+AlwaysIncrementalInline","-XX:LiveNodeCountInliningCutoff=150"]}'
      file: LoopsBetweenInlinings.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:+AlwaysIncrementalInline -XX:LiveNodeCountInliningCutoff=150
        public class LoopsBetweenInlinings {
            static int count;
            static boolean stuck;

            static void test(int n) {
                while (Integer.compareUnsigned(n, 0) > 0) {
                    try {
                        if (stuck) while (true) { }
                        new IllegalStateException();
                    } catch (RuntimeException e) { }
                }
                count >>>= 1;
            }

            public static void main(String[] args) {
                new IllegalStateException();
                Integer.compareUnsigned(0, 0);
                test(0);
            }
        }

- bug: JDK-8386154
  forms:
    - signature: 'wrong-result c2: needs vector-api intrinsics, in program ea63e1'
      kind: wrong-result
      needs: [vector-api, intrinsics, inlining]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","--add-modules=jdk.incubator.vector"]}'
      file: MaskedStoreOfChars.java
      assertions: true
      program: |
        // flags: -Xbatch --add-modules=jdk.incubator.vector
        import java.util.Arrays;
        import jdk.incubator.vector.ShortVector;

        public class MaskedStoreOfChars {
            static void test(short[] from, char[] to) {
                ShortVector v = ShortVector.fromArray(ShortVector.SPECIES_64, from, 0);
                v.intoCharArray(to, 0, v.lt((short) 1));
            }

            public static void main(String[] args) {
                char[] to = new char[8];
                for (int n = 0; n < 20000; n++) {
                    Arrays.fill(to, 'a');
                    test(new short[] {1, 0, 0, 0}, to);
                }
                System.out.println((int) to[4]);
            }
        }

- bug: JDK-8351950
  forms:
    - signature: 'crash c2: SIGFPE in Assembler::emit_compressed_disp_byte < Assembler::evpminsb < MacroAssembler::evpmins'
      kind: crash
      release: 23.0.1
      build: 8a8f024ff9837026
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGFPE","thread":"c2","frames":["Assembler::emit_compressed_disp_byte","Assembler::evpminsb","MacroAssembler::evpmins","C2_MacroAssembler::evmasked_op","vminv_mem_maskedNode::emit","PhaseOutput::scratch_emit_size","PhaseOutput::shorten_branches","PhaseOutput::Output"],"method":"MaskedVectorMinimum::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","--add-modules=jdk.incubator.vector"]}'
      file: MaskedVectorMinimum.java
      assertions: true
      program: |
        // flags: -Xbatch --add-modules=jdk.incubator.vector
        import jdk.incubator.vector.ByteVector;
        import jdk.incubator.vector.VectorOperators;

        public class MaskedVectorMinimum {
            static byte[] a = new byte[30], b = new byte[30];

            static ByteVector load(byte[] bytes) { return ByteVector.fromArray(ByteVector.SPECIES_128, bytes, 0); }

            static long test() {
                return load(a).lanewise(VectorOperators.MIN, load(b), load(a).lt((byte) 0)).reduceLanesToLong(VectorOperators.ADD);
            }

            public static void main(String[] args) {
                long sum = 0;
                for (int n = 0; n < 20000; n++) sum += test();
                System.out.println(sum);
            }
        }

- bug: docs/bugs/MergeInReplacedLoop.java
  forms:
    - signature: 'crash c2: assert(addp->is_AddP()) failed: must be AddP (escape.cpp)'
      kind: crash
      release: 25.0.2
      build: 58826ae56b4b8fb1
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(addp->is_AddP()) failed: must be AddP (escape.cpp)","thread":"c2","frames":["ConnectionGraph::get_addp_base","ConnectionGraph::updates_after_load_split","ConnectionGraph::reduce_phi_on_field_access","ConnectionGraph::reduce_phi","ConnectionGraph::split_unique_types","ConnectionGraph::compute_escape","ConnectionGraph::do_analysis","Compile::Optimize"],"method":"MergeInReplacedLoop::main"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:Tier0ProfilingStartPercentage=0","-XX:Tier0InvokeNotifyFreqLog=0","-XX:Tier3InvokeNotifyFreqLog=0","-XX:Tier4InvocationThreshold=4","-XX:Tier0BackedgeNotifyFreqLog=0","-XX:Tier4BackEdgeThreshold=4","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,MergeInReplacedLoop::main"]}'
      file: MergeInReplacedLoop.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=4 -XX:Tier0BackedgeNotifyFreqLog=0 -XX:Tier4BackEdgeThreshold=4 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,MergeInReplacedLoop::main
        public class MergeInReplacedLoop {
            static class Box {
                int value;

                Box(int value) { this.value = value; }
            }

            public static void main(String[] args) {
                for (int round = 0; round < 9; round++) {
                    for (int n = round; n > -1; n--) {
                        n = (n == 0 ? new Box(0) : new Box(n)).value;
                    }
                }
            }
        }

- bug: docs/bugs/MergedHandleInLoop.java
  forms:
    - signature: 'crash c2: SIGSEGV in Node::rematerialize < PhaseChaitin::Register_Allocate < Compile::Code_Gen'
      kind: crash
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["Node::rematerialize","PhaseChaitin::Register_Allocate","Compile::Code_Gen","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"MergedHandleInLoop::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:-SplitIfBlocks"]}'
      file: MergedHandleInLoop.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:-SplitIfBlocks
        import java.lang.invoke.MethodHandle;
        import java.lang.invoke.MethodHandles;
        import java.lang.invoke.MethodType;

        public class MergedHandleInLoop {
            static final MethodHandle CONSTANT = find();
            static MethodHandle unset;

            static int target(int a, int b, int c, int d, Object[] e) { return 0; }

            static MethodHandle find() {
                try {
                    MethodType type = MethodType.methodType(int.class, int.class, int.class, int.class, int.class, Object[].class);
                    return MethodHandles.dropArguments(MethodHandles.lookup().findStatic(MergedHandleInLoop.class, "target", type), 0, int.class);
                } catch (ReflectiveOperationException e) {
                    return null;
                }
            }

            static void test(boolean first) {
                int result = 0;
                for (int i = 0; i < 41; i++) {
                    try {
                        result = (int) (first ? unset : CONSTANT).invoke(0, 0, 0, 0, 0, new Object[0]);
                    } catch (Throwable e) { }
                }
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(n == 0);
            }
        }

- bug: docs/bugs/MergedLock.java
  forms:
    - signature: 'wrong-result c2: needs nested-locks lock-elimination escape-analysis loop-unswitching, in program eefc17'
      kind: wrong-result
      needs: [nested-locks, lock-elimination, escape-analysis, loop-unswitching]
      release: 11.0.1
      build: 86d972ec01db30c7
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: MergedLock.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class MergedLock {
            static int held;

            static void test(int n) {
                Object lock = new Object();
                for (int i = 0; i < 1; i += 3) {
                    synchronized (n != 0 ? new Object() : lock) {
                        held = Thread.holdsLock(lock) ? 1 : 0;
                    }
                }
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(n & 1);
                test(0);
                System.out.println(held);
            }
        }

- bug: JDK-8340214
  forms:
    - signature: 'wrong-result c2: needs allocation-merges scalar-replacement escape-analysis, in program adc9c0'
      kind: wrong-result
      needs: [allocation-merges, scalar-replacement, escape-analysis, inlining]
      release: 23.0.1
      build: 8a8f024ff9837026
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:Tier0ProfilingStartPercentage=0","-XX:Tier0InvokeNotifyFreqLog=0","-XX:Tier3InvokeNotifyFreqLog=0","-XX:Tier4InvocationThreshold=1","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: MergedSiblings.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=1 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class MergedSiblings {
            int x = 1;

            interface Marked { }
            static class B extends MergedSiblings implements Marked { }
            static class C extends MergedSiblings implements Marked { }

            static int first(MergedSiblings a, MergedSiblings b) { return a.x; }

            static int test(int n) { return first(n == 0 ? new B() : new C(), new MergedSiblings()); }

            public static void main(String[] args) {
                for (int n = 0; n < 6; n++) test(n);
                System.out.println(test(0));
            }
        }

- bug: docs/bugs/MergedStoresOfLocalArray.java
  forms:
    - signature: 'crash c2: SIGSEGV in PhaseChaitin::post_allocate_copy_removal < PhaseChaitin::Register_Allocate < Compile::Code_Gen'
      kind: crash
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["PhaseChaitin::post_allocate_copy_removal","PhaseChaitin::Register_Allocate","Compile::Code_Gen","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"MergedStoresOfLocalArray::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:CompileCommand=quiet","-XX:CompileCommand=dontinline,*::pause"]}'
      file: MergedStoresOfLocalArray.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,*::pause
        public class MergedStoresOfLocalArray {
            int x = 1;

            static void pause() { }

            static int test(int n, MergedStoresOfLocalArray other) {
                int[] a = new int[2];
                for (int i = 0; i != 5; i++) {
                    a[0] = (n != 0 ? new MergedStoresOfLocalArray() : other).x;
                    a[1]--;
                }
                pause();
                return a[0];
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(n & 1, new MergedStoresOfLocalArray());
            }
        }

- bug: JDK-8274855
  forms:
    - signature: 'crash c2: SIGSEGV in PhiNode::Value < PhaseIterGVN::transform_old < PhaseIterGVN::optimize'
      kind: crash
      release: 17.0.3
      build: d8bae34c3e2cdb51
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["PhiNode::Value","PhaseIterGVN::transform_old","PhaseIterGVN::optimize","PhaseVector::do_cleanup","PhaseVector::optimize_vector_boxes","Compile::Optimize","Compile::Compile","C2Compiler::compile_method"],"method":"MergedVectorLoads::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","--add-modules=jdk.incubator.vector","-XX:-TieredCompilation","-XX:CompileThreshold=1","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,MergedVectorLoads::test"]}'
      file: MergedVectorLoads.java
      assertions: true
      program: |
        // flags: -Xbatch --add-modules=jdk.incubator.vector -XX:-TieredCompilation -XX:CompileThreshold=1 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,MergedVectorLoads::test
        import jdk.incubator.vector.DoubleVector;

        public class MergedVectorLoads {
            static final double[] ARRAY = new double[6];
            static int choice;

            static DoubleVector test() {
                if (choice == 0) return DoubleVector.fromArray(DoubleVector.SPECIES_256, ARRAY, 0);
                return DoubleVector.fromArray(DoubleVector.SPECIES_256, ARRAY, 0);
            }

            public static void main(String[] args) {
                for (int n = 0; n < 6; n++) test();
            }
        }

- bug: docs/bugs/MergedVectorToHandle.java
  forms:
    - signature: 'crash c2: assert(sp() >= inputs) failed: must have enough JVMS stack to execute invokestatic: sp=N, inputs=N (graphKit.cpp)'
      kind: crash
      release: 25.0.2
      build: 7029fbabb3d51ffe
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(sp() >= inputs) failed: must have enough JVMS stack to execute invokestatic: sp=N, inputs=N (graphKit.cpp)","thread":"c2","frames":["GraphKit::uncommon_trap","GraphKit::make_slow_call_ex","GraphKit::box_vector","PhaseVector::scalarize_vbox_node","PhaseVector::scalarize_vbox_nodes","PhaseVector::optimize_vector_boxes","Compile::Optimize","Compile::Compile"],"method":"MergedVectorToHandle::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:CompileCommand=dontinline,*::use","--add-modules=jdk.incubator.vector"]}'
      file: MergedVectorToHandle.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:CompileCommand=dontinline,*::use --add-modules=jdk.incubator.vector
        import java.lang.invoke.MethodHandle;
        import java.lang.invoke.MethodHandles;
        import java.lang.invoke.MethodType;
        import jdk.incubator.vector.IntVector;

        public class MergedVectorToHandle {
            static final MethodHandle USE = find();

            static MethodHandle find() {
                try {
                    return MethodHandles.lookup().findStatic(MergedVectorToHandle.class, "use", MethodType.methodType(void.class, IntVector.class));
                } catch (ReflectiveOperationException e) {
                    return null;
                }
            }

            static void use(IntVector v) { }

            static IntVector load(int[] a, boolean first) {
                if (first) return IntVector.fromArray(IntVector.SPECIES_128, a, 0);
                return IntVector.fromArray(IntVector.SPECIES_128, a, 4);
            }

            static void test(int[] a, boolean first) throws Throwable { USE.invokeExact(load(a, first)); }

            public static void main(String[] args) throws Throwable {
                for (int n = 0; n < 20000; n++) test(new int[8], n % 2 == 0);
            }
        }

- bug: docs/bugs/MinimumOfVectorAndItself.java
  forms:
    - signature: 'crash c2: assert(regs[i] != regs[j]) failed: regs[N] and regs[N] are both: xmm0 (c2_MacroAssembler_x86.cpp)'
      kind: crash
      release: 25.0.2
      build: fd1d59f15d47befb
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(regs[i] != regs[j]) failed: regs[N] and regs[N] are both: xmm0 (c2_MacroAssembler_x86.cpp)","thread":"c2","frames":["assert_different_registers_impl","C2_MacroAssembler::vpminmax","vminmaxL_reg_avxNode::emit","PhaseOutput::scratch_emit_size","PhaseOutput::shorten_branches","PhaseOutput::Output","Compile::Code_Gen","Compile::Compile"],"method":"MinimumOfVectorAndItself::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:UseAVX=2","--add-modules=jdk.incubator.vector"]}'
      file: MinimumOfVectorAndItself.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:UseAVX=2 --add-modules=jdk.incubator.vector
        import jdk.incubator.vector.LongVector;
        import jdk.incubator.vector.VectorOperators;

        public class MinimumOfVectorAndItself {
            static void test(long[] values) {
                LongVector vector = LongVector.fromArray(LongVector.SPECIES_128, values, 0);
                vector.lanewise(VectorOperators.MIN, vector).intoArray(values, 2);
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(new long[4]);
            }
        }

- bug: JDK-8321974
  forms:
    - signature: 'crash c2: SIGSEGV in ciKlass::is_subtype_of < CmpPNode::sub < PhaseGVN::transform_no_reclaim'
      kind: crash
      release: 21.0.0
      build: 264ccdd0be65ec95
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["ciKlass::is_subtype_of","CmpPNode::sub","PhaseGVN::transform_no_reclaim","Parse::do_one_bytecode","Parse::do_one_block","Parse::do_all_blocks","Parse::Parse","ParseGenerator::generate"],"method":"MismatchOfMergedArrays::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:Tier0ProfilingStartPercentage=0","-XX:Tier0InvokeNotifyFreqLog=0","-XX:Tier3InvokeNotifyFreqLog=0","-XX:Tier4InvocationThreshold=1","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: MismatchOfMergedArrays.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=1 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class MismatchOfMergedArrays {
            static void test(int n) { java.util.Arrays.mismatch(new long[0], n != 0 ? new long[1] : new long[] {}); }

            public static void main(String[] args) {
                for (int n = 0; n < 6; n++) test(n);
            }
        }

- bug: JDK-8380988
  forms:
    - signature: 'crash c2: assert(false) failed: Unexpected node in SuperWord truncation: PopCountL (superword.cpp)'
      kind: crash
      release: 25.0.2
      build: 6ae01a55413ee14b
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(false) failed: Unexpected node in SuperWord truncation: PopCountL (superword.cpp)","thread":"c2","frames":["VLoopTypes::compute_vector_element_type","VLoopAnalyzer::setup_submodules_helper","VLoopAnalyzer::setup_submodules","VLoopAnalyzer::VLoopAnalyzer","PhaseIdealLoop::auto_vectorize","PhaseIdealLoop::build_and_optimize","PhaseIdealLoop::optimize","Compile::optimize_loops"],"method":"NarrowLoopUnknownNode::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: NarrowLoopUnknownNode.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class NarrowLoopUnknownNode {
            static void test(short[] a, long[] b) {
                for (int i = 0; i < a.length; i++) a[i] = (short) Long.bitCount(b[i]);
            }

            public static void main(String[] args) {
                for (int n = 0; n < 2000; n++) test(new short[100], new long[100]);
            }
        }

- bug: JDK-8271459
  forms:
    - signature: 'wrong-result c2: needs string-concat uncommon-traps, in program 9a09ee'
      kind: wrong-result
      needs: [string-concat, uncommon-traps]
      release: 11.0.1
      build: 86d972ec01db30c7
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: NegativeCapacity.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class NegativeCapacity {
            static String test() { return new StringBuilder(-1).toString(); }

            public static void main(String[] args) {
                int thrown = 0;
                for (int n = 0; n < 20000; n++) {
                    try { test(); } catch (NegativeArraySizeException e) { thrown++; }
                }
                System.out.println(thrown);
            }
        }

- bug: docs/bugs/NestedLockOfMerge.java
  forms:
    - signature: 'wrong-result c2: needs nested-locks lock-elimination escape-analysis loop-unswitching, in program f498be'
      kind: wrong-result
      needs: [nested-locks, lock-elimination, escape-analysis, loop-unswitching]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: NestedLockOfMerge.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class NestedLockOfMerge {
            static int test(int n) {
                Object lock = new Object();
                int held = 0;
                for (int i = 0; i < 2; i++) {
                    synchronized (lock) {
                        synchronized (n != 0 ? new Object() : lock) { }
                        held = Thread.holdsLock(lock) ? 1 : 0;
                    }
                }
                return held;
            }

            public static void main(String[] args) {
                int sum = 0;
                for (int n = 0; n < 20000; n++) sum += test(n & 1);
                System.out.println(sum);
            }
        }

- bug: JDK-8287223
  forms:
    - signature: 'crash c1: SIGSEGV in AccessInternal::PostRuntimeDispatch::oop_access_barrier < GraphBuilder::try_method_handle_inline < GraphBuilder::try_inline'
      kind: crash
      release: 17.0.3
      build: d8bae34c3e2cdb51
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c1","frames":["AccessInternal::PostRuntimeDispatch::oop_access_barrier","GraphBuilder::try_method_handle_inline","GraphBuilder::try_inline","GraphBuilder::invoke","GraphBuilder::iterate_bytecodes_for_block","GraphBuilder::iterate_all_blocks","GraphBuilder::try_inline_full","GraphBuilder::GraphBuilder"],"method":"NullHandleInC1::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: NullHandleInC1.java
      assertions: true
      program: |
        // flags: -Xbatch
        import java.lang.invoke.MethodHandle;

        public class NullHandleInC1 {
            static void test() {
                try {
                    ((MethodHandle) null).invokeExact();
                } catch (Throwable expected) { }
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test();
                System.out.println("done");
            }
        }

- bug: JDK-8291775
  forms:
    - signature: 'crash c2: SIGSEGV in PhiNode::Ideal < PhaseIterGVN::transform_old < PhaseIterGVN::optimize'
      kind: crash
      release: 17.0.3
      build: d8bae34c3e2cdb51
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["PhiNode::Ideal","PhaseIterGVN::transform_old","PhaseIterGVN::optimize","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"NullTestOfBuilderResult::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: NullTestOfBuilderResult.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class NullTestOfBuilderResult {
            static void test() {
                String s = new StringBuilder(0).toString();
                new StringBuffer().append("").append(s == null ? "" : s).toString();
            }

            public static void main(String[] args) {
                new StringBuffer(new StringBuilder(0).toString()).append("").toString();
                test();
            }
        }

- bug: JDK-8385993
  forms:
    - signature: 'wrong-result c2: needs allocation-merges scalar-replacement escape-analysis intrinsics uncommon-traps, throws NullPointerException, in program 8daef7'
      kind: wrong-result
      needs: [allocation-merges, scalar-replacement, escape-analysis, intrinsics, uncommon-traps, inlining]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":1,"exception":"java.lang.NullPointerException"}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: NullableMergeInLambda.java
      assertions: true
      program: |
        // flags: -Xbatch
        import java.util.function.Supplier;

        public class NullableMergeInLambda {
            static int cold;
            Object field;

            static NullableMergeInLambda pick(int n, NullableMergeInLambda object) {
                object = n % 2 == 0 ? object : null;
                if (cold != 0) cold++;
                return object;
            }

            static boolean test(int n) {
                NullableMergeInLambda object = new NullableMergeInLambda();
                Supplier<NullableMergeInLambda> picker = () -> pick(n, object);
                picker.get();
                return object.field == null;
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(n);
                cold = 1;
                System.out.println(test(1));
            }
        }

- bug: docs/bugs/NullableMergeInLoop.java
  forms:
    - signature: 'crash c2: SIGSEGV in ConnectionGraph::can_reduce_phi < ConnectionGraph::compute_escape < ConnectionGraph::do_analysis'
      kind: crash
      release: 25.0.2
      build: 8d1ed5e3f90e08b1
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["ConnectionGraph::can_reduce_phi","ConnectionGraph::compute_escape","ConnectionGraph::do_analysis","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"NullableMergeInLoop::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:PerMethodTrapLimit=0"]}'
      file: NullableMergeInLoop.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:PerMethodTrapLimit=0
        public class NullableMergeInLoop {
            NullableMergeInLoop next;

            static void test() {
                int n = 3;
                while ((n >>= 1) != 0) {
                    NullableMergeInLoop unused = (n == 0 ? new NullableMergeInLoop() : new NullableMergeInLoop()).next != null ? null : new NullableMergeInLoop();
                }
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test();
            }
        }

- bug: JDK-8355574
  forms:
    - signature: 'crash c2: fatal error: Invalid CastII, idx: N, val: N, lo: N, hi: N (c2_MacroAssembler_x86.cpp) in java thread, needs array-copy intrinsics, in program b65021'
      kind: crash
      needs: [array-copy, intrinsics]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"fatal error: Invalid CastII, idx: N, val: N, lo: N, hi: N (c2_MacroAssembler_x86.cpp)","thread":"java","frames":["abort_verify_int_in_range","c2 code","interpreted code","StubRoutines::call_stub","JavaCalls::call_helper","jni_invoke_static","jni_CallStaticVoidMethod","invokeStaticMainWithArgs"]}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:VerifyConstraintCasts=2","-XX:+StressGCM","-XX:StressSeed=1","-XX:ArrayOperationPartialInlineSize=32"]}'
      file: PartlyInlinedCopy.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:VerifyConstraintCasts=2 -XX:+StressGCM -XX:StressSeed=1 -XX:ArrayOperationPartialInlineSize=32
        public class PartlyInlinedCopy {
            static byte[] to = new byte[100];

            static void test(byte[] from, int length) { System.arraycopy(from, 0, to, 0, length); }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(new byte[100], n % 100);
            }
        }

- bug: JDK-8384801
  forms:
    - signature: 'crash c2: Error: ShouldNotReachHere() (shenandoahSupport.cpp) in MemoryGraphFixer::collect_memory_nodes < ShenandoahBarrierC2Support::pin_and_expand < ShenandoahBarrierSetC2::optimize_loops'
      kind: crash
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"Error: ShouldNotReachHere() (shenandoahSupport.cpp)","thread":"c2","frames":["MemoryGraphFixer::collect_memory_nodes","ShenandoahBarrierC2Support::pin_and_expand","ShenandoahBarrierSetC2::optimize_loops","PhaseIdealLoop::build_and_optimize","PhaseIdealLoop::optimize","ShenandoahBarrierC2Support::expand","ShenandoahBarrierSetC2::expand_barriers","Compile::Optimize"],"method":"PrefetchUnderShenandoah::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:+UseShenandoahGC","-XX:AllocatePrefetchStyle=3"]}'
      file: PrefetchUnderShenandoah.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:+UseShenandoahGC -XX:AllocatePrefetchStyle=3
        public class PrefetchUnderShenandoah {
            static Object[] kept = {"a"};

            static void test(int length) {
                for (int i = 0; i < length; i++) {
                    if (kept[0] != null) kept[0] = i == 1 ? new int[length] : new Object();
                }
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(n & 3);
                System.out.println(kept.length);
            }
        }

- bug: docs/bugs/PrefetchWithoutTlab.java
  forms:
    - signature: 'crash c2: Error: ShouldNotReachHere() (type.cpp) in Type::xmeet < PhiNode::Value < PhaseIterGVN::transform_old'
      kind: crash
      release: 17.0.3
      build: d8bae34c3e2cdb51
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"Error: ShouldNotReachHere() (type.cpp)","thread":"c2","frames":["Type::xmeet","PhiNode::Value","PhaseIterGVN::transform_old","PhaseIterGVN::optimize","PhaseMacroExpand::expand_macro_nodes","Compile::Optimize","Compile::Compile","C2Compiler::compile_method"],"method":"PrefetchWithoutTlab::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,PrefetchWithoutTlab::test","-XX:+UseSerialGC","-XX:-UseTLAB","-XX:AllocatePrefetchStyle=3"]}'
      file: PrefetchWithoutTlab.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,PrefetchWithoutTlab::test -XX:+UseSerialGC -XX:-UseTLAB -XX:AllocatePrefetchStyle=3
        public class PrefetchWithoutTlab {
            static int[] test() { return new int[0]; }

            public static void main(String[] args) { test(); }
        }

- bug: JDK-8384963
  forms:
    - signature: 'wrong-result c2: needs vectorization loop-predication loop-unrolling uncommon-traps, in program 3a6b7c'
      kind: wrong-result
      needs: [vectorization, loop-predication, loop-unrolling, uncommon-traps]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: ProductOfMaskedLongs.java
      assertions: true
      program: |
        // flags: -Xbatch
        import java.util.Arrays;

        public class ProductOfMaskedLongs {
            static void test(long[] a, long[] b) {
                for (int i = 0; i < a.length; i++) b[i] = (a[i] & 3) * (a[i] & Long.MIN_VALUE);
            }

            public static void main(String[] args) {
                long[] a = new long[400], b = new long[400];
                Arrays.fill(a, -1);
                for (int n = 0; n < 20000; n++) test(a, b);
                System.out.println(b[200]);
            }
        }

- bug: docs/bugs/RangeCheckThatWraps.java
  forms:
    - signature: 'crash c2: fatal error: DEBUG MESSAGE: duplicated predicate failed which is impossible (macroAssembler_x86.cpp) in java thread, needs loop-predication loop-unrolling uncommon-traps, in program 7cef57'
      kind: crash
      needs: [loop-predication, loop-unrolling, uncommon-traps]
      release: 21.0.0
      build: 264ccdd0be65ec95
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"fatal error: DEBUG MESSAGE: duplicated predicate failed which is impossible (macroAssembler_x86.cpp)","thread":"java","frames":["MacroAssembler::debug64"]}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: RangeCheckThatWraps.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class RangeCheckThatWraps {
            static final long[] VALUES = new long[160];

            static long test(int n) {
                long sum = 0;
                int start = Integer.MIN_VALUE + (n & 63);
                for (int i = start; i < start + 10; i++) sum += VALUES[i * 2 - 1];
                return sum;
            }

            public static void main(String[] args) {
                System.out.println(test(1));
            }
        }

- bug: JDK-8316533
  forms:
    - signature: 'crash c2: assert(verify(phase)) failed: missing Value() optimization (subtypenode.cpp)'
      kind: crash
      release: 25.0.2
      build: 8d1ed5e3f90e08b1
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(verify(phase)) failed: missing Value() optimization (subtypenode.cpp)","thread":"c2","frames":["SubTypeCheckNode::Ideal","PhaseGVN::transform","GraphKit::gen_subtype_check","GraphKit::subtype_check_receiver","PredictedCallGenerator::generate","Parse::do_call","Parse::do_one_bytecode","Parse::do_one_block"],"method":"ReflectiveSubtypeCheck::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:+StressReflectiveCode","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,ReflectiveSubtypeCheck::test"]}'
      file: ReflectiveSubtypeCheck.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:+StressReflectiveCode -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,ReflectiveSubtypeCheck::test
        public class ReflectiveSubtypeCheck {
            abstract static class Shape {
                final boolean isRound() { return false; }
            }

            static boolean test(Shape shape) { return shape != null && shape.isRound(); }

            public static void main(String[] args) throws Exception {
                Class.forName("ReflectiveSubtypeCheck$Shape");
                System.out.println(test(null));
            }
        }

- bug: docs/bugs/SelectFromTwoVectors.java
  forms:
    - signature: 'wrong-result c2: needs vector-api intrinsics, in program 6495d2'
      kind: wrong-result
      needs: [vector-api, intrinsics, inlining]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","--add-modules=jdk.incubator.vector"]}'
      file: SelectFromTwoVectors.java
      assertions: true
      program: |
        // flags: -Xbatch --add-modules=jdk.incubator.vector
        import jdk.incubator.vector.DoubleVector;

        public class SelectFromTwoVectors {
            static double test(double[] values) {
                DoubleVector vector = DoubleVector.fromArray(DoubleVector.SPECIES_256, values, 0);
                return vector.selectFrom(vector, vector).lane(0);
            }

            public static void main(String[] args) {
                double[] values = {-4294967294.0, 1, 2, 3};
                double last = 0;
                for (int n = 0; n < 50000; n++) last = test(values);
                System.out.println(last);
            }
        }

- bug: docs/bugs/SelfCopyBeforeLoop.java
  forms:
    - signature: 'crash c2: aborted, with no report in vm thread, needs merge-stores scalar-replacement escape-analysis short-array-copy split-if array-copy intrinsics uncommon-traps, in program e3db13'
      kind: crash
      needs: [merge-stores, scalar-replacement, escape-analysis, short-array-copy, split-if, array-copy, intrinsics, uncommon-traps]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"aborted, with no report","thread":"vm"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:-ReduceFieldZeroing"]}'
      file: SelfCopyBeforeLoop.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:-ReduceFieldZeroing
        public class SelfCopyBeforeLoop {
            static int test(int n) {
                int[] a = new int[8];
                System.arraycopy(a, 0, a, 0, 2);
                for (int i = 0; i < n; i++) a[0] = 0;
                if (n != 0) { }
                return a[1];
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(1);
            }
        }

- bug: JDK-8356989
  forms:
    - signature: 'wrong-result c2: needs pointer-compare escape-analysis array-copy intrinsics uncommon-traps, in program 9f1122'
      kind: wrong-result
      needs: [pointer-compare, escape-analysis, array-copy, intrinsics, uncommon-traps]
      release: 23.0.1
      build: 8a8f024ff9837026
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:CompileCommand=dontinline,*::nothing"]}'
      file: SelfCopyNullTest.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:CompileCommand=dontinline,*::nothing
        public class SelfCopyNullTest {
            static void nothing() { }

            static int test() {
                Object[] a = new Object[3];
                a[1] = a;
                System.arraycopy(a, 1, a, 0, 1);
                nothing();
                return a[0] == null ? 0 : 2;
            }

            public static void main(String[] args) {
                System.arraycopy(args, 0, args, 0, 0);
                System.out.println(test());
            }
        }

- bug: JDK-8332119
  forms:
    - signature: 'wrong-result c2: needs vector-api intrinsics, in program 172fae'
      kind: wrong-result
      needs: [vector-api, intrinsics, inlining]
      release: 21.0.0
      build: 264ccdd0be65ec95
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","--add-modules=jdk.incubator.vector"]}'
      file: ShuffleOfShortVector.java
      assertions: true
      program: |
        // flags: -Xbatch --add-modules=jdk.incubator.vector
        import jdk.incubator.vector.ShortVector;

        public class ShuffleOfShortVector {
            static int test(short[] a) { return ShortVector.fromArray(ShortVector.SPECIES_64, a, 0).toShuffle().toArray()[0]; }

            public static void main(String[] args) {
                long sum = 0;
                for (int n = 0; n < 20000; n++) sum += test(new short[] {5, 0, 0, 0});
                System.out.println(sum);
            }
        }

- bug: JDK-8385157
  forms:
    - signature: wrong-result c2, in program dfdbcc
      kind: wrong-result
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: SignedAndUnsignedTest.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class SignedAndUnsignedTest {
            static int test(int a, int b) {
                if (a + Integer.MIN_VALUE >= b + Integer.MIN_VALUE || b >= a) a = 0;
                return a;
            }

            public static void main(String[] args) {
                long sum = 0;
                for (int n = 0; n < 20000; n++) sum += test(n, n * 100000000);
                System.out.println(sum);
            }
        }

- bug: JDK-8362117
  forms:
    - signature: 'wrong-result c2: needs string-concat uncommon-traps, in program d3d693'
      kind: wrong-result
      needs: [string-concat, uncommon-traps]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: StackedBuilders.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class StackedBuilders {
            static String test() {
                String first = new StringBuilder(0).toString();
                return new StringBuilder(first == null ? "" : "b").append(first).toString();
            }

            public static void main(String[] args) {
                String last = null;
                for (int n = 0; n < 20000; n++) last = test();
                System.out.println("[" + last + "]");
            }
        }

- bug: JDK-8364757
  forms:
    - signature: 'wrong-result c2: needs split-if loop-unrolling uncommon-traps, in program 133b23'
      kind: wrong-result
      needs: [split-if, loop-unrolling, uncommon-traps]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:+UseG1GC","-XX:LoopStripMiningIter=1"]}'
      file: StoreAfterStripMinedLoop.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:+UseG1GC -XX:LoopStripMiningIter=1
        public class StoreAfterStripMinedLoop {
            static int x;

            static void test() {
                x = 1;
                for (int i = 123; i > 0; i--) x -= i;
                x = 1;
            }

            public static void main(String[] args) {
                test();
                System.out.println(x);
            }
        }

- bug: JDK-8327963
  forms:
    - signature: 'wrong-result c2: needs loop-unrolling, in program 39fe48'
      kind: wrong-result
      needs: [loop-unrolling]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:-DoEscapeAnalysis"]}'
      file: StoreBeforeUnusedArray.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:-DoEscapeAnalysis
        public class StoreBeforeUnusedArray {
            static int test(int n) {
                int[] a = {0, 0};
                n &= 4;
                while (n-- > 0) {
                    a[1] = 1;
                    Object unused = new int[0];
                }
                return a[1];
            }

            public static void main(String[] args) { System.out.println(test(31)); }
        }

- bug: docs/bugs/StoreIntoReflectedArray.java
  forms:
    - signature: 'crash c2: SIGSEGV in PhaseIdealLoop::identical_backtoback_ifs < PhaseIdealLoop::split_if_with_blocks_post < PhaseIdealLoop::split_if_with_blocks'
      kind: crash
      release: 17.0.3
      build: d8bae34c3e2cdb51
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"SIGSEGV","thread":"c2","frames":["PhaseIdealLoop::identical_backtoback_ifs","PhaseIdealLoop::split_if_with_blocks_post","PhaseIdealLoop::split_if_with_blocks","PhaseIdealLoop::build_and_optimize","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"StoreIntoReflectedArray::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:Tier0ProfilingStartPercentage=0","-XX:Tier0InvokeNotifyFreqLog=0","-XX:Tier3InvokeNotifyFreqLog=0","-XX:Tier4InvocationThreshold=64","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: StoreIntoReflectedArray.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:Tier0ProfilingStartPercentage=0 -XX:Tier0InvokeNotifyFreqLog=0 -XX:Tier3InvokeNotifyFreqLog=0 -XX:Tier4InvocationThreshold=64 -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class StoreIntoReflectedArray {
            static StoreIntoReflectedArray[] other;

            static void test(int n) {
                Object[] a = (StoreIntoReflectedArray[]) java.lang.reflect.Array.newInstance(StoreIntoReflectedArray.class, 2);
                a[1] = n == 0 ? new int[0] : other;
                n = a[1] == null ? 0 : 0;
            }

            public static void main(String[] args) {
                for (int n = 0; n < 100; n++) {
                    try {
                        test(n);
                    } catch (ArrayStoreException e) { }
                }
            }
        }

- bug: docs/bugs/StorePassesMergedLoad.java
  forms:
    - signature: 'wrong-result c2: needs conditional-move field-zeroing split-if, in program 694383'
      kind: wrong-result
      needs: [conditional-move, field-zeroing, split-if, inlining]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:-DoEscapeAnalysis"]}'
      file: StorePassesMergedLoad.java
      assertions: true
      program: |
        // flags: -Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:-DoEscapeAnalysis
        public class StorePassesMergedLoad {
            int x;

            static int test(int n) {
                StorePassesMergedLoad a = new StorePassesMergedLoad();
                StorePassesMergedLoad b = new StorePassesMergedLoad();
                n = ((n & 1) != 0 ? b : a).x;
                b.x = 1;
                return n;
            }

            public static void main(String[] args) {
                for (int n = 0; n < 20000; n++) test(n);
                System.out.println(test(1));
            }
        }

- bug: docs/bugs/StoreThatMustThrow.java
  forms:
    - signature: 'crash c2: assert(value->bottom_type()->higher_equal(_type)) failed: sanity (memnode.cpp)'
      kind: crash
      release: 25.0.2
      build: 8d1ed5e3f90e08b1
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(value->bottom_type()->higher_equal(_type)) failed: sanity (memnode.cpp)","thread":"c2","frames":["LoadNode::Value","PhaseIterGVN::transform_old","PhaseIterGVN::optimize","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"StoreThatMustThrow::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: StoreThatMustThrow.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        import java.lang.reflect.Array;

        public class StoreThatMustThrow {
            static void store(int index) {
                Object[] a = (Object[]) Array.newInstance(StoreThatMustThrow.class, 2);
                try {
                    Long.valueOf(0);
                } catch (RuntimeException e) { }
                a[index] = "";
                a[0] = a[1];
            }

            static void test() { store(1); }

            public static void main(String[] args) {
                Array.getLength(args);
                Long.valueOf(0);
                try {
                    test();
                } catch (RuntimeException e) { }
            }
        }

- bug: docs/bugs/StripMinedLoopNearMinimum.java
  forms:
    - signature: 'crash c2: assert(inner->is_valid_counted_loop(T_INT) && inner->is_strip_mined()) failed: OuterStripMinedLoop should have been removed (loopnode.cpp)'
      kind: crash
      release: 25.0.2
      build: 6ae01a55413ee14b
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"assert(inner->is_valid_counted_loop(T_INT) && inner->is_strip_mined()) failed: OuterStripMinedLoop should have been removed (loopnode.cpp)","thread":"c2","frames":["LoopNode::verify_strip_mined","OuterStripMinedLoopNode::adjust_strip_mined_loop","PhaseMacroExpand::refine_strip_mined_loop_macro_nodes","PhaseMacroExpand::expand_macro_nodes","Compile::Optimize","Compile::Compile","C2Compiler::compile_method","CompileBroker::invoke_compiler_on_method"],"method":"StripMinedLoopNearMinimum::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: StripMinedLoopNearMinimum.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class StripMinedLoopNearMinimum {
            static void test(int limit, int rounds) {
                while (rounds > 0) {
                    for (int i = -2147483637; i >= limit; i -= 5) rounds--;
                }
            }

            public static void main(String[] args) {
                test(0, 0);
            }
        }

- bug: JDK-8314612
  forms:
    - signature: 'wrong-result c2: needs vectorization loop-unrolling, in program 24da51'
      kind: wrong-result
      needs: [vectorization, loop-unrolling]
      release: 21.0.0
      build: 264ccdd0be65ec95
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: UnrolledXorReduction.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class UnrolledXorReduction {
            static int test(int[] a) {
                int parity = 0;
                for (int i = 0; i < 261; i += 3) {
                    parity ^= a[i] & 1;
                    parity ^= a[i + 1] & 1;
                    parity ^= a[i + 2] & 1;
                }
                return parity;
            }

            public static void main(String[] args) {
                int odd = 0;
                for (int n = 0; n < 5000; n++) {
                    int[] a = new int[280];
                    a[n % 261] = 1;
                    odd += test(a);
                }
                System.out.println(odd);
            }
        }

- bug: JDK-8332920
  forms:
    - signature: 'wrong-result c2: needs partial-peeling split-if intrinsics, in program 1fdeef'
      kind: wrong-result
      needs: [partial-peeling, split-if, intrinsics]
      release: 21.0.0
      build: 264ccdd0be65ec95
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test"]}'
      file: UnsignedLoopExit.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test
        public class UnsignedLoopExit {
            static int test() {
                int n = 2;
                for (int i = 0; Integer.compareUnsigned(i, Integer.MIN_VALUE) < 0 && n-- > 0; i++) { }
                return n;
            }

            public static void main(String[] args) {
                Integer.compareUnsigned(0, 0);
                System.out.println(test());
            }
        }

- bug: docs/bugs/VectorAliasOrder.java
  forms:
    - signature: 'wrong-result c2: needs vectorization loop-unrolling, in program 150f25'
      kind: wrong-result
      needs: [vectorization, loop-unrolling]
      release: 17.0.3
      build: d8bae34c3e2cdb51
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","-XX:PerMethodTrapLimit=0"]}'
      file: VectorAliasOrder.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test -XX:PerMethodTrapLimit=0
        public class VectorAliasOrder {
            static final double[] A = new double[40];

            static void test(int n) {
                double[] alias = n == 0 ? A : null;
                for (int i = 0; i < 30; i++) {
                    A[i] = alias[i];
                    alias[i + 2] = alias[i];
                }
            }

            public static void main(String[] args) {
                A[0] = 1;
                test(0);
                System.out.println(java.util.Arrays.hashCode(A));
            }
        }

- bug: docs/bugs/VectorCompressNarrow.java
  forms:
    - signature: 'crash c2: fatal error: COMPRESS_BITS: short (vectorSupport.cpp) in VectorSupport::vop2ideal < LibraryCallKit::inline_vector_nary_operation < LibraryIntrinsic::generate'
      kind: crash
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"crashed","exit":0,"crash":{"problem":"fatal error: COMPRESS_BITS: short (vectorSupport.cpp)","thread":"c2","frames":["VectorSupport::vop2ideal","LibraryCallKit::inline_vector_nary_operation","LibraryIntrinsic::generate","CallGenerator::do_late_inline_helper","Compile::inline_incrementally_one","Compile::inline_incrementally","Compile::Optimize","Compile::Compile"],"method":"VectorCompressNarrow::test"}}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xcomp","-XX:-TieredCompilation","-XX:CompileCommand=quiet","-XX:CompileCommand=compileonly,*::test","--add-modules=jdk.incubator.vector"]}'
      file: VectorCompressNarrow.java
      assertions: true
      program: |
        // flags: -Xcomp -XX:-TieredCompilation -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*::test --add-modules=jdk.incubator.vector
        import jdk.incubator.vector.ShortVector;
        import jdk.incubator.vector.VectorOperators;

        public class VectorCompressNarrow {
            static final ShortVector ZERO = ShortVector.zero(ShortVector.SPECIES_128);

            static Object test() { return ZERO.lanewise(VectorOperators.COMPRESS_BITS, ZERO); }

            public static void main(String[] args) {
                ZERO.lanewise(VectorOperators.AND, ZERO);
                try { test(); } catch (UnsupportedOperationException e) { }
            }
        }

- bug: JDK-8350835
  forms:
    - signature: 'wrong-result c2: needs vectorization loop-unrolling intrinsics uncommon-traps, in program 38fdee'
      kind: wrong-result
      needs: [vectorization, loop-unrolling, intrinsics, uncommon-traps]
      release: 23.0.1
      build: 8a8f024ff9837026
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: VectorHalfFloat.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class VectorHalfFloat {
            static void test(float[] a) {
                for (int i = 0; i < a.length; i += 2) {
                    a[i] = Float.float16ToFloat((short) a[i]);
                    a[i + 1] = Float.float16ToFloat((short) a[i + 1]);
                }
            }

            public static void main(String[] args) {
                float[] a = new float[200];
                for (int n = 0; n < 5000; n++) {
                    for (int i = 0; i < a.length; i++) a[i] = i;
                    test(a);
                }
                System.out.println(java.util.Arrays.hashCode(a));
            }
        }

- bug: docs/bugs/VectorRotateByCounter.java
  forms:
    - signature: 'wrong-result c2: needs vectorization loop-unrolling, in program 8edfab'
      kind: wrong-result
      needs: [vectorization, loop-unrolling, inlining]
      release: 25.0.2
      build: 58710555ecedc1a2
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: VectorRotateByCounter.java
      assertions: true
      program: |
        // flags: -Xbatch
        import java.util.Arrays;

        public class VectorRotateByCounter {
            static int test(int n) {
                long[] a = new long[20];
                for (; n < 20; n++) a[n] = Long.rotateLeft(1, n);
                return Arrays.hashCode(a);
            }

            public static void main(String[] args) {
                long sum = 0;
                for (int n = 0; n < 20000; n++) sum += test(0);
                System.out.println(sum);
            }
        }

- bug: JDK-8350177
  forms:
    - signature: 'wrong-result c2: needs vectorization loop-predication loop-unrolling intrinsics uncommon-traps, in program d44fd0'
      kind: wrong-result
      needs: [vectorization, loop-predication, loop-unrolling, intrinsics, uncommon-traps]
      release: 23.0.1
      build: 8a8f024ff9837026
      expected: '{"end":"finished","exit":0}'
      actual: '{"end":"finished","exit":0}'
      plan: '{"seed":"14118427327257780198","policy":"default","compiler":"c2","trigger":"threshold","explicit":true,"flags":["-Xbatch"]}'
      file: VectorTrailingZeros.java
      assertions: true
      program: |
        // flags: -Xbatch
        public class VectorTrailingZeros {
            static void test(byte[] b) {
                for (int i = 383; i >= 11; i--) b[i] = (byte) Integer.numberOfTrailingZeros(b[i]);
            }

            public static void main(String[] args) {
                byte[] b = null;
                for (int n = 0; n < 5000; n++) test(b = new byte[400]);
                System.out.println(b[200]);
            }
        }
