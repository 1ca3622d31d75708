/** How bundled programs read and describe their own arguments. */
@NullMarked
package dev.chareot.apps.internal.arguments;

import org.jspecify.annotations.NullMarked;
