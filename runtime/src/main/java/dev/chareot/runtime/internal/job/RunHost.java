package dev.chareot.runtime.internal.job;

import dev.chareot.runtime.internal.assembly.Engine;
import dev.chareot.runtime.internal.membership.WaitingJvms;
import dev.chareot.runtime.internal.model.Roster;
import dev.chareot.runtime.internal.model.RunConfiguration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Provides the threads and JVMs, or the simulation, that runs step their workers on. */
public interface RunHost extends AutoCloseable, WaitingJvms {
  /**
   * Waits for the JVMs of an attempt, and returns how many workers each offers, starting with this
   * JVM.
   *
   * @param before the roster of the attempt before, if this is not the first
   */
  default List<Integer> awaitMembers(
      Class<?> program, RunConfiguration settings, @Nullable Roster before) {
    return List.of(settings.deployment().workers());
  }

  /** Whether JVMs can join and leave. */
  default boolean admitsJvms() {
    return false;
  }

  /** An engine for the JVMs that were last returned by {@link #awaitMembers}. */
  Engine newEngine(Roster roster);

  @Override
  void close();
}
