/** What all of the runtime's actor systems share: how they start, log and run out of memory. */
@NullMarked
package dev.chareot.runtime.internal.actors;

import org.jspecify.annotations.NullMarked;
