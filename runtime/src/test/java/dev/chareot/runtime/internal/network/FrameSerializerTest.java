package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameSerializerTest {
  private final FrameSerializer serializer = new FrameSerializer();

  @Test
  void aFrameThatIsCutOffIsRefused() {
    byte[] whole =
        frame(7000, List.of(MessageFragment.whole(MessageFragment.Kind.DATA, new byte[5])));
    int heartbeatBytes = frame(7000, List.of()).length;

    assertThat(((LinkFrame) serializer.fromBinary(whole, "1")).fragments()).hasSize(1);
    for (int length = 0; length < whole.length; length++) {
      byte[] part = Arrays.copyOf(whole, length);
      if (length != heartbeatBytes) {
        assertThatIllegalArgumentException().isThrownBy(() -> serializer.fromBinary(part, "1"));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, 0, 65_536})
  void aSenderWithAnImpossiblePortIsRefused(int port) {
    byte[] bytes = frame(port, List.of());

    assertThatIllegalArgumentException().isThrownBy(() -> serializer.fromBinary(bytes, "1"));
  }

  private byte[] frame(int port, List<MessageFragment> fragments) {
    return serializer.toBinary(
        new LinkFrame(new Peer("127.0.0.1", port, 1), 2, 0, 0, 0, LinkFrame.NO_GAP, fragments));
  }
}
