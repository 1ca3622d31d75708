package dev.chareot.runtime.internal.run;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.internal.checkpoint.Checkpoint;
import dev.chareot.runtime.internal.checkpoint.Keeper;
import dev.chareot.runtime.internal.host.Host;
import dev.chareot.runtime.internal.serialization.objects.StableNames;
import dev.chareot.runtime.observation.RunSetup;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Takes a run from its start to its report, with a new attempt whenever a JVM comes or goes. */
public final class Supervisor<R extends @Nullable Object> {
  private final Configuration settings;
  private final Host host;
  private final Program<R> program;
  private final Keeper keeper;
  private final ActiveRuns active;
  private final long originNanos = System.nanoTime();

  private record Setup(
      Machine machine, int workers, int jvms, String balancer, LoadSource load, boolean simulated)
      implements RunSetup {}

  private Supervisor(
      Configuration settings, Host host, Program<R> program, Keeper keeper, ActiveRuns active) {
    this.active = active;
    this.settings = settings;
    this.host = host;
    this.program = program;
    this.keeper = keeper;
  }

  /**
   * Runs a program.
   *
   * @param stopWanted whether the user has asked for a checkpoint and an end
   */
  public static <R extends @Nullable Object> RunReport<R> run(
      Configuration settings,
      Host host,
      Program<R> program,
      List<String> arguments,
      BooleanSupplier stopWanted,
      ActiveRuns active) {
    try (Keeper keeper = Keeper.open(settings, stopWanted, host)) {
      return new Supervisor<>(settings, host, program, keeper, active).supervise(arguments);
    }
  }

  private RunReport<R> supervise(List<String> arguments) {
    Premise restored = keeper.restored().map(from -> premiseOf(from, arguments)).orElse(null);
    if (restored != null || settings.checkpoints().folder() != null) {
      keeper.inputs().recordArguments(restored == null ? arguments : restored.arguments());
    }
    ProgramRunner first = prepare(null, restored, arguments);
    settings.observer().runStarted(setupOf(first.run()));
    RunReport<R> report;
    try {
      report = persist(first);
    } catch (RuntimeException | Error thrown) {
      settings.observer().runFailed(thrown);
      throw thrown;
    }
    settings.observer().runFinished(report);
    return report;
  }

  /** A restart that gives no arguments has those of the run that wrote the checkpoint. */
  private Premise premiseOf(Checkpoint from, List<String> arguments) {
    Premise premise = from.summary().premise();
    String name = StableNames.of(program.getClass());
    // The checkpoint may be from before the program's class had a tag.
    if (!List.of(name, program.getClass().getName()).contains(premise.program())) {
      throw from.refusal("it is of " + premise.program() + ", not " + name);
    }
    if (settings.steps().orElse(Integer.MAX_VALUE) < from.summary().step()) {
      throw from.refusal("it is at step " + from.summary().step() + ", which is past --steps");
    }
    if (from.summary().groupsTakeSteps()
        && settings.machineNamed()
        && settings.machine().processors() > premise.mostProcessors()) {
      throw from.refusal(
          "it has a group whose members take steps, so its machine cannot grow past "
              + premise.mostProcessors()
              + " processors");
    }
    if (arguments.isEmpty()) {
      return premise;
    }
    if (!program.workload(arguments).equals(program.workload(premise.arguments()))) {
      throw from.refusal(
          "it was written with the arguments '%s'; give those, or none"
              .formatted(String.join(" ", premise.arguments())));
    }
    return premise.with(arguments);
  }

  private RunReport<R> persist(ProgramRunner first) {
    for (ProgramRunner runner = first; ; ) {
      try {
        return execute(runner);
      } catch (RuntimeException thrown) {
        Run ended = runner.run();
        if (thrown instanceof BadInputException
            || !(ended.port().failure().getCause() instanceof Disruption disruption)) {
          throw thrown;
        }
        windUp(ended, disruption);
        Premise premise = ended.attempt().premise();
        runner = prepare(ended, premise, premise.arguments());
        settings.observer().regrouped(setupOf(runner.run()), runner.run().firstStep());
      }
    }
  }

  private RunReport<R> execute(ProgramRunner runner) {
    active.add(runner.run().port());
    try {
      return runner.execute(program);
    } finally {
      active.remove(runner.run().port());
    }
  }

  private void windUp(Run ended, Disruption disruption) {
    String news = ended.port().failure().getMessage();
    boolean nothingLost =
        disruption.planned() || (ended.attempt().number() > 0 && keeper.restored().isPresent());
    if (!nothingLost && !settings.checkpoints().recovers()) {
      throw new RunFailedException(
          news + "; with --checkpoint-every N a run outlives such a loss", null);
    }
    // The old root may still be writing a checkpoint, or telling the observer of a phase.
    ended.observation().awaitWorkers();
    keeper.rewind(nothingLost ? ended.output().shownLines() : 0);
    if (!disruption.planned()) {
      settings.observer().warning(news + "; going back to step " + keeper.firstStep());
    }
  }

  private ProgramRunner prepare(
      @Nullable Run before, @Nullable Premise known, List<String> arguments) {
    List<Integer> offers =
        host.muster(program.getClass(), settings, before == null ? null : before.roster());
    int workers = offers.stream().mapToInt(offer -> offer).sum();
    if (known != null
        && keeper.restored().filter(from -> from.summary().groupsTakeSteps()).isPresent()) {
      offers = offers.subList(0, Math.min(offers.size(), known.mostJvms()));
      workers = Math.min(known.mostProcessors(), offers.stream().mapToInt(offer -> offer).sum());
    }
    Configuration sized = settings.forWorkers(workers);
    Roster roster =
        Roster.of(offers, sized.machine(), settings.chaos().isPresent() ? Roster.EVERY_JVM : 0);
    Attempt attempt =
        new Attempt(
            before == null ? 0 : before.attempt().number() + 1,
            roster,
            known == null ? Premise.of(program, arguments, sized, roster) : grown(known, roster),
            keeper.firstStep(),
            settings.balancing().period(),
            settings.checkpoints().pauses(host.admitsJvms()),
            originNanos);
    return new ProgramRunner(sized, attempt, program.getClass(), keeper, host.newEngine(roster));
  }

  private Premise grown(Premise known, Roster roster) {
    long sizedAt = keeper.restored().map(from -> from.summary().journal().sizedAt()).orElse(-1L);
    return known.grownTo(roster, sizedAt);
  }

  private Setup setupOf(Run run) {
    return new Setup(
        run.machine(),
        run.workers(),
        run.roster().jvms(),
        settings.balancing().balancer().name(),
        settings.load(),
        settings.chaos().isPresent());
  }
}
