/**
 * What {@code topo} needs to judge a mapping that is in use: the patterns that the load swings
 * between, a sample that shows whether chares are scattered, and a quick layout to compare with.
 * Each takes a few passes over the graph, on the caller's thread. A live run calls this code cold,
 * so it is written in plain loops: linking a JVM's first lambdas takes longer than the work.
 */
@NullMarked
package dev.chareot.balancers.internal.topo.remapping;

import org.jspecify.annotations.NullMarked;
