package dev.chareot.runtime.internal.simulation;

import dev.chareot.runtime.internal.host.Engine;
import dev.chareot.runtime.internal.host.Host;
import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.run.Roster;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives every run a simulator with the same seed. */
public record SimulatedHost(long seed) implements Host {
  /** A simulated run has a further attempt only because it has lost a JVM. */
  @Override
  public List<Integer> muster(Class<?> program, Configuration settings, @Nullable Roster before) {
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
