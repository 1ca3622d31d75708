package dev.chareot.runtime.internal.measurement;

/**
 * How much one worker has done since the attempt began, and how fast it goes now.
 *
 * @param busyNanos the time that it has spent on its core, in chares' code
 * @param coreShare the part of its core that it has lately had while it had work
 */
public record WorkerUsage(double busyNanos, double coreShare) {}
