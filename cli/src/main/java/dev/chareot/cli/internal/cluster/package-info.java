/**
 * What the command line adds to a run on several JVMs or with checkpoints: its flags, the JVMs that
 * it starts on this host, signals and keys.
 */
@NullMarked
package dev.chareot.cli.internal.cluster;

import org.jspecify.annotations.NullMarked;
