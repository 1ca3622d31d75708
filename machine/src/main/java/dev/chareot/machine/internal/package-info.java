/**
 * Cuts a machine into compact blocks of nearly equal size. The blocks depend only on the machine
 * and their number, and are computed on the caller's thread.
 */
@NullMarked
package dev.chareot.machine.internal;

import org.jspecify.annotations.NullMarked;
