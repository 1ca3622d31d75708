/**
 * Wires the protocols into a worker, and the workers and the program into one attempt of a run.
 *
 * <p>This is the only package that knows every protocol. Each is handed the few interfaces that it
 * uses, and an event that must go up a layer reaches it through a listener that is implemented
 * here. A {@link dev.chareot.runtime.internal.assembly.RunContext} is safe for any thread. All that
 * is reached from a {@link dev.chareot.runtime.internal.assembly.Worker}, but for its run, belongs
 * to the one thread that steps it.
 */
@NullMarked
package dev.chareot.runtime.internal.assembly;

import org.jspecify.annotations.NullMarked;
