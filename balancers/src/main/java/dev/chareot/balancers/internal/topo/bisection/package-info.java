/**
 * First mappings, made by halving the machine and the chares together. Pinned chares keep their
 * processors, and a bisection that runs out of time gives no mapping at all. Each bisection runs on
 * one thread; several may read the same model at once.
 */
@NullMarked
package dev.chareot.balancers.internal.topo.bisection;

import org.jspecify.annotations.NullMarked;
