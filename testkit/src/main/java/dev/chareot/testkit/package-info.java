/** Test support for those who write programs and strategies. */
@NullMarked
package dev.chareot.testkit;

import org.jspecify.annotations.NullMarked;
