/**
 * The messaging benchmark: the same small programs on Chareot and on one Akka actor for each chare.
 */
@NullMarked
package dev.chareot.cli.internal.bench;

import org.jspecify.annotations.NullMarked;
