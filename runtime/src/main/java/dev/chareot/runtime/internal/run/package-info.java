/** One run of a program, seen from the program's thread, and what its workers share. */
@NullMarked
package dev.chareot.runtime.internal.run;

import org.jspecify.annotations.NullMarked;
