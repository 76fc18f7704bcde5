import io.github.resilience4j.ratelimiter.RateLimiter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.AccessLogValve;

/** Does with each program what goes wrong on a coarse clock, and prints a count of the faults. */
public final class Programs {
    private static final int ROWS = 2_000;
    private static final int PERMITS = 1_000_000;
    private static final int REQUESTS = 1_000;
    private static final int WAITS = 30;
    private static final int WAIT_MILLIS = 2;

    private Programs() {}

    public static void main(String[] arguments) throws Exception {
        queryRowsJustWritten();
        takePermits();
        serveRequests(Path.of(arguments[0]).toAbsolutePath());
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        timeWaits("semaphore", () -> new Semaphore(0).tryAcquire(WAIT_MILLIS, TimeUnit.MILLISECONDS));
        timeWaits(
                "timer",
                () -> timer.schedule(() -> {}, WAIT_MILLIS, TimeUnit.MILLISECONDS)
                        .get());
        timeWaits("sleep", () -> {
            Thread.sleep(WAIT_MILLIS);
            return null;
        });
        timer.shutdown();
    }

    private static void queryRowsJustWritten() throws SQLException {
        int missed = 0;
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
            connection
                    .createStatement()
                    .execute("create table event(id int primary key, t timestamp(9) with time zone)");
            PreparedStatement insert = connection.prepareStatement("insert into event values(?, ?)");
            PreparedStatement query =
                    connection.prepareStatement("select id from event where id = ? and t <= current_timestamp(9)");
            for (int id = 0; id < ROWS; id++) {
                insert.setInt(1, id);
                insert.setObject(2, OffsetDateTime.now());
                insert.execute();
                query.setInt(1, id);
                try (ResultSet row = query.executeQuery()) {
                    missed += row.next() ? 0 : 1;
                }
            }
        }
        System.out.println("H2 missed " + missed + " of " + ROWS + " rows");
    }

    /** The default limit is 50 permits in 500 ns, which one thread cannot reach unless its clock stands still. */
    private static void takePermits() {
        RateLimiter limiter = RateLimiter.ofDefaults("default");
        int delayed = 0;
        long start = System.nanoTime();
        for (int i = 0; i < PERMITS; i++) {
            delayed += limiter.reservePermission() == 0 ? 0 : 1;
        }
        long rate = PERMITS * 1_000_000_000L / (System.nanoTime() - start);
        System.out.println("Resilience4j delayed " + delayed + " of " + PERMITS + " permits, at " + rate + " a second");
    }

    private static void serveRequests(Path folder) throws IOException, LifecycleException, InterruptedException {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setBaseDir(folder.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        AccessLogValve log = new AccessLogValve();
        log.setPattern("%D");
        log.setRotatable(false);
        log.setBuffered(false);
        tomcat.getHost().getPipeline().addValve(log);
        Tomcat.addServlet(tomcat.addContext("", null), "empty", new Empty()).addMapping("/");
        tomcat.start();
        URL url = URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/")
                .toURL();
        for (int i = 0; i < REQUESTS; i++) {
            try (InputStream body = url.openStream()) {
                body.readAllBytes();
            }
        }
        // Tomcat logs a request after it has answered, so stopping at once could lose the last line.
        Path logged = folder.resolve("logs/access_log");
        for (int tries = 0; tries < 1_000 && Files.readAllLines(logged).size() < REQUESTS; tries++) {
            Thread.sleep(10);
        }
        tomcat.stop();
        List<String> micros = Files.readAllLines(logged);
        long wrong = micros.stream().filter(line -> Long.parseLong(line) <= 0).count();
        System.out.println("Tomcat logged " + wrong + " latencies of zero or less in " + micros.size());
    }

    /** A busy machine can make any wait late, so only the promptest shows the clock. */
    private static void timeWaits(String name, Callable<?> wait) throws Exception {
        long shortest = Long.MAX_VALUE;
        for (int i = 0; i < WAITS; i++) {
            long start = System.nanoTime();
            wait.call();
            shortest = Math.min(shortest, System.nanoTime() - start);
        }
        System.out.println(
                "The shortest wait of " + WAIT_MILLIS + " ms by " + name + " took " + shortest / 1000 + " us");
    }

    private static final class Empty extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) {}
    }
}
