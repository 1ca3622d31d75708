package dev.chareot.runtime.internal.levels;

import dev.chareot.balancers.Mapping;
import dev.chareot.runtime.internal.measurement.DistributedPhases;
import dev.chareot.runtime.internal.measurement.PhaseTotals;
import dev.chareot.runtime.internal.migration.MigrationRound;
import dev.chareot.runtime.internal.model.AbortException;
import dev.chareot.runtime.internal.model.ChareCollection;
import dev.chareot.runtime.internal.model.CollectionLayout;
import dev.chareot.runtime.internal.model.CollectionRegistry;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.RunPlan;
import dev.chareot.runtime.internal.multilevel.VertexIds;
import dev.chareot.runtime.internal.transport.Sender;
import dev.chareot.runtime.internal.transport.Tree;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Decides on the root whether a run is in levels, and starts its tasks, one of each kind at a time.
 */
public final class LevelsRoot implements DistributedPhases {
  /** Asks for a plan from the phase that has just ended, and not from the current one. */
  public static final int ENDED_PHASE = -1;

  private final Tree tree;
  private final RunConfiguration settings;
  private final CollectionRegistry registry;
  private final Supplier<List<ChareCollection>> started;
  private final MigrationRound migrations;
  private boolean inLevels;
  private boolean settingsKnown;
  private long nextSession;
  private PlanMemory memory;
  private Consumer<PhaseTotals> whenScored = totals -> {};
  private volatile Function<CoarseProblem, Optional<Mapping>> strategy =
      problem -> Optional.empty();
  private volatile boolean abandoned;
  private PlanListener whenPlanned = (movesChares, cpuNanos) -> {};

  /** Is told of a finished plan, on the root's thread. */
  @FunctionalInterface
  public interface PlanListener {
    void planned(boolean movesChares, long cpuNanos);
  }

  /**
   * Creates the root's side.
   *
   * @param started gives the collections whose chares have been started
   */
  public LevelsRoot(
      Sender sender,
      Tree tree,
      RunConfiguration settings,
      CollectionRegistry registry,
      Supplier<List<ChareCollection>> started,
      RunPlan plan,
      MigrationRound migrations) {
    this.tree = tree;
    this.settings = settings;
    this.registry = registry;
    this.started = started;
    this.migrations = migrations;
    this.memory = PlanMemory.first(plan.isRegrouped(), plan.inheritsMapping());
    sender.openHere(new LevelsNode.Listen(new Results()));
  }

  private final class Results implements LevelsNode.Listener {
    @Override
    public Optional<Mapping> map(CoarseProblem problem) {
      Function<CoarseProblem, Optional<Mapping>> once = strategy;
      strategy = unused -> Optional.empty();
      return once.apply(problem);
    }

    @Override
    public boolean isPlanAbandoned() {
      return abandoned;
    }

    @Override
    public void scored(PhaseTotals totals) {
      whenScored.accept(totals);
    }

    @Override
    public void planned(JvmTasks.Planned plan) {
      memory = abandoned ? memory : plan.memory();
      whenPlanned.planned(plan.movesChares(), plan.cpuNanos());
    }
  }

  @Override
  public void runStarted() {
    if (registry.roster().jvms() > VertexIds.MOST_JVMS) {
      throw new AbortException(
          "the phases of at most " + VertexIds.MOST_JVMS + " JVMs can be measured");
    }
    if (settings.wantsTimelines() && isKnownToBeInLevels()) {
      tree.broadcast(new LevelsNode.StopTimeline());
    }
  }

  private boolean isKnownToBeInLevels() {
    inLevels |=
        registry.roster().jvms() > 1 && registry.denseChares() > settings.balancing().levelsAbove();
    return inLevels;
  }

  /** The root knows the sizes of arrays and groups, but only the workers those of maps. */
  @Override
  public void ifInLevels(Runnable then, Runnable otherwise) {
    if (isKnownToBeInLevels()) {
      then.run();
    } else if (registry.roster().jvms() == 1
        || registry.declared().stream()
            .noneMatch(made -> made.layout() instanceof CollectionLayout.Sparse)) {
      otherwise.run();
    } else {
      tree.reduce(
          new LevelsNode.CountChares(),
          chares -> {
            inLevels |= chares > settings.balancing().levelsAbove();
            (inLevels ? then : otherwise).run();
          });
    }
  }

  @Override
  public void endPhase(
      int step, int steps, boolean forBalancer, boolean watched, Consumer<PhaseTotals> then) {
    whenScored = then;
    start(new LevelsTask.Score(step, steps, forBalancer, watched), () -> {});
  }

  /**
   * Starts a plan.
   *
   * @param phaseStep where the current phase began, or {@link #ENDED_PHASE}
   * @param mapper is called at most once, on any thread, and gives nothing if it fails
   * @param copied is run once the workers have copied their figures
   */
  public void plan(
      int step,
      int phaseStep,
      PlanGoal goal,
      Function<CoarseProblem, Optional<Mapping>> mapper,
      Runnable copied,
      PlanListener then) {
    strategy = mapper;
    abandoned = false;
    whenPlanned = then;
    start(
        new LevelsTask.Plan(step, phaseStep, goal, memory, LargestArray.among(started.get())),
        copied);
  }

  /**
   * Gives up the plan that is being made. Its listener is still told, once the JVMs have stopped.
   */
  public void abandonPlan() {
    abandoned = true;
  }

  /** Has the JVMs carry out the last plan. */
  public void carryOut(Consumer<MoveCounts> then) {
    migrations.start(new LevelsNode.CarryOut(), then);
  }

  private void start(LevelsTask task, Runnable then) {
    tree.reduce(
        new LevelsNode.Start(
            nextSession++, task, settingsKnown ? null : LevelsSettings.of(settings)),
        handedIn -> {
          settingsKnown = true;
          then.run();
        });
  }
}
