/** The programs that come with Chareot. They use the runtime's public API alone. */
@NullMarked
package dev.chareot.apps;

import org.jspecify.annotations.NullMarked;
