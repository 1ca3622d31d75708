package dev.chareot.runtime.internal.scheduling;

import dev.chareot.runtime.internal.model.ChareCollection;

/** A protocol that waits for a set of chares, and so must know when one is added or deleted. */
public interface Membership {
  /** Returns whether this protocol waits for a chare. */
  boolean counts(Resident chare);

  /**
   * Adds some new chares of a collection, on the root, before it is known how many of them count.
   *
   * @return where they are to begin
   */
  int enrol(ChareCollection collection, long chares);

  /** Sets where an enrolled chare that this protocol counts begins. It is called on any worker. */
  void begin(Resident newcomer, int start);

  /** Says, on the root, how many of the chares that were enrolled together do count. */
  void confirm(int start, long enrolled, long counted);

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
