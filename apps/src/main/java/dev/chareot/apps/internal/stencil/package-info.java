/** A k-point stencil on a periodic grid of any number of dimensions, cut into cubic blocks. */
@NullMarked
package dev.chareot.apps.internal.stencil;

import org.jspecify.annotations.NullMarked;
