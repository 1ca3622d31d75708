package dev.chareot.runtime;

import java.util.Optional;

/**
 * What balancing cost and bought, and what limits the run at its end. Every figure is measured. If
 * JVMs came or went, it covers the steps since they last did.
 *
 * @param before the later half of the steps before chares were first moved; empty if none were
 * @param after the later half of the steps since then, or of the whole run
 * @param speedUp how much of the change from before to after is due to balancing: the lesser of the
 *     gain in time and the gain in the workers' evenness, so that the JVM's warm-up does not count
 * @param balancings the balancing points at which chares moved
 * @param heldMs the time for which chares were held at balancing points
 * @param backgroundMs the time spent planning while the steps went on
 * @param planUnused whether the run ended before its last plan could be carried out
 * @param workerImbalance the slowest worker's time over an even share, in the steps after
 * @param busyShare the part of those steps that the mean worker spent in chares' code
 * @param coreShare the part of its core that the mean worker got while it had work
 */
public record RunSummary(
    Optional<Stretch> before,
    Stretch after,
    double speedUp,
    int balancings,
    double heldMs,
    double backgroundMs,
    boolean planUnused,
    Bottleneck bottleneck,
    double workerImbalance,
    double busyShare,
    double coreShare) {

  /** The wall time of a step, between two steps. */
  public record Stretch(int fromStep, int toStep, double msPerStep) {}

  /** What a step's time mostly depends on. */
  public enum Bottleneck {
    /** The workers are even and busy with the chares' own code. */
    COMPUTATION,
    /** Some workers wait for a slower one. */
    IMBALANCE,
    /** The workers spend much of a step on messages, or waiting for them. */
    COMMUNICATION,
    /** Other threads or processes take much of the workers' cores. */
    SHARED_CORES
  }
}
