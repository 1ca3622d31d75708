/**
 * Constraints on bonds to hydrogen: SETTLE for water, and RATTLE for the rest.
 *
 * <p>A heavy atom and its hydrogens are always in one patch and one periodic image, so solving
 * needs no messages. A solver that fails names the atom, so no broken constraint goes unnoticed.
 *
 * <p>The program's thread finds the rigid groups once. Each patch has its own solver, which a
 * worker runs inside that patch's entry methods.
 */
@NullMarked
package dev.chareot.apps.internal.md.constraints;

import org.jspecify.annotations.NullMarked;
