/**
 * Tells when a run has nothing left to do, and explains a run that has stopped short.
 *
 * <p>Quiescence is never declared while an envelope is on its way, a chare has work, or the program
 * has sent something since the check began. Each worker's thread owns its {@link
 * dev.chareot.runtime.internal.quiescence.QuiescenceProbe}, and the root's owns the rest.
 */
@NullMarked
package dev.chareot.runtime.internal.quiescence;

import org.jspecify.annotations.NullMarked;
