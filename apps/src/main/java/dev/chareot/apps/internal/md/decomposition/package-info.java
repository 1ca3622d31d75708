/** Cuts space into patches and the force calculation into computes. */
@NullMarked
package dev.chareot.apps.internal.md.decomposition;

import org.jspecify.annotations.NullMarked;
