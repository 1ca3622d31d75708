package dev.chareot.runtime;

import java.util.function.Consumer;

/** The entry methods of a {@link Puppet}. */
interface Performer {
  void perform(ReadOnly<Consumer<Puppet>> act);

  void receive(long value);

  /** Hands over a value, and then acts. */
  void take(Object value, ReadOnly<Consumer<Puppet>> act);

  /** As {@link #take}, with no copy. */
  void lend(@NoCopy Object value, ReadOnly<Consumer<Puppet>> act);

  void part(int step, int slot, long value);
}
