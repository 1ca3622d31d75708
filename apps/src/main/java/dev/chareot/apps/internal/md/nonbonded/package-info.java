/**
 * Van der Waals and real-space electrostatic forces: their functional forms, the scalar reference
 * kernel, and the choice of kernel.
 *
 * <p>The scalar kernel runs on any JVM, and defines what the vector kernel must compute. The
 * program's thread chooses the kernel. Workers then share it, and run each compute's calculation
 * inside that compute's entry method.
 */
@NullMarked
package dev.chareot.apps.internal.md.nonbonded;

import org.jspecify.annotations.NullMarked;
