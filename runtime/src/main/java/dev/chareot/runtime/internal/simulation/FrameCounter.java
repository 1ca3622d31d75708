package dev.chareot.runtime.internal.simulation;

import dev.chareot.runtime.internal.transport.Envelope;
import java.util.List;

/** Is told of every frame that passes between two simulated JVMs. */
@FunctionalInterface
public interface FrameCounter {
  /** Called with a frame's envelopes as they arrive. */
  void crossed(int fromJvm, int toJvm, List<Envelope<?>> envelopes, int bytes);
}
