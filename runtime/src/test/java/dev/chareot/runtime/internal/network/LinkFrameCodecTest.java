package dev.chareot.runtime.internal.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkFrameCodecTest {
  private static final LinkHeader HEADER = new LinkHeader(new Peer("[::1]", 65_535, -1), 2, 3);
  private static final List<MessageFragment> FIVE_BYTES =
      List.of(MessageFragment.whole(MessageFragment.Kind.DATA, new byte[5]));

  @Test
  void aFrameThatIsCutOffIsRefused() {
    ByteBuf whole = body(FIVE_BYTES);
    int heartbeatBytes = body(List.of()).readableBytes();

    assertThat(LinkFrameCodec.read(HEADER, whole.slice()).fragments()).hasSize(1);
    for (int length = 0; length < whole.readableBytes(); length++) {
      ByteBuf part = whole.slice(0, length);
      if (length != heartbeatBytes) {
        assertThatRuntimeException().isThrownBy(() -> LinkFrameCodec.read(HEADER, part));
      }
    }
  }

  @Test
  void aFrameThatClaimsMoreThanItHoldsIsRefused() {
    ByteBuf bytes = body(FIVE_BYTES);
    int lengthIndex = bytes.readableBytes() - 5 - Integer.BYTES;
    bytes.setInt(lengthIndex - Integer.BYTES, Integer.MAX_VALUE);
    bytes.setInt(lengthIndex, Integer.MAX_VALUE);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> LinkFrameCodec.read(HEADER, bytes))
        .withMessage("a garbled frame");
  }

  @Test
  void aHeaderComesBackAsItWasUnlessItsPortOrLaneIsImpossible() {
    assertThat(readBack(HEADER)).isEqualTo(HEADER);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> readBack(new LinkHeader(new Peer("127.0.0.1", 0, 1), 2, 0)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> readBack(new LinkHeader(HEADER.from(), 2, EventLoops.DATA_LANES + 1)));
  }

  private static LinkHeader readBack(LinkHeader header) {
    return LinkHeader.readFrom(header.writeTo(Unpooled.buffer()).skipBytes(2 * Integer.BYTES));
  }

  private static ByteBuf body(List<MessageFragment> fragments) {
    LinkFrame frame = new LinkFrame(HEADER.from(), 2, 0, 0, 0, LinkFrame.NO_GAP, fragments);
    return LinkFrameCodec.write(frame, Unpooled.buffer()).skipBytes(Integer.BYTES).slice();
  }
}
