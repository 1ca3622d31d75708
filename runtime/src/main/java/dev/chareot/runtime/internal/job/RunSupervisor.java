package dev.chareot.runtime.internal.job;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.RunFailedException;
import dev.chareot.runtime.RunReport;
import dev.chareot.runtime.internal.assembly.RunContext;
import dev.chareot.runtime.internal.layout.AttemptLayout;
import dev.chareot.runtime.internal.layout.JvmOffer;
import dev.chareot.runtime.internal.layout.NodeClaims;
import dev.chareot.runtime.internal.model.AttemptInterruption;
import dev.chareot.runtime.internal.model.ProgramInputs;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunAttempt;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.internal.model.StableNames;
import dev.chareot.runtime.internal.storage.Checkpoint;
import dev.chareot.runtime.internal.storage.RecoveryState;
import dev.chareot.runtime.observation.ClusterLayout;
import dev.chareot.runtime.observation.RunSetup;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Takes a run from its start to its report, with a new attempt whenever a JVM comes or goes. */
public final class RunSupervisor<R extends @Nullable Object> {
  private final RunConfiguration settings;
  private final RunHost host;
  private final Program<R> program;
  private final RecoveryState recovery;
  private final ActiveRuns active;
  private final NodeClaims claims;
  private final long originNanos = System.nanoTime();

  private record Setup(
      Machine machine,
      int workers,
      int jvms,
      ClusterLayout cluster,
      String balancer,
      LoadSource load,
      boolean simulated)
      implements RunSetup {}

  private RunSupervisor(
      RunConfiguration settings,
      RunHost host,
      Program<R> program,
      RecoveryState recovery,
      ActiveRuns active) {
    this.active = active;
    this.settings = settings;
    this.host = host;
    this.program = program;
    this.recovery = recovery;
    this.claims = new NodeClaims(settings);
  }

  /**
   * Runs a program.
   *
   * @param stopWanted whether the user has asked for a checkpoint and an end
   */
  public static <R extends @Nullable Object> RunReport<R> run(
      RunConfiguration settings,
      RunHost host,
      Program<R> program,
      List<String> arguments,
      BooleanSupplier stopWanted,
      ActiveRuns active) {
    try (RecoveryState recovery = RecoveryState.open(settings, stopWanted)) {
      return new RunSupervisor<>(settings, host, program, recovery, active).supervise(arguments);
    }
  }

  private RunReport<R> supervise(List<String> arguments) {
    ProgramInputs restored =
        recovery.restored().map(from -> inputsOf(from, arguments)).orElse(null);
    if (restored != null || settings.checkpoints().folder() != null) {
      recovery.inputFiles().recordArguments(restored == null ? arguments : restored.arguments());
    }
    ProgramRunner first = prepare(null, restored, arguments);
    settings.observer().runStarted(setupOf(first.run()));
    RunReport<R> report;
    try {
      report = runAttempts(first);
    } catch (RuntimeException | Error thrown) {
      settings.observer().runFailed(thrown);
      throw thrown;
    }
    settings.observer().runFinished(report);
    return report;
  }

  /**
   * Returns the program's inputs for a restart, or refuses a checkpoint that does not fit. A
   * restart that gives no arguments takes the checkpoint's.
   */
  private ProgramInputs inputsOf(Checkpoint from, List<String> arguments) {
    ProgramInputs inputs = from.summary().inputs();
    String name = StableNames.of(program.getClass());
    // The checkpoint may be from before the program's class had a tag.
    if (!List.of(name, program.getClass().getName()).contains(inputs.program())) {
      throw from.refusal("it is of " + inputs.program() + ", not " + name);
    }
    if (settings.steps().orElse(Integer.MAX_VALUE) < from.summary().step()) {
      throw from.refusal("it is at step " + from.summary().step() + ", which is past --steps");
    }
    if (arguments.isEmpty()) {
      return inputs;
    }
    if (!program.workload(arguments).equals(program.workload(inputs.arguments()))) {
      throw from.refusal(
          "it was written with the arguments '%s'; give those, or none"
              .formatted(String.join(" ", inputs.arguments())));
    }
    return inputs.with(arguments);
  }

