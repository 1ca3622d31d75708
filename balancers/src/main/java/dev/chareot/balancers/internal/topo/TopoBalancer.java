package dev.chareot.balancers.internal.topo;

import dev.chareot.balancers.LoadGraph;
import dev.chareot.balancers.Mapping;
import dev.chareot.balancers.Problem;
import dev.chareot.balancers.internal.assignment.NumberOption;
import dev.chareot.balancers.internal.assignment.TunableBalancer;
import dev.chareot.balancers.internal.topo.cost.MappingModel;
import dev.chareot.machine.Machine;
import java.util.List;
import java.util.Optional;

/**
 * Minimizes hop-bytes under the imbalance limit. {@link MappingSearch} finds a new mapping, and
 * {@link RemappingPolicy} decides what to do about one that is in use.
 */
public final class TopoBalancer implements TunableBalancer {
  private static final NumberOption HEADROOM = new NumberOption("headroom", 0, 1, false);
  private static final NumberOption HORIZON = new NumberOption("horizon", 1, 1e9, true);

  /**
   * The default headroom for a running program, whose next loads will differ from those measured.
   */
  private static final double HEADROOM_OF_PROGRAMS = 0.3;

  /**
   * The default headroom for timed loads, which repeat even less than a program's own count of its
   * work.
   */
  private static final double HEADROOM_FOR_TIMINGS = 0.8;

  /**
   * The default headroom where cores share a node, since load can then be evened out without adding
   * hops.
   */
  private static final double HEADROOM_ON_CORES = 0.9;

  private static final double DEFAULT_HORIZON_STEPS = 200;

  @Override
  public Mapping balance(Problem problem) {
    return map(problem, problem.machine());
  }

  /** Maps by the distances of a machine that has as many processors as the problem's. */
  static Mapping map(Problem problem, Machine machine) {
    double headroom = HEADROOM.in(problem, defaultHeadroom(problem, machine));
    double horizon = HORIZON.in(problem, DEFAULT_HORIZON_STEPS);
    if (problem.graph().chares() == 0 || machine.processors() == 1 || problem.outOfTime()) {
      return problem.current();
    }
    MappingModel model = MappingModel.of(problem, machine, headroom);
    Optional<ScoredMapping> found =
        problem.hasCurrent()
            ? Optional.of(new RemappingPolicy(model, horizon).decide())
            : MappingSearch.find(model, problem.effort());
    return OversizedChares.assignBySpeed(
        model, found.isPresent() ? Mapping.of(found.get().mapping()) : problem.current());
  }

  /**
   * Chooses the headroom by where the loads came from. Only a running program's chares belong to
   * collections.
   */
  private static double defaultHeadroom(Problem problem, Machine machine) {
    if (problem.hasTimedLoads()) {
      return HEADROOM_FOR_TIMINGS;
    }
    LoadGraph graph = problem.graph();
    if (graph.chares() == 0 || graph.collection(0).isEmpty()) {
      return 0;
    }
    return machine.coresPerNode() > 1 ? HEADROOM_ON_CORES : HEADROOM_OF_PROGRAMS;
  }

  @Override
  public String description() {
    return "keeps chares that communicate few hops apart, within the imbalance limit";
  }

  @Override
  public List<NumberOption> numberOptions() {
    return List.of(HEADROOM, HORIZON);
  }
}
