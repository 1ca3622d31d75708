/**
 * How nodes are joined: the routes of grids, switches, dragonflies, clusters of JVMs, and parts of
 * these. The route between two nodes is always the same, and has exactly as many links as their
 * hops. Routes are immutable, so any thread may use them.
 */
@NullMarked
package dev.chareot.machine.internal.topology;

import org.jspecify.annotations.NullMarked;
