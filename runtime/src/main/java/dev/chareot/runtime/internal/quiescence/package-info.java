/** Tells when a run has nothing left to do, and explains a run that has stopped short. */
@NullMarked
package dev.chareot.runtime.internal.quiescence;

import org.jspecify.annotations.NullMarked;
