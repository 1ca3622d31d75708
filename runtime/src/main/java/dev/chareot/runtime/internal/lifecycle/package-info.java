/**
 * How chares come and go: founding collections, insertion, deletion, and stealing single chares.
 */
@NullMarked
package dev.chareot.runtime.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
