/** The state a run starts from: positions, velocities and the periodic cell. */
@NullMarked
package dev.chareot.apps.internal.md.input.state;

import org.jspecify.annotations.NullMarked;
