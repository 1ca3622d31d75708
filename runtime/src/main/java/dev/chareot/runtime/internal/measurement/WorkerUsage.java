package dev.chareot.runtime.internal.measurement;

/**
 * How much one worker has done since the attempt began, and how fast it goes now.
 *
 * @param busyNanos the time that it has spent on its core, in chares' code
 * @param coreShare the part of its core that it has lately had while it had work
 * @param keyedEntries the pairs of a chare and a section or a map's key that it has metered in this
 *     phase
 */
public record WorkerUsage(double busyNanos, double coreShare, long keyedEntries) {}
