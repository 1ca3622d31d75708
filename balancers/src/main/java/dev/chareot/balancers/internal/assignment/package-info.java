/**
 * What the simpler strategies build on: a mapping under construction, with its loads and the cost
 * of its traffic kept up to date after every move. The mutable classes are not thread-safe; each
 * instance belongs to one call of a strategy, on that call's thread.
 */
@NullMarked
package dev.chareot.balancers.internal.assignment;

import org.jspecify.annotations.NullMarked;
