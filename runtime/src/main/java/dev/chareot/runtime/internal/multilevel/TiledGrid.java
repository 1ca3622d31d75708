package dev.chareot.runtime.internal.multilevel;

import java.util.function.IntUnaryOperator;

/**
 * A graph that is a grid, as one JVM has it.
 *
 * @param indexOf gives each own vertex its index in the grid, or a negative number if it is outside
 */
public record TiledGrid(Tiling tiling, IntUnaryOperator indexOf) {}
