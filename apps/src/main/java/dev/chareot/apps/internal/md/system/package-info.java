/**
 * What is simulated: atoms, their force field and their cell, with every parameter looked up.
 *
 * <p>Lengths are in Å, energies in kcal/mol, masses in amu, charges in e and times in fs. Atoms are
 * numbered from 0. Nothing here changes once built, so every worker may read it.
 */
@NullMarked
package dev.chareot.apps.internal.md.system;

import org.jspecify.annotations.NullMarked;
