/** A tracer carried round a ring, on a mesh whose chares split and merge as it passes. */
@NullMarked
package dev.chareot.apps.internal.adaptive;

import org.jspecify.annotations.NullMarked;
