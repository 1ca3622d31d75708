/**
 * Draws result tables as one self-contained SVG image. The same tables always give the same text.
 * No state is shared, so any thread may draw.
 */
@NullMarked
package dev.chareot.benchmarks.internal.plot;

import org.jspecify.annotations.NullMarked;
