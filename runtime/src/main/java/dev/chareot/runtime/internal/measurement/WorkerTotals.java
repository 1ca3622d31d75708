package dev.chareot.runtime.internal.measurement;

/**
 * One worker's figures since the attempt began.
 *
 * @param created the chares created on it
 */
record WorkerTotals(StepTimes times, WorkerUsage usage, long created) {}
