/**
 * The system that runs when no configuration is given: a slab of salt water with vacuum above and
 * below, so that the load is uneven. It is generated as the text of ordinary input files.
 */
@NullMarked
package dev.chareot.apps.internal.md.builtin;

import org.jspecify.annotations.NullMarked;
