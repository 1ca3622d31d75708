package dev.chareot.runtime.internal.measurement;

/**
 * One worker's figures since the attempt began.
 *
 * @param windowBusyNanos its time in chares' code during the steps that it was asked about
 * @param created the chares created on it
 */
record WorkerTotals(double windowBusyNanos, WorkerUsage usage, long created) {}
