package dev.chareot.cli.internal.run;

import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say where the JVM that leads a run shows it, and puts its result. */
final class ResultFlags {
  @Option(names = "--json", paramLabel = "FILE", description = "Write the phases and the result.")
  @Nullable Path json;

  @Mixin MonitoringFlags monitoring = new MonitoringFlags();

  boolean isAnyGiven() {
    return Stream.of(
            json, monitoring.dashboard, monitoring.report, monitoring.trace, monitoring.name)
        .anyMatch(Objects::nonNull);
  }
}
