package dev.chareot.runtime.internal.host;

/** Provides the threads, or the simulation, that runs step their workers on. */
public interface Host extends AutoCloseable {
  Engine newEngine(int workers);

  @Override
  void close();
}
