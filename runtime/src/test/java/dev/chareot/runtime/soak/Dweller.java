package dev.chareot.runtime.soak;

/** The entry methods of every chare in a soak run. */
interface Dweller {
  void start(World world, long greeting);

  void message(long number);

  void broadcast(long number);

  /** Asks the section's members for a reduction. */
  void poll(World world, long number);

  void total(String reduction, long sum);
}
