package dev.chareot.runtime.internal.cluster;

import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.network.Peer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands each frame from a link to whoever reads its kind. The leader and the followers each have
 * one.
 */
final class FrameDispatcher {
  private final FrameCodec codec;
  private final Handler handler;
  private final Supplier<@Nullable ClusterEngine> currentAttempt;

  /**
   * Handles the frames that are for the JVM itself, and not for its current attempt. A network
   * thread makes every call.
   */
  interface Handler {
    /**
     * Takes a greeting or a refusal, and returns false if it is a kind that this JVM never gets.
     */
    boolean onText(Peer from, byte kind, int number, String text);

    /** Returns false if the message is for the attempt. */
    boolean onControl(Peer from, int epoch, ControlMessage message);

    /**
     * Called when a peer has sent something unreadable, with a description such as "a frame of an
     * unknown kind".
     */
    void onGarbled(Peer from, String what);
  }

  FrameDispatcher(
      FrameCodec codec, Handler handler, Supplier<@Nullable ClusterEngine> currentAttempt) {
    this.codec = codec;
    this.handler = handler;
    this.currentAttempt = currentAttempt;
  }

  void dispatch(Peer from, byte[] frame) {
    try {
      if (!dispatchKnown(from, frame)) {
        handler.onGarbled(from, "a frame of an unknown kind");
      }
    } catch (UnreadableException garbled) {
      handler.onGarbled(from, "a message that cannot be read: " + garbled.getMessage());
    }
  }

  private boolean dispatchKnown(Peer from, byte[] frame) {
    byte kind = FrameCodec.kindOf(frame);
    switch (kind) {
      case FrameCodec.GREETING, FrameCodec.REFUSAL -> {
        return handler.onText(from, kind, FrameCodec.numberOf(frame), FrameCodec.textOf(frame));
      }
      case FrameCodec.CONTROL -> {
        ControlMessage message = codec.controlOf(frame);
        if (!handler.onControl(from, FrameCodec.epochOf(frame), message)) {
          toAttempt(from, frame, message);
        }
        return true;
      }
      case FrameCodec.BATCH -> {
        toAttempt(from, frame, null);
        return true;
      }
      default -> {
        return false;
      }
    }
  }

  private void toAttempt(Peer from, byte[] frame, @Nullable ControlMessage message) {
    ClusterEngine engine = currentAttempt.get();
    if (engine != null) {
      engine.receive(from, frame, message);
    }
  }
}
