package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;

class HmacHandshakeTest {
  private static final byte[] SECRET = {1, 2, 3};

  private final HmacHandshake client = HmacHandshake.client(SECRET, port(1), port(2));
  private final HmacHandshake server = HmacHandshake.server(SECRET, port(1), port(2));
  private final byte[] hello = client.opening();

  @Test
  void twoEndsWithTheSecretProveThemselves() throws SSLException {
    server.answer(client.answer(server.answer(hello)));

    assertThat(client.bytesAwaited()).isZero();
    assertThat(server.bytesAwaited()).isZero();
  }

  @Test
  void aServerWithAnotherSecretOrOnAnotherConnectionGetsNoProof() throws SSLException {
    for (HmacHandshake other :
        new HmacHandshake[] {
          HmacHandshake.server(new byte[] {1, 2, 4}, port(1), port(2)),
          HmacHandshake.server(SECRET, port(3), port(2)),
          HmacHandshake.server(SECRET, port(1), port(3))
        }) {
      HmacHandshake fresh = HmacHandshake.client(SECRET, port(1), port(2));
      byte[] challenge = other.answer(fresh.opening());

      assertThatThrownBy(() -> fresh.answer(challenge)).isInstanceOf(SSLException.class);
      assertThat(fresh.bytesAwaited()).isPositive();
    }
  }

  @Test
  void anEarlierProofIsRefused() throws SSLException {
    byte[] proof = client.answer(server.answer(hello));
    HmacHandshake later = HmacHandshake.server(SECRET, port(1), port(2));
    later.answer(hello);

    assertThatThrownBy(() -> later.answer(proof)).isInstanceOf(SSLException.class);
  }

  @Test
  void aServersOwnProofIsRefused() throws SSLException {
    byte[] challenge = server.answer(hello);
    byte[] own =
        Arrays.copyOfRange(challenge, challenge.length - server.bytesAwaited(), challenge.length);

    assertThatThrownBy(() -> server.answer(own)).isInstanceOf(SSLException.class);
  }

  private static InetSocketAddress port(int number) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), number);
  }
}
