package dev.chareot.runtime.internal.model;

/** A protocol that holds contributions back, in order to combine them with others. */
public interface HeldContributions {
  boolean holdsContributions();

  /** Sends them on to the root, because the run is otherwise quiescent. */
  void releaseContributions();
}
