package dev.chareot.benchmarks.internal.md;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chareot.benchmarks.BenchmarkCase;
import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.benchmarks.MdBenchmarkOptions;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times molecular dynamics, beside other programs if there is a script that runs them. */
public final class MdBenchmark {
  static final String TORUS = "torus:4x4x4";
  private static final String MS_PER_STEP = "ms/step";
  private static final String RATIO = "ratio";

  private final MdBenchmarkOptions options;
  private final MdSystemRunner runner;
  private @Nullable JsonNode peerTimes;

  private MdBenchmark(MdBenchmarkOptions options, MdSystemRunner runner) {
    this.options = options;
    this.runner = runner;
  }

  /** The cases of the given configurations; by default DHFR, or else the built-in system. */
  public static List<BenchmarkCase> cases(MdBenchmarkOptions options, ChareotLauncher launcher) {
    List<MdSystemRunner> systems = MdSystemRunner.of(options, launcher);
    if (options.peers() != null) {
      if (systems.get(0).system().isEmpty()) {
        throw new BadInputException(
            "--peers needs a --config, because peers cannot run the built-in system");
      }
      MdInputs.requireFile(options.peers());
    }
    return systems.stream()
        .flatMap(runner -> new MdBenchmark(options, runner).listCases().stream())
        .toList();
  }

  private List<BenchmarkCase> listCases() {
    String name = runner.name();
    List<BenchmarkCase> cases = new ArrayList<>();
    cases.add(new BenchmarkCase(name + " chareot", MS_PER_STEP, this::msPerStep));
    if (options.peers() != null) {
      for (String peer : List.of("openmm", "gromacs")) {
        cases.add(new BenchmarkCase(name + " " + peer, MS_PER_STEP, () -> peerMsPerStep(peer)));
        cases.add(
            new BenchmarkCase(
                name + " time over " + peer, RATIO, () -> msPerStep() / peerMsPerStep(peer)));
      }
    }
    cases.add(
        new BenchmarkCase(
            name + " " + TORUS + " over no machine",
            RATIO,
            () -> msPerStep("--machine", TORUS) / msPerStep()));
    String copies = options.replicate();
    if (copies != null) {
      cases.add(
          new BenchmarkCase(
              name + " " + copies + " over one, per atom",
              RATIO,
              () -> msPerAtom("--replicate", copies) / msPerAtom()));
    }
    return cases;
  }

  private double msPerStep(String... runFlags) {
    return run(runFlags).required("wallMsPerStep").asDouble();
  }

  private double msPerAtom(String... runFlags) {
    return msPerStep(runFlags) / run(runFlags).required("result").required("atoms").asInt();
  }

  private JsonNode run(String... runFlags) {
    List<String> all = new ArrayList<>(List.of("--workers", Integer.toString(options.workers())));
    all.addAll(List.of(runFlags));
    return runner.report(options.steps(), all);
  }

  private double peerMsPerStep(String peer) {
    if (peerTimes == null) {
      peerTimes =
          JsonSubprocess.runForJson(
              List.of(
                  "python3",
                  "-B",
                  String.valueOf(options.peers()),
                  "time",
                  runner.system().get(0),
                  Integer.toString(options.workers())));
    }
    return peerTimes.path(peer).asDouble(Double.NaN);
  }
}
