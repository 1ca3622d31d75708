package dev.chareot.runtime.internal.measurement;

/**
 * The few figures at the end of a phase that decide whether to balance.
 *
 * @param imbalance what the next phase would have, if nothing moved
 */
public record PhaseOutlook(int step, double msPerStep, double imbalance, double hopsPerByte) {}
