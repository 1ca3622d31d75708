/**
 * Ends an attempt at a barrier, so that a JVM can join or leave, or because the user asked for a
 * stop.
 *
 * <p>An attempt ends for a regrouping only after the run has been saved, so no work is lost. The
 * root's thread runs this package.
 */
@NullMarked
package dev.chareot.runtime.internal.membership;

import org.jspecify.annotations.NullMarked;
