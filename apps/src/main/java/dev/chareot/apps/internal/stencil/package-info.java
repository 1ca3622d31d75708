/**
 * The {@code stencil} program: a k-point stencil on a periodic grid of any number of dimensions,
 * cut into cubic blocks.
 *
 * <p>No bit of the field depends on how the grid is cut or mapped. The program's thread checks the
 * arguments and waits for the result. Workers run the blocks' entry methods, each with a scratch
 * buffer of its own.
 */
@NullMarked
package dev.chareot.apps.internal.stencil;

import org.jspecify.annotations.NullMarked;
