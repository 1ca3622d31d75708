/** How chares are named: collections, addresses, and the handles that programs hold. */
@NullMarked
package dev.chareot.runtime.internal.naming;

import org.jspecify.annotations.NullMarked;
