/**
 * The messages between patches and computes: positions in one direction, and forces in the other.
 *
 * <p>Forces and energies are summed in fixed point, so a sum does not depend on the order of its
 * contributions. Workers run this code inside entry methods and reductions. Positions are shared
 * rather than copied: several workers may read a patch's at once, and their caches and the proxy
 * patches are synchronized.
 */
@NullMarked
package dev.chareot.apps.internal.md.forces;

import org.jspecify.annotations.NullMarked;
