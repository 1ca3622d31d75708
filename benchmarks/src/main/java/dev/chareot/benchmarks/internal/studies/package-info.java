/**
 * Captures real runs and replays them on modelled machines, and fits a machine file to this host.
 * Seeds are fixed, so results vary only with the work measured on the host. Everything runs on the
 * calling thread, apart from the captured programs and their observer.
 */
@NullMarked
package dev.chareot.benchmarks.internal.studies;

import org.jspecify.annotations.NullMarked;
