/**
 * Turns a NAMD configuration, and the files it names, into a simulation.
 *
 * <p>Every refusal is a {@link dev.chareot.runtime.BadInputException} that names the file, the line
 * and the cause. Nothing that would change the physics is ignored. The program's thread does all
 * the loading, before any chare exists.
 */
@NullMarked
package dev.chareot.apps.internal.md.input;

import org.jspecify.annotations.NullMarked;
