/**
 * What the command line adds to a run with several JVMs or with checkpoints: flags, keys, signal
 * handling, and the JVMs that it starts on this host. A JVM that it starts exits when this one
 * does, even after a kill, and the run's secret never appears on a command line.
 *
 * <p>The main thread starts and closes everything. Daemon threads relay the children's output and
 * report their exits, and signal handlers run on threads of the JVM.
 */
@NullMarked
package dev.chareot.cli.internal.cluster;

import org.jspecify.annotations.NullMarked;
