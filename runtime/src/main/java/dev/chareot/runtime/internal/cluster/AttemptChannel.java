package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.network.ClusterNetwork;
import dev.chareot.runtime.internal.network.Peer;

/**
 * Sends the control messages of one attempt.
 *
 * @param epoch a number that the leader gives the attempt, so that frames of earlier ones are
 *     dropped
 */
record AttemptChannel(ClusterNetwork network, FrameCodec frames, int epoch) {
  void tell(Peer jvm, ControlMessage control) {
    network.send(jvm, frames.of(epoch, control));
  }
}
