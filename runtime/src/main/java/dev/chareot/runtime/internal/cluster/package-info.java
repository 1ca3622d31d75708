/**
 * Runs one program on several JVMs.
 *
 * <p>The {@link dev.chareot.runtime.internal.cluster.Leader} runs the program and decides which
 * JVMs are members. For each attempt, every {@link dev.chareot.runtime.internal.cluster.Follower}
 * runs the program too, but only its <em>setup</em>: up to its first send or wait. That gives each
 * JVM its own read-only values, groups and first chares, which therefore need not cross the
 * network. A JVM that joins later runs the setup while the run goes on, and gets workers at the
 * next barrier.
 *
 * <p>Every frame carries an <em>epoch</em>, a number that the leader gives each attempt and each
 * roster, and frames of an earlier one are dropped.
 *
 * <p>A follower that loses the leader ends, unless the network elects a standby. That JVM then
 * becomes a leader, with its port and its shards, and the others greet it as if they had just
 * joined. The network lets only one side of a partition go on, and a leader gives its result only
 * after it has claimed it there.
 *
 * <p>A network thread receives frames and handles control messages. Each worker's thread serializes
 * and deserializes its own batches, and the program's thread starts and ends attempts. The leader
 * and each standby have one more thread, which reads the run's files.
 */
@NullMarked
package dev.chareot.runtime.internal.cluster;

import org.jspecify.annotations.NullMarked;
