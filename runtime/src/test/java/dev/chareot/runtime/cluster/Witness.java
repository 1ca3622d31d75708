package dev.chareot.runtime.cluster;

import dev.chareot.balancers.Balancers;
import dev.chareot.runtime.Chareot;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunObserver;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import dev.chareot.runtime.observation.RunSetup;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Settings for a test, and what the run then prints and tells its observer. */
class Witness implements RunObserver {
  final List<String> warnings = new CopyOnWriteArrayList<>();
  final List<Integer> checkpoints = new CopyOnWriteArrayList<>();
  final List<Long> checkpointBytes = new CopyOnWriteArrayList<>();
  final List<Integer> jvms = new CopyOnWriteArrayList<>();
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  final Settings settings =
      new Settings()
          .workers(2)
          .balancer(Balancers.named("random", Witness.class.getClassLoader()))
          .balanceEvery(2)
          .out(new PrintStream(printed, true, StandardCharsets.UTF_8))
          .observer(this);

  /** What a plain run of the orchard gives. */
  static Orchard.Harvest harvestAfter(int steps) {
    return run(new Witness().settings.steps(steps).chaos(1), new Orchard()).result();
  }

  static <R> RunReport<R> run(Settings settings, Program<R> program, String... arguments) {
    try (Chareot chareot = Chareot.start(settings)) {
      return chareot.run(program, arguments);
    }
  }

  List<String> lines() {
    return printed.toString(StandardCharsets.UTF_8).lines().toList();
  }

  @Override
  public void warning(String message) {
    warnings.add(message);
  }

  @Override
  public void checkpointed(int step, long bytes, double milliseconds) {
    checkpoints.add(step);
    checkpointBytes.add(bytes);
  }

  @Override
  public void runStarted(RunSetup setup) {
    jvms.add(setup.jvms());
  }

  @Override
  public void regrouped(RunSetup setup, int step) {
    jvms.add(setup.jvms());
  }
}
