/**
 * {@code chareot run} and {@code chareot join}: their flags, the observers of a run, and the table
 * and JSON that report it. Once a run has started, its report and trace are written even if it
 * fails or is interrupted.
 *
 * <p>The commands run on the main thread. The runtime calls the observers from its own threads.
 */
@NullMarked
package dev.chareot.cli.internal.run;

import org.jspecify.annotations.NullMarked;
