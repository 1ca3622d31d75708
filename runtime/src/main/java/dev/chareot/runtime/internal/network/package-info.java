/**
 * Reliable links between the JVMs of a cluster, and detection of lost JVMs. Akka Cluster keeps the
 * membership and Artery carries the frames; neither shows outside this package.
 *
 * <p>Messages to a peer arrive exactly once and in order, until that peer is reported lost, and
 * both ends of every connection are authenticated. Any thread may send. One link thread owns all
 * links and calls the listener, and other threads open the connections that would block it.
 */
@NullMarked
package dev.chareot.runtime.internal.network;

import org.jspecify.annotations.NullMarked;
