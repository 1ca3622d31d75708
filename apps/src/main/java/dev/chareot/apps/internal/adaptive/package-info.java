/**
 * The {@code adaptive} program: advection of a tracer round a ring, on a mesh whose chares split
 * and merge as the tracer passes.
 *
 * <p>The tracer's mass is conserved up to rounding, and the checksum does not depend on the
 * mapping. The program's thread builds the initial mesh and waits for the totals. Workers run the
 * leaves' entry methods.
 */
@NullMarked
package dev.chareot.apps.internal.adaptive;

import org.jspecify.annotations.NullMarked;
