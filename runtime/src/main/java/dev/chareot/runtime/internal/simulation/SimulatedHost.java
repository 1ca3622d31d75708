package dev.chareot.runtime.internal.simulation;

import dev.chareot.runtime.internal.host.Engine;
import dev.chareot.runtime.internal.host.Host;

/** Gives every run a simulator with the same seed. */
public record SimulatedHost(long seed) implements Host {
  @Override
  public Engine newEngine(int workers) {
    return new Simulator(seed, workers);
  }

  @Override
  public void close() {}
}
