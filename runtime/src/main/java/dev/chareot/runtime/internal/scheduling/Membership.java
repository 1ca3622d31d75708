package dev.chareot.runtime.internal.scheduling;

/** A protocol that waits for a set of chares, and so must know when one is added or deleted. */
public interface Membership {
  /** Returns whether this protocol waits for a chare. */
  boolean counts(Resident chare);

  /** Adds a new chare that this protocol counts. It is called on the root. */
  void enrol(Resident newcomer);

  /** Adds a restored chare that this protocol counts. It is called on the root. */
  void readmit(Resident restored);

  /**
   * Adds a counted chare without telling the root, by giving it part of its inserter's weight, if
   * the inserter has one.
   *
   * @return false if the newcomer must enrol at the root
   */
  boolean inherit(Resident inserter, Resident newcomer);

  /** Takes a deleted chare out, whether it was counted or not. */
  void withdraw(Resident deleted);
}
