package dev.chareot.apps.internal.md.system;

/**
 * The settings of smooth particle-mesh Ewald (PME), which needs a cell that is periodic in all
 * three directions.
 *
 * @param tolerance the value of {@code erfc(beta * cutoff) / cutoff}, which sets beta
 * @param order the number of grid points that a charge reaches along each direction
 * @param grid the number of points along a, b and c
 */
public record PmeSettings(double tolerance, int order, int[] grid) {}
