/** Lines, words and numbers that know where they came from, so that a refusal can say so. */
@NullMarked
package dev.chareot.apps.internal.md.input.text;

import org.jspecify.annotations.NullMarked;
