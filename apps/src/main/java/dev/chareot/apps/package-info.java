/**
 * The programs that come with Chareot, by name. They use only the runtime's public API.
 *
 * <p>The list never changes and each look-up returns a new program, so any thread may use it.
 */
@NullMarked
package dev.chareot.apps;

import org.jspecify.annotations.NullMarked;
