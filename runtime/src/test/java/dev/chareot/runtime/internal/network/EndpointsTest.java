package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;

class EndpointsTest {
  private final InetSocketAddress own = Endpoints.resolved(new InetSocketAddress(7000));

  @Test
  void theHostsNameOnLoopbackStandsForItsOwnAddress() throws UnknownHostException {
    assertThat(Endpoints.resolved(named("node1", 1))).isEqualTo(own);
    assertThat(Endpoints.text(own)).doesNotStartWith("127.0.1.1").doesNotStartWith("0.0.0.0");
  }

  @Test
  void loopbackThatWasAskedForStays() throws UnknownHostException {
    assertThat(Endpoints.text(Endpoints.resolved(named("localhost", 0))))
        .isEqualTo("127.0.0.1:7000");
    assertThat(Endpoints.text(Endpoints.resolved(new InetSocketAddress("127.0.1.1", 7000))))
        .isEqualTo("127.0.1.1:7000");
  }

  private static InetSocketAddress named(String name, int third) throws UnknownHostException {
    return new InetSocketAddress(
        InetAddress.getByAddress(name, new byte[] {127, 0, (byte) third, 1}), 7000);
  }
}
