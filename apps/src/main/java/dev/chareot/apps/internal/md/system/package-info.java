/**
 * The description of a simulation: atoms, force field parameters, cell, settings and stages.
 *
 * <p>Lengths are in Å, energies in kcal/mol, masses in amu, charges in e and times in fs. Atoms are
 * numbered from 0.
 *
 * <p>The program's thread builds the description, and nothing changes it afterwards, so every
 * worker may read it without locks. {@code PotentialEnergies} is the exception: it is an
 * accumulator that one thread owns.
 */
@NullMarked
package dev.chareot.apps.internal.md.system;

import org.jspecify.annotations.NullMarked;
