package dev.chareot.machine.internal.network;

import java.util.List;

/**
 * Simulates independent messages between nodes. Each leaves its node's first core at a set time.
 */
public final class FlowSimulation {
  /** A message, and the second at which it is sent. */
  public record Message(int from, int to, double bytes, double start) {}

  private FlowSimulation() {}

  /** The second at which each message has been received. */
  public static double[] play(NetworkFabric fabric, List<Message> messages) {
    LogGpTransport transport = new LogGpTransport(fabric, new MemoryRegistrationModel(fabric));
    double[] finishes = new double[messages.size()];
    for (int i = 0; i < finishes.length; i++) {
      int index = i;
      Message message = messages.get(i);
      EndpointBuffer from =
          EndpointBuffer.sending(message.from() * fabric.coresPerNode(), 0, message.to());
      EndpointBuffer to =
          EndpointBuffer.receiving(message.to() * fabric.coresPerNode(), 0, message.from());
      Runnable receipt = () -> finishes[index] = transport.processors().freeAt(to.processor());
      transport
          .events()
          .at(message.start(), () -> transport.send(from, to, message.bytes(), receipt));
    }
    transport.events().run();
    return finishes;
  }
}
