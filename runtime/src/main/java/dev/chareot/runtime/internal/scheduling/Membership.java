package dev.chareot.runtime.internal.scheduling;

/** A protocol that waits for a set of chares, and so must know when one is added or deleted. */
public interface Membership {
  /** Whether the protocol waits for this chare. */
  boolean counts(Resident chare);

  /** On the root: adds a chare that it counts. */
  void enrol(Resident newcomer);

  /** On the root: adds a chare that it counts, which comes from a checkpoint. */
  void readmit(Resident restored);

  /**
   * Adds a chare that it counts without telling the root, if the chare that inserts it can vouch
   * for it.
   *
   * @return false if the newcomer must enrol at the root
   */
  boolean inherit(Resident inserter, Resident newcomer);

  /** Takes a deleted chare out, whether it was counted or not. */
  void withdraw(Resident deleted);
}
