/**
 * Computes what the page draws for a mapping: the load of each processor, the bytes on each link,
 * and the heaviest chares. Traffic is counted as it is for hop-bytes, and a picture's size is
 * bounded on any machine. A builder is for one thread at a time, which during a run is a background
 * thread; any thread may read a finished picture.
 */
@NullMarked
package dev.chareot.monitoring.internal.picture;

import org.jspecify.annotations.NullMarked;
