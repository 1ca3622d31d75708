/**
 * What {@code run}, {@code map} and {@code compare} share to choose and tune a balancer, so that a
 * name or a flag means the same in each. It is used on the main thread, before the work starts.
 */
@NullMarked
package dev.chareot.cli.internal.balancing;

import org.jspecify.annotations.NullMarked;
