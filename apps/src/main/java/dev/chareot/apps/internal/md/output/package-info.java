/**
 * What a run prints and writes, in NAMD's formats: the log, trajectories and restart files.
 *
 * <p>No file that existed before the run is lost: it is kept as a backup. Only the program's thread
 * runs this code.
 */
@NullMarked
package dev.chareot.apps.internal.md.output;

import org.jspecify.annotations.NullMarked;
