/**
 * Reads the state that a run starts from: positions, velocities and the periodic cell.
 *
 * <p>Values are converted to Å and fs, and a file whose atom count differs from the structure's is
 * refused. The program's thread runs this while it loads a job.
 */
@NullMarked
package dev.chareot.apps.internal.md.input.state;

import org.jspecify.annotations.NullMarked;
