package dev.chareot.cli.internal.studies;

import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Fits a machine file to this host, and checks its predictions against real runs. */
public final class Calibration {
  private static final String PREFACE =
      """
      Measured on this host, which should be otherwise idle. The check sets predicted step times beside
      measured ones, over the second half of each run and without balancing points.""";

  /** A probe that gets less of its worker's time than this has been sharing the cores. */
  private static final double LEAST_IDLE_SPEED = 0.85;

  private static final int STEPS = 400;
  private static final List<String> STRATEGIES = List.of("none", "topo");

  private final Consumer<String> machineFile;
  private final Consumer<String> warnings;
  private @Nullable HostFit fit;

  private Calibration(Consumer<String> machineFile, Consumer<String> warnings) {
    this.warnings = warnings;
    this.machineFile = machineFile;
  }

  /** The fit and the check. The machine file's text is handed over as soon as it is fitted. */
  public static Study study(Consumer<String> machineFile, Consumer<String> warnings) {
    Calibration host = new Calibration(machineFile, warnings);
    return new Study(
        PREFACE,
        List.of(
            new Study.Part("fit", () -> List.of(host.figures())),
            new Study.Part("check stencil", () -> List.of(host.check("stencil", "--hotspot"))),
            new Study.Part("check md", () -> List.of(host.check("md")))));
  }

  private HostFit fit() {
    if (fit == null) {
      fit = HostFit.measure();
      machineFile.accept(fit.file());
      if (fit.speed() < LEAST_IDLE_SPEED) {
        warnings.accept(
            "a worker got only %.0f%% of a core, so the fit is that of a busy host"
                .formatted(100 * fit.speed()));
      }
    }
    return fit;
  }

  private Panel figures() {
    Panel panel =
        new Panel("a message, at processor speed " + Panel.rounded(fit().speed()), "setting", "ns");
    panel.add("processor.local", "fitted", fit().localNanos());
    panel.add("cores.overhead", "fitted", fit().overheadNanos());
    panel.add("cores.latency", "fitted", fit().latencyNanos());
    return panel;
  }

  private Panel check(String program, String... arguments) {
    Panel panel = new Panel(program, "workers, balancer", "ms/step");
    for (int workers = 1; workers <= 2; workers++) {
      for (String strategy : STRATEGIES) {
        Settings settings =
            new Settings()
                .machine(fit().machine(workers))
                .workers(workers)
                .steps(STEPS)
                .seed(1)
                .balancer(Runs.strategy(strategy));
        RunReport<?> report = Runs.bundled(settings, program, arguments);
        String point = workers + ", " + strategy;
        panel.add(
            point,
            "measured",
            report.phases().size() == 1
                ? report.wallMsPerStep()
                : late(report, Phase::wallMsPerStep));
        panel.add(
            point, "predicted", late(report, phase -> phase.prediction().orElseThrow().stepMs()));
      }
    }
    return panel;
  }

  /** The mean over the second half of the phases. */
  private static double late(RunReport<?> report, ToDoubleFunction<Phase> figure) {
    return report.phases().stream()
        .skip(report.phases().size() / 2)
        .mapToDouble(figure)
        .average()
        .orElseThrow();
  }
}
