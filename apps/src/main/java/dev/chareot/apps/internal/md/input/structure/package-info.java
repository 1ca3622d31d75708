/**
 * Reads PSF files, and derives the exclusions and hydrogen groups from their bonds.
 *
 * <p>Every count and atom number is checked, so a truncated or inconsistent file is refused. The
 * program's thread runs this while it loads a job.
 */
@NullMarked
package dev.chareot.apps.internal.md.input.structure;

import org.jspecify.annotations.NullMarked;
