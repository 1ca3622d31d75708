/** CHARMM parameter files, and the look-up of each atom's and each term's parameters. */
@NullMarked
package dev.chareot.apps.internal.md.input.forcefield;

import org.jspecify.annotations.NullMarked;
