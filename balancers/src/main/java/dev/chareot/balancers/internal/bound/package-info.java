/**
 * Lower bounds on imbalance and hop-bytes. A bound holds however early its search stops, and the
 * same problem always gives the same bound. It is computed on the caller's thread.
 */
@NullMarked
package dev.chareot.balancers.internal.bound;

import org.jspecify.annotations.NullMarked;
