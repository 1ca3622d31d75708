package dev.chareot.monitoring;

import com.sun.net.httpserver.HttpServer;
import dev.chareot.monitoring.internal.meters.MeterRegistrar;
import dev.chareot.monitoring.internal.page.AllowedHosts;
import dev.chareot.monitoring.internal.page.PageAssembler;
import dev.chareot.monitoring.internal.page.ReadOnlyHandler;
import dev.chareot.monitoring.internal.page.ReadOnlyHandler.Content;
import dev.chareot.runtime.RunObserver;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.util.NamedThreadFactory;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A read-only server: a run's live page at {@code /}, and its meters and the JVM's at {@code
 * /metrics} for Prometheus.
 */
public final class Dashboard implements AutoCloseable {
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4";
  private static final Pattern PICTURE = Pattern.compile("/pictures/(\\d{1,9})");
  private static final int THREADS = 4;

  private final RunPage page;
  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, new NamedThreadFactory("chareot-dashboard"));
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics collections = new JvmGcMetrics();
  private final RunMeters meters;

  private Dashboard(RunPage page, HttpServer server) {
    this.page = page;
    this.server = server;
    this.meters = new RunMeters(withJvmMeters(), page.name(), false);
  }

  /**
   * Starts serving a page.
   *
   * @param address port 0 picks a free one
   * @param hosts what requests may call the server, besides the address's own name and loopback's
   * @throws IOException if the address is in use, or is not this host's
   * @throws IllegalArgumentException if one of the hosts is not a name or an address
   */
  public static Dashboard start(RunPage page, InetSocketAddress address, Collection<String> hosts)
      throws IOException {
    AllowedHosts allowed =
        new AllowedHosts(
            Stream.concat(hosts.stream(), Stream.of(address.getHostString(), hostOf(address)))
                .toList());
    Dashboard dashboard = new Dashboard(page, HttpServer.create(address, 0));
    dashboard.server.createContext("/", new ReadOnlyHandler(allowed, dashboard::contentAt));
    dashboard.server.setExecutor(dashboard.threads);
    dashboard.server.start();
    return dashboard;
  }

  private MeterRegistry withJvmMeters() {
    registry.config().commonTags(MeterRegistrar.tagOf(page.name()));
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    collections.bindTo(registry);
    return registry;
  }

  /** What the run must be given as its observer. It feeds both the page and the meters. */
  public RunObserver observer() {
    return page.andThen(meters);
  }

  /** Where a browser on this host finds the page. */
  public URI uri() {
    return URI.create(
        "http://" + hostOf(server.getAddress()) + ":" + server.getAddress().getPort() + "/");
  }

  private static String hostOf(InetSocketAddress socket) {
    InetAddress address = socket.getAddress();
    if (address == null || address.isAnyLocalAddress()) {
      return "localhost";
    }
    if (address instanceof Inet6Address) {
      return address.isLoopbackAddress() ? "[::1]" : "[" + address.getHostAddress() + "]";
    }
    return address.getHostAddress();
  }

  private Optional<Content> contentAt(String path) {
    Matcher picture = PICTURE.matcher(path);
    if (picture.matches()) {
      int number = Integer.parseInt(picture.group(1));
      return page.history().map(run -> run.pictures().get(number)).map(Dashboard::json);
    }
    return switch (path) {
      case "/" -> Optional.of(new Content("text/html", PageAssembler.of(RunPage.SOURCE, null)));
      case "/metrics" -> Optional.of(new Content(PROMETHEUS_TEXT, registry.scrape()));
      case "/state" -> page.history().map(run -> json(run.snapshot().state()));
      default -> Optional.empty();
    };
  }

  private static Content json(Object data) {
    return new Content("application/json", PageAssembler.json(data));
  }

  /** Stops serving, and frees the port. */
  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    collections.close();
    registry.close();
  }
}
