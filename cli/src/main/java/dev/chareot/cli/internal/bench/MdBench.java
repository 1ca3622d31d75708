package dev.chareot.cli.internal.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times molecular dynamics, beside other programs if there is a script that runs them. */
public final class MdBench {
  static final String TORUS = "torus:4x4x4";
  private static final String MS_PER_STEP = "ms/step";
  private static final String RATIO = "ratio";

  private final MdFlags flags;
  private final MdRuns runs;
  private @Nullable JsonNode peerTimes;

  private MdBench(MdFlags flags, MdRuns runs) {
    this.flags = flags;
    this.runs = runs;
  }

  /** The cases of the given configurations; by default DHFR, or else the built-in system. */
  public static List<BenchCase> cases(MdFlags flags) {
    List<MdRuns> systems = MdRuns.of(flags);
    if (flags.peers != null) {
      if (systems.get(0).system().isEmpty()) {
        throw new BadInputException(
            "--peers needs a --config, because peers cannot run the built-in system");
      }
      MdRuns.requireFile(flags.peers);
    }
    return systems.stream().flatMap(runs -> new MdBench(flags, runs).figures().stream()).toList();
  }

  private List<BenchCase> figures() {
    String name = runs.name();
    List<BenchCase> cases = new ArrayList<>();
    cases.add(new BenchCase(name + " chareot", MS_PER_STEP, this::msPerStep));
    if (flags.peers != null) {
      for (String peer : List.of("openmm", "gromacs")) {
        cases.add(new BenchCase(name + " " + peer, MS_PER_STEP, () -> peerMsPerStep(peer)));
        cases.add(
            new BenchCase(
                name + " time over " + peer, RATIO, () -> msPerStep() / peerMsPerStep(peer)));
      }
    }
    cases.add(
        new BenchCase(
            name + " " + TORUS + " over no machine",
            RATIO,
            () -> msPerStep("--machine", TORUS) / msPerStep()));
    String copies = flags.replicate;
    if (copies != null) {
      cases.add(
          new BenchCase(
              name + " " + copies + " over one, per atom",
              RATIO,
              () -> msPerAtom("--replicate", copies) / msPerAtom()));
    }
    return cases;
  }

  private double msPerStep(String... options) {
    return run(options).required("wallMsPerStep").asDouble();
  }

  private double msPerAtom(String... options) {
    return msPerStep(options) / run(options).required("result").required("atoms").asInt();
  }

  private JsonNode run(String... options) {
    List<String> all = new ArrayList<>(List.of("--workers", Integer.toString(flags.workers)));
    all.addAll(List.of(options));
    return runs.report(flags.steps, all);
  }

  private double peerMsPerStep(String peer) {
    if (peerTimes == null) {
      peerTimes =
          Child.printingJson(
              List.of(
                  "python3",
                  "-B",
                  String.valueOf(flags.peers),
                  "time",
                  runs.system().get(0),
                  Integer.toString(flags.workers)));
    }
    return peerTimes.path(peer).asDouble(Double.NaN);
  }
}
