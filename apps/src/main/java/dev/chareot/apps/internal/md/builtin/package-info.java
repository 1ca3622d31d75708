/**
 * The system that runs when no configuration is given: a slab of salt water with vacuum above and
 * below, so that the load is uneven.
 *
 * <p>It is generated as the text of ordinary input files, from a fixed seed, so every run gets the
 * same system. The program's thread does this while it loads the job.
 */
@NullMarked
package dev.chareot.apps.internal.md.builtin;

import org.jspecify.annotations.NullMarked;
