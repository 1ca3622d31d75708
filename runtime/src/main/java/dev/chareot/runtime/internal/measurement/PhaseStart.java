package dev.chareot.runtime.internal.measurement;

/** The step and time at which a phase began, and the cost of the balancing that began it. */
record PhaseStart(int step, long nanos, BalancingCost cost) {}
