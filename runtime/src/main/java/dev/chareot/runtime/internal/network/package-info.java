/**
 * Reliable links between the JVMs of a cluster, and detection of lost JVMs. Akka Cluster keeps the
 * membership and Netty carries the bytes; neither shows outside this package.
 *
 * <p>A JVM has one port, and both ends of every connection are authenticated. Messages travel in
 * <em>lanes</em>: one for control, and several for data. Each lane has a thread, which owns its
 * links and calls the listener, and a connection in each direction to each peer that it serves.
 * Within a lane, messages to a peer arrive exactly once and in order, until that peer is reported
 * lost. Any thread may send.
 *
 * <p>A standby can succeed a lost leader. The design note is in {@code ViewAgreement}.
 *
 * <p>Artery cannot carry the data as cheaply: it copies each frame several times, and merges all of
 * a JVM's connections into one stream, whatever its number of lanes.
 */
@NullMarked
package dev.chareot.runtime.internal.network;

import org.jspecify.annotations.NullMarked;
