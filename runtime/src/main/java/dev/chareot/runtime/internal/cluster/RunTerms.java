package dev.chareot.runtime.internal.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.chareot.machine.Machine;
import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.LoadSource;
import dev.chareot.runtime.Placement;
import dev.chareot.runtime.Program;
import dev.chareot.runtime.internal.model.CheckpointPolicy;
import dev.chareot.runtime.internal.model.RunConfiguration;
import dev.chareot.runtime.observation.ClusterLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a standby needs in order to lead a run as its leader does. A machine and a strategy cannot
 * be sent, so the standby makes its own, and these terms only check them.
 *
 * @param notes the embedding program's, such as its command line
 * @param machine a description that differs if the machine does
 * @param folder the leader's for checkpoints. This and {@code restartFrom} are absolute
 */
record RunTerms(
    String program,
    List<String> arguments,
    List<String> notes,
    String machine,
    String balancer,
    OptionalInt steps,
    Placement placement,
    LoadSource load,
    OptionalLong seed,
    @Nullable String folder,
    int checkpointEvery,
    @Nullable String restartFrom) {

  static RunTerms of(
      RunConfiguration settings, Program<?> program, List<String> arguments, List<String> notes) {
    CheckpointPolicy checkpoints = settings.checkpoints();
    return new RunTerms(
        program.getClass().getName(),
        arguments,
        notes,
        machineOf(settings),
        settings.balancing().balancer().name(),
        settings.steps(),
        settings.placement(),
        settings.load(),
        settings.givenSeed(),
        absolute(checkpoints.folder()),
        checkpoints.every(),
        absolute(checkpoints.restartFrom()));
  }

  private static @Nullable String absolute(@Nullable Path path) {
    return path == null ? null : path.toAbsolutePath().toString();
  }

  private static String machineOf(RunConfiguration settings) {
    Machine machine = settings.machine();
    return settings.machineNamed()
        ? "%s with %d processors".formatted(machine, machine.processors())
        : "not given";
  }

  /**
   * Returns the settings with which a standby would lead.
   *
   * @param made those that the standby has made for this run
   * @param own those of the standby's runtime
   * @throws BadInputException if the machine or the strategy is not the leader's
   */
  RunConfiguration applyTo(RunConfiguration made, RunConfiguration own) {
    requireSame("machine", machineOf(made), machine);
    requireSame("balancer", made.balancing().balancer().name(), balancer);
    return new RunConfiguration(
        made.machineNamed() ? made.machine() : Machine.local(own.deployment().workers()),
        made.machineNamed(),
        ClusterLayout.NONE,
        null,
        own.deployment(),
        steps,
        placement,
        made.balancing(),
        checkpointsWith(own.checkpoints().folder()),
        load,
        seed,
        OptionalLong.empty(),
        own.maxBacklogBytes(),
        made.out(),
        made.observer());
  }

  private static void requireSame(String what, String own, String leaders) {
    if (!own.equals(leaders)) {
      throw new BadInputException(
          "its %s is %s, but the leader's is %s".formatted(what, own, leaders));
    }
  }

  private CheckpointPolicy checkpointsWith(@Nullable Path ownFolder) {
    Path to = folder == null ? null : requireNonNullElse(ownFolder, Path.of(folder));
    Path from = restartFrom == null ? null : Path.of(restartFrom);
    boolean inPlace =
        from != null && folder != null && from.normalize().equals(Path.of(folder).normalize());
    return new CheckpointPolicy(to, checkpointEvery, inPlace ? to : from);
  }
}
