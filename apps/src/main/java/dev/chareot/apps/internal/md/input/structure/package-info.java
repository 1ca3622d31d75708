/** The atoms and their connections: PSF files, and what follows from the bonds. */
@NullMarked
package dev.chareot.apps.internal.md.input.structure;

import org.jspecify.annotations.NullMarked;