  private RunReport<R> runAttempts(ProgramRunner first) {
    for (ProgramRunner runner = first; ; ) {
      try {
        return execute(runner);
      } catch (RuntimeException thrown) {
        RunContext ended = runner.run();
        if (thrown instanceof BadInputException
            || !(ended.program().failure().getCause()
                instanceof AttemptInterruption interruption)) {
          throw thrown;
        }
        prepareRecovery(ended, interruption);
        ProgramInputs inputs = ended.attempt().inputs();
        runner = prepare(ended, inputs, inputs.arguments());
        settings.observer().regrouped(setupOf(runner.run()), runner.run().attempt().firstStep());
      }
    }
  }

  private RunReport<R> execute(ProgramRunner runner) {
    active.add(runner.run().program());
    try {
      return runner.execute(program);
    } finally {
      active.remove(runner.run().program());
    }
  }

  private void prepareRecovery(RunContext ended, AttemptInterruption interruption) {
    String cause = ended.program().failure().getMessage();
    boolean nothingLost =
        interruption.planned() || (ended.attempt().number() > 0 && recovery.restored().isPresent());
    if (!nothingLost && !settings.checkpoints().recovers()) {
      throw new RunFailedException(
          cause + "; with --checkpoint-every N a run outlives such a loss", null);
    }
    // The old root may still be writing a checkpoint, or telling the observer of a phase.
    ended.observation().awaitWorkers();
    recovery.rewind(nothingLost ? ended.output().shownLines() : 0);
    if (!interruption.planned()) {
      settings.observer().warning(cause + "; going back to step " + recovery.firstStep());
    }
  }

  private ProgramRunner prepare(
      @Nullable RunContext before, @Nullable ProgramInputs known, List<String> arguments) {
    AttemptLayout layout;
    List<ClusterLayout.Link> links;
    do {
      layout = layOut(before, known);
      links = layout.needsLinks() ? host.measureLinks(layout.jvms()) : List.of();
    } while (host.hasLost(layout.jvms()));
    RunConfiguration sized = layout.adopt(links);
    Roster roster = layout.roster();
    RunAttempt attempt =
        new RunAttempt(
            before == null ? 0 : before.attempt().number() + 1,
            roster,
            known == null
                ? ProgramInputs.of(program, arguments, sized, roster)
                : grown(known, roster),
            recovery.firstStep(),
            settings.balancing().period(),
            settings.checkpoints().checkpointSchedule(host.admitsJvms()),
            originNanos);
    return new ProgramRunner(
        sized, attempt, program.getClass(), recovery, host, host.newEngine(layout));
  }

  /** A run whose groups take steps leaves out the JVMs that would make it larger than it was. */
  private AttemptLayout layOut(@Nullable RunContext before, @Nullable ProgramInputs known) {
    List<JvmOffer> offers =
        host.awaitMembers(
            program.getClass(), settings, claims, before == null ? null : before.roster());
    Checkpoint from =
        recovery.restored().filter(saved -> saved.summary().groupsTakeSteps()).orElse(null);
    if (known == null || from == null) {
      return new AttemptLayout(settings, claims, offers, Integer.MAX_VALUE);
    }
    for (int jvms = Math.min(offers.size(), known.mostJvms()); ; jvms--) {
      AttemptLayout layout =
          new AttemptLayout(settings, claims, offers.subList(0, jvms), known.mostProcessors());
      if (layout.roster().processors() <= known.mostProcessors()) {
        return layout;
      }
      if (before == null || jvms == 1) {
        throw from.refusal(
            "it has a group whose members take steps, so its machine cannot grow past "
                + known.mostProcessors()
                + " processors");
      }
    }
  }

  private ProgramInputs grown(ProgramInputs known, Roster roster) {
    long sizedAt = recovery.restored().map(from -> from.summary().journal().sizedAt()).orElse(-1L);
    return known.grownTo(roster, sizedAt);
  }

  private Setup setupOf(RunContext run) {
    return new Setup(
        run.configuration().machine(),
        run.roster().workers(),
        run.roster().jvms(),
        run.configuration().cluster(),
        settings.balancing().balancer().name(),
        settings.load(),
        settings.chaos().isPresent());
  }
}
