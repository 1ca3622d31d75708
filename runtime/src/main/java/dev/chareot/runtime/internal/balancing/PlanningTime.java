package dev.chareot.runtime.internal.balancing;

/**
 * What a plan took.
 *
 * @param wallNanos from the request for a snapshot to the finished plan
 * @param cpuNanos the part of that for which it had a core, which a worker might have had
 */
record PlanningTime(long wallNanos, long cpuNanos) {}
