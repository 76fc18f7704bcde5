package clockbench.measure.forks;

import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.hook.IterationHook;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;

/** The interface over which JMH and the program talk to their forks. */
public final class Loopback {
    private static final int LIMIT_MILLIS = 5_000;

    private Loopback() {}

    static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 0, IterationHook.address());
    }

    static WorkFailedException broken(IOException cause) {
        return new WorkFailedException("cannot talk to a fork over the loopback interface: " + Causes.of(cause), cause);
    }

    /** Refuses a machine on which no fork could report back. */
    public static void require() {
        try (ServerSocket server = listen();
                Socket client = new Socket(Proxy.NO_PROXY)) {
            client.connect(new InetSocketAddress(server.getInetAddress(), server.getLocalPort()), LIMIT_MILLIS);
        } catch (IOException e) {
            throw new WorkFailedException(
                    "the loopback interface is down or blocked (" + Causes.of(e)
                            + "), and JMH talks to its forks over it; bring it up with: ip link set lo up",
                    e);
        }
    }
}
