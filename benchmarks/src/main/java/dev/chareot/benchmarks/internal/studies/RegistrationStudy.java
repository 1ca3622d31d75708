package dev.chareot.benchmarks.internal.studies;

import dev.chareot.benchmarks.ResultTable;
import dev.chareot.benchmarks.Study;
import dev.chareot.machine.Machine;
import dev.chareot.machine.Move;
import dev.chareot.machine.Network;
import dev.chareot.machine.Prediction;
import dev.chareot.machine.Timeline;
import dev.chareot.runtime.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Compares the ways to register memory on InfiniBand, following Li et al. (SC16). */
public final class RegistrationStudy {
  private static final String PREFACE =
      """
      Modelled, for 40 steps of a stencil of 512 chares with block 32 on infiniband:64, mapped by topo.
      Its work is measured on this host. Pinned memory is the peak on any node.""";

  private static final String MACHINE = "infiniband:64";
  private static final Shape CHARES = Shape.of(8, 8, 8);
  private static final int BLOCK = 32;
  private static final int STEPS = 40;
  private static final int PERCENT = 100;
  private static final double BYTES_PER_MIB = 1 << 20;
  private static final String PREFETCH = "odp+prefetch";
  private static final List<String> POLICIES = List.of("copy", "pin", "pin-cache", "odp", PREFETCH);

  /** The time of a prefetch is assumed to be about that of a system call. */
  private static final String PREFETCH_TIME = "5 us";

  private final StencilCostModel costs = StencilCostModel.measure(BLOCK);
  private final Timeline timeline = costs.timeline(CHARES, STEPS);
  private final Machine plain = Machine.parse(MACHINE, 1);
  private final int[] mapping =
      new CapturedProgram(costs.graph(CHARES), timeline).mapping("topo", plain).toArray();

  private RegistrationStudy() {}

  /** Creates the study, without running it. */
  public static Study study() {
    return new Study(
        PREFACE,
        List.of(new Study.Part("reuse and migration", () -> new RegistrationStudy().tables())));
  }

  private List<ResultTable> tables() {
    String reused = "buffers reused, %";
    String moved = "chares moved every 40 steps, %";
    ResultTable reuseTime = new ResultTable("time as reuse falls", reused, "ms/step");
    ResultTable reusePinned = new ResultTable("pinned memory as reuse falls", reused, "MiB");
    ResultTable moveTime = new ResultTable("time with migration", moved, "ms/step");
    ResultTable movePinned = new ResultTable("pinned memory with migration", moved, "MiB");
    for (String policy : POLICIES) {
      for (int reuse : List.of(100, 99, 90, 50, 0)) {
        add(reuseTime, reusePinned, reuse, policy, predict(policy, reuse, 0));
      }
      for (int share : List.of(0, 5, 25, 100)) {
        add(moveTime, movePinned, share, policy, predict(policy, PERCENT, share));
      }
    }
    return List.of(reuseTime, reusePinned, moveTime, movePinned);
  }

  private static void add(
      ResultTable time, ResultTable pinned, int point, String policy, Prediction step) {
    time.add(point, policy, step.stepMs() + step.moveMs() / STEPS);
    pinned.add(point, policy, (double) step.peakPinnedBytes() / BYTES_PER_MIB);
  }

  private Prediction predict(String policy, int reusedPercent, int movedPercent) {
    Map<String, String> settings = new HashMap<>();
    settings.put("memory.reuse", Double.toString((double) reusedPercent / PERCENT));
    settings.put("memory.registration", policy.equals(PREFETCH) ? "odp" : policy);
    if (policy.equals(PREFETCH)) {
      settings.put("memory.prefetch", PREFETCH_TIME);
    }
    Network network = Machine.parse(MACHINE, 1, settings).network().orElseThrow();
    return network.predict(timeline, mapping, moves(movedPercent));
  }

  /** Chares drawn at random, each of which has come from the next node. */
  private List<Move> moves(int percent) {
    return new Random(1)
        .ints(0, CHARES.size())
        .distinct()
        .limit((long) CHARES.size() * percent / PERCENT)
        .mapToObj(
            chare -> new Move(chare, (mapping[chare] + 1) % plain.processors(), costs.stateBytes()))
        .toList();
  }
}
