package dev.chareot.benchmarks.internal.studies;

import dev.chareot.apps.BundledPrograms;
import dev.chareot.balancers.Balancer;
import dev.chareot.balancers.Balancers;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Runs programs for a study, and discards what they print. */
final class SilentRunner {
  private SilentRunner() {}

  static RunReport<?> bundled(Settings settings, String name, String... arguments) {
    return of(settings, BundledPrograms.named(name).orElseThrow(), arguments);
  }

  static RunReport<?> of(Settings settings, Program<?> program, String... arguments) {
    PrintStream nowhere =
        new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
    try (Chareot chareot = Chareot.start(settings.out(nowhere))) {
      return chareot.run(program, arguments);
    }
  }

  static Balancer strategy(String name) {
    return Balancers.named(name, SilentRunner.class.getClassLoader());
  }
}
