package dev.chareot.runtime.internal.simulation;

import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.job.RunHost;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A host that runs every attempt in a simulator, always with the same seed. */
public record SimulatedHost(long seed) implements RunHost {
  /** A simulated run has a further attempt only because it has lost a JVM. */
  @Override
  public List<Integer> awaitMembers(
      Class<?> program, RunConfiguration settings, @Nullable Roster before) {
    int jvms = before == null ? settings.deployment().jvms() : before.jvms() - 1;
    return Collections.nCopies(jvms, settings.deployment().workers());
  }

  @Override
  public Engine newEngine(Roster roster) {
    return new Simulator(seed, roster);
  }

  @Override
  public void close() {}
}
