/**
 * Keeps what the page shows of a run, in bounded memory: each series has a fixed number of points,
 * and thins them as the run grows.
 *
 * <p>The runtime's threads add to a {@code RunHistory} while the dashboard's threads read it, and a
 * background thread builds the pictures. Only the classes that say so are thread-safe; the others
 * are used under their owner's lock.
 */
@NullMarked
package dev.chareot.monitoring.internal.history;

import org.jspecify.annotations.NullMarked;
