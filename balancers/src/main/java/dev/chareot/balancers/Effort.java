package dev.chareot.balancers;

/** How much time a strategy should trade for a better mapping. */
public enum Effort {
  /** A fair mapping as soon as possible. */
  FAST,
  /** A good mapping, quickly enough for a live run. */
  NORMAL,
  /** The best mapping that the strategy can find. */
  BEST
}
