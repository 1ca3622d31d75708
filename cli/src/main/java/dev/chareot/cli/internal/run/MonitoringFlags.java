package dev.chareot.cli.internal.run;

import dev.chareot.runtime.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that show a run: live, as a report, or as a trace. */
final class MonitoringFlags {
  private static final int DEFAULT_TRACE_MB = 50;
  private static final int MOST_TRACE_MB = 2000;
  private static final long BYTES_PER_MB = 1_000_000;

  @Option(
      names = "--dashboard",
      paramLabel = "[HOST:]PORT",
      description = "Serve a live page and /metrics, by default on loopback; port 0 picks one.")
  @Nullable String dashboard;

  @Option(names = "--dashboard-hold", description = "Keep serving after the run, until Ctrl-C.")
  boolean hold;

  @Option(
      names = "--dashboard-allow-host",
      paramLabel = "NAME",
      split = ",",
      description = "A name or address that others reach the dashboard by; may be repeated.")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write the page as one file, even if the run fails or is interrupted.")
  @Nullable Path report;

  @Option(names = "--trace", paramLabel = "FILE", description = "Write a trace for Perfetto.")
  @Nullable Path trace;

  @Option(
      names = "--trace-limit",
      paramLabel = "MB",
      description = "The most that --trace writes (default: 50).")
  @Nullable Integer traceLimit;

  @Option(
      names = "--run-name",
      paramLabel = "NAME",
      description = "Names the run in meters, page and trace (default: the program's name).")
  @Nullable String name;

  /** Refuses flags that make no sense together. */
  void check() {
    require(!hold || dashboard != null, "--dashboard-hold needs --dashboard");
    require(hosts.isEmpty() || dashboard != null, "--dashboard-allow-host needs --dashboard");
    require(traceLimit == null || trace != null, "--trace-limit needs --trace");
    require(name == null || !name.isBlank(), "--run-name must not be blank");
  }

  long traceLimitBytes() {
    int megabytes = Objects.requireNonNullElse(traceLimit, DEFAULT_TRACE_MB);
    require(
        megabytes >= 1 && megabytes <= MOST_TRACE_MB,
        "--trace-limit must be from 1 to " + MOST_TRACE_MB + " MB, not " + megabytes);
    return megabytes * BYTES_PER_MB;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadInputException(otherwise);
    }
  }
}
