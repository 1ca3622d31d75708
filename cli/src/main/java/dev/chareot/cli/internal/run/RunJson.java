package dev.chareot.cli.internal.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.chareot.cli.internal.output.PredictionJson;
import dev.chareot.runtime.Phase;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.RunSummary;
import dev.chareot.runtime.observation.ClusterLayout;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run as the JSON that scripts read. */
final class RunJson {
  private static final ObjectWriter WRITER = new ObjectMapper().writerWithDefaultPrettyPrinter();

  record RunEntry(
      String app,
      String machine,
      int processors,
      int workers,
      int jvms,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ClusterEntry cluster,
      long chares,
      int steps,
      double wallMsPerStep,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable SummaryEntry summary,
      List<PhaseEntry> phases,
      Object result) {}

  record ClusterEntry(List<JvmEntry> members, List<ClusterLayout.Link> links) {}

  record JvmEntry(String host, int port, int workers, int idleWorkers, List<Integer> nodes) {}

  record SummaryEntry(
      RunSummary.@Nullable Stretch before,
      RunSummary.Stretch after,
      double speedUp,
      int balancings,
      double heldMs,
      double backgroundMs,
      boolean planUnused,
      String bottleneck,
      double workerImbalance,
      double busyShare,
      double coreShare) {}

  record PhaseEntry(
      int step,
      int length,
      long hopBytes,
      double hopsPerByte,
      double imbalance,
      long maxLinkBytes,
      long bytesBetweenJvms,
      long broadcastBytes,
      long reductionBytes,
      int migrations,
      long migrationBytes,
      double balanceMs,
      double msPerStep,
      @JsonUnwrapped @Nullable PredictionJson prediction) {}

  private RunJson() {}

  /**
   * The JSON text of a run.
   *
   * @param app the name that the program was started by
   * @throws IllegalArgumentException if the program's result has no JSON form
   */
  static String of(String app, RunReport<?> report) {
    Object result = report.result();
    RunEntry run =
        new RunEntry(
            app,
            report.machine().name(),
            report.machine().processors(),
            report.workers(),
            report.jvms(),
            report.cluster().jvms().isEmpty() ? null : entry(report.cluster()),
            report.chares(),
            report.steps(),
            report.wallMsPerStep(),
            report.summary().map(RunJson::entry).orElse(null),
            report.phases().stream().map(RunJson::entry).toList(),
            result == null ? Map.of() : result);
    try {
      return WRITER.writeValueAsString(run) + "\n";
    } catch (JsonProcessingException unfit) {
      throw new IllegalArgumentException(
          "the program's result has no JSON form; return a record or a map ("
              + unfit.getOriginalMessage()
              + ")",
          unfit);
    }
  }

  private static ClusterEntry entry(ClusterLayout cluster) {
    return new ClusterEntry(cluster.jvms().stream().map(RunJson::entry).toList(), cluster.links());
  }

  private static JvmEntry entry(ClusterLayout.Jvm jvm) {
    return new JvmEntry(
        jvm.host(),
        jvm.port(),
        jvm.workers(),
        jvm.idleWorkers(),
        jvm.nodes().stream().boxed().toList());
  }

  private static PhaseEntry entry(Phase phase) {
    return new PhaseEntry(
        phase.step(),
        phase.steps(),
        Math.round(phase.hopBytes()),
        phase.hopsPerByte(),
        phase.imbalance(),
        Math.round(phase.maxLinkBytes()),
        Math.round(phase.bytesBetweenJvms()),
        Math.round(phase.broadcastBytes()),
        Math.round(phase.reductionBytes()),
        phase.migrations(),
        phase.migrationBytes(),
        phase.balanceMs(),
        phase.wallMsPerStep(),
        phase.prediction().map(PredictionJson::of).orElse(null));
  }

  private static SummaryEntry entry(RunSummary summary) {
    return new SummaryEntry(
        summary.before().orElse(null),
        summary.after(),
        summary.speedUp(),
        summary.balancings(),
        summary.heldMs(),
        summary.backgroundMs(),
        summary.planUnused(),
        summary.bottleneck().name().toLowerCase(Locale.ROOT).replace('_', '-'),
        summary.workerImbalance(),
        summary.busyShare(),
        summary.coreShare());
  }
}
