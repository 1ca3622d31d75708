package dev.chareot.runtime.internal.host;

import dev.chareot.runtime.internal.run.Configuration;
import dev.chareot.runtime.internal.run.Roster;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Provides the threads and JVMs, or the simulation, that runs step their workers on. */
public interface Host extends AutoCloseable, WaitingJvms {
  /**
   * The workers that each JVM offers for an attempt, this JVM's first.
   *
   * @param before the roster of the attempt before, if this is not the first
   */
  default List<Integer> muster(Class<?> program, Configuration settings, @Nullable Roster before) {
    return List.of(settings.deployment().workers());
  }

  /** Whether JVMs can join and leave. */
  default boolean admitsJvms() {
    return false;
  }

  /** An engine for the JVMs that were last mustered. */
  Engine newEngine(Roster roster);

  @Override
  void close();
}
