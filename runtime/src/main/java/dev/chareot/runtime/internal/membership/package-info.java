/**
 * Lets JVMs join or leave at a barrier, and ends a run there if the user has asked for a stop.
 *
 * <p>The program goes on through a regrouping, and so does every chare that stays in its JVM. Only
 * the workers are made anew. The root's thread runs this package.
 */
@NullMarked
package dev.chareot.runtime.internal.membership;

import org.jspecify.annotations.NullMarked;
