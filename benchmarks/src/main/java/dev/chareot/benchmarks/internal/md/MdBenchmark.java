package dev.chareot.benchmarks.internal.md;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chareot.benchmarks.BenchmarkCase;
import dev.chareot.benchmarks.ChareotLauncher;
import dev.chareot.benchmarks.MdBenchmarkOptions;
import dev.chareot.benchmarks.PairedResult;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Times molecular dynamics, beside other programs if there is a script that runs them. */
public final class MdBenchmark {
  static final String TORUS = "torus:4x4x4";
  private static final String MS_PER_STEP = "ms/step";
  private static final String RATIO = "ratio";

  private final MdBenchmarkOptions options;
  private final MdSystemRunner runner;

  // For each round, the time of a step here, and the peers' times.
  private final List<Double> ownTimes = new ArrayList<>();
  private final List<JsonNode> peerTimes = new ArrayList<>();

  private MdBenchmark(MdBenchmarkOptions options, MdSystemRunner runner) {
    this.options = options;
    this.runner = runner;
  }

  /** The cases of the given configurations; by default DHFR, or else the built-in system. */
  public static List<BenchmarkCase> cases(MdBenchmarkOptions options, ChareotLauncher launcher) {
    if (options.rounds() < 1) {
      throw new BadInputException("--rounds must be 1 or more, not " + options.rounds());
    }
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
    cases.add(new BenchmarkCase(name + " chareot", MS_PER_STEP, () -> alone().median()));
    if (options.peers() != null) {
      for (String peer : List.of("openmm", "gromacs")) {
        String ratio = name + " time over " + peer;
        cases.add(
            new BenchmarkCase(name + " " + peer, MS_PER_STEP, () -> beside(peer).baselineMedian()));
        cases.add(new BenchmarkCase(ratio, RATIO, () -> beside(peer).value()));
        if (options.rounds() > 1) {
          cases.add(new BenchmarkCase(ratio + ", least", RATIO, () -> beside(peer).lowest()));
          cases.add(new BenchmarkCase(ratio + ", most", RATIO, () -> beside(peer).highest()));
        }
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
    return runner.report(options.steps(), withWorkers(runFlags));
  }

  private List<String> withWorkers(String... runFlags) {
    List<String> all = new ArrayList<>(List.of("--workers", Integer.toString(options.workers())));
    all.addAll(List.of(runFlags));
    return all;
  }

  private PairedResult alone() {
    runRounds();
    return new PairedResult(runner.name(), MS_PER_STEP, ownTimes, List.of(), null);
  }

  private PairedResult beside(String peer) {
    runRounds();
    List<Double> theirs =
        peerTimes.stream().map(times -> times.path(peer).asDouble(Double.NaN)).toList();
    return new PairedResult(runner.name(), MS_PER_STEP, ownTimes, theirs, null);
  }

  private void runRounds() {
    while (ownTimes.size() < options.rounds()) {
      if (options.peers() != null) {
        peerTimes.add(timePeers());
      }
      runner.forget(options.steps(), withWorkers());
      ownTimes.add(msPerStep());
    }
  }

  private JsonNode timePeers() {
    return JsonSubprocess.runForJson(
        List.of(
            "python3",
            "-B",
            String.valueOf(options.peers()),
            "time",
            runner.system().get(0),
            Integer.toString(options.workers())));
  }
}
