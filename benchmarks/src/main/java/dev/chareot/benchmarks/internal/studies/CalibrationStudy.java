package dev.chareot.benchmarks.internal.studies;

import dev.chareot.benchmarks.ResultTable;
import dev.chareot.benchmarks.Study;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.Settings;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Fits a machine file to this host, and checks its predictions against real runs. */
public final class CalibrationStudy {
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
  private @Nullable FittedHostModel fit;

  private CalibrationStudy(Consumer<String> machineFile, Consumer<String> warnings) {
    this.warnings = warnings;
    this.machineFile = machineFile;
  }

  /** Creates the study. It passes on the machine file's text as soon as that is fitted. */
  public static Study study(Consumer<String> machineFile, Consumer<String> warnings) {
    CalibrationStudy host = new CalibrationStudy(machineFile, warnings);
    return new Study(
        PREFACE,
        List.of(
            new Study.Part("fit", () -> List.of(host.fittedSettings())),
            new Study.Part("check stencil", () -> List.of(host.check("stencil", "--hotspot"))),
            new Study.Part("check md", () -> List.of(host.check("md")))));
  }

  private FittedHostModel fit() {
    if (fit == null) {
      fit = FittedHostModel.measure();
      machineFile.accept(fit.file());
      if (fit.speed() < LEAST_IDLE_SPEED) {
        warnings.accept(
            "a worker got only %.0f%% of a core, so the fit is that of a busy host"
                .formatted(100 * fit.speed()));
      }
    }
    return fit;
  }

  private ResultTable fittedSettings() {
    ResultTable table =
        new ResultTable(
            "a message, at processor speed " + ResultTable.rounded(fit().speed()), "setting", "ns");
    table.add("processor.local", "fitted", fit().localNanos());
    table.add("cores.overhead", "fitted", fit().overheadNanos());
    table.add("cores.latency", "fitted", fit().latencyNanos());
    return table;
  }

  private ResultTable check(String program, String... arguments) {
    ResultTable table = new ResultTable(program, "workers, balancer", "ms/step");
    for (int workers = 1; workers <= 2; workers++) {
      for (String strategy : STRATEGIES) {
        Settings settings =
            new Settings()
                .machine(fit().machine(workers))
                .workers(workers)
                .steps(STEPS)
                .seed(1)
                .balancer(SilentRunner.strategy(strategy));
        RunReport<?> report = SilentRunner.bundled(settings, program, arguments);
        String point = workers + ", " + strategy;
        table.add(
            point,
            "measured",
            report.phases().size() == 1
                ? report.wallMsPerStep()
                : secondHalfMean(report, Phase::wallMsPerStep));
        table.add(
            point,
            "predicted",
            secondHalfMean(report, phase -> phase.prediction().orElseThrow().stepMs()));
      }
    }
    return table;
  }

  /** The mean over the second half of the phases. */
  private static double secondHalfMean(RunReport<?> report, ToDoubleFunction<Phase> figure) {
    return report.phases().stream()
        .skip(report.phases().size() / 2)
        .mapToDouble(figure)
        .average()
        .orElseThrow();
  }
}
