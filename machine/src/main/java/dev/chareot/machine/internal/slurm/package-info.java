/**
 * Reads Slurm's {@code topology.conf} for its tree plugin. A fault is an {@link
 * java.lang.IllegalArgumentException} that names the file, the line and the cause.
 */
@NullMarked
package dev.chareot.machine.internal.slurm;

import org.jspecify.annotations.NullMarked;
