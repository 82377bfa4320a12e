import coldcall.support.Jit;
import coldcall.support.Message;
import coldcall.support.Wire;
import java.lang.reflect.Method;

public class Echo {
    static int twice(int x) { return 2 * x; }

    public static void main(String[] args) throws Exception {
        Wire wire = Wire.open();
        while (true) {
            Message request = wire.receive();
            Message reply = new Message();
            String command = request.nextString();
            System.out.println("noise");
            if (command.equals("echo")) {
                while (request.hasNext()) {
                    reply.add(request.nextBytes());
                }
            } else if (command.equals("steer")) {
                steer(reply);
            } else if (command.equals("exit")) {
                Runtime.getRuntime().halt(request.nextInt());
            } else {
                wire.send(reply);
                Thread.sleep(Long.MAX_VALUE);
            }
            wire.send(reply);
        }
    }

    static void steer(Message reply) throws Exception {
        Method twice = Echo.class.getDeclaredMethod("twice", int.class);
        for (int level : new int[] {1, 4}) {
            Jit.compile(twice, level);
            reply.add(Jit.level(twice, false)).add(Jit.codeSize(twice, false) > 0);
            Jit.deoptimize(twice, false);
        }
        reply.add(Jit.level(twice, false));
        reply.add(Jit.forceInline(twice, true)).add(Jit.forceInline(twice, false));
        reply.add(Jit.setFlag("MaxInlineSize", "70")).add(Jit.getFlag("MaxInlineSize"));
        reply.add(Jit.setFlag("DoEscapeAnalysis", "false")).add(Jit.setFlag("NoSuchFlag", "1"));
    }
}
