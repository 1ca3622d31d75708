/** Files and text for results: paths that are checked before the work, JSON, and columns. */
@NullMarked
package dev.chareot.cli.internal.output;

import org.jspecify.annotations.NullMarked;
