/**
 * Lays each attempt out on the JVMs that it has: which nodes each holds, which machine those make,
 * and which worker runs which processor.
 *
 * <p>The result does not depend on the order in which JVMs that claim nodes have joined. A node
 * that nobody holds is not part of the attempt's machine, so no strategy can use it.
 *
 * <p>The program's thread lays attempts out. A network thread checks the claim of a JVM that joins.
 */
@NullMarked
package dev.chareot.runtime.internal.layout;

import org.jspecify.annotations.NullMarked;
