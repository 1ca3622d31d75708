/**
 * Times the same small messaging programs on Chareot and on plain Akka actors. Each case starts its
 * own runtime or actor system, and closes it before it returns, so cases do not disturb each other.
 * The calling thread drives the trials, and the programs run on the threads of that runtime or
 * actor system.
 */
@NullMarked
package dev.chareot.benchmarks.internal.messaging;

import org.jspecify.annotations.NullMarked;
