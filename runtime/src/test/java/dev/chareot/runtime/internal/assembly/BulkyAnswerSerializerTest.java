package dev.chareot.runtime.internal.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chareot.runtime.internal.serialization.PortableCodec;
import dev.chareot.runtime.internal.serialization.SerializerRegistry;
import dev.chareot.runtime.internal.transport.BulkyAnswer;
import org.junit.jupiter.api.Test;

class BulkyAnswerSerializerTest {
  private final SerializerRegistry types =
      new SerializerRegistry(
          BulkyAnswer.class,
          type -> type == BulkyAnswer.class ? new BulkyAnswerSerializer(this::codec) : null);

  private PortableCodec codec() {
    return PortableCodec.forWire(types);
  }

  @Test
  void anAnswerComesBackWholeAndShrinksNoFurtherThanAReaderAllows() {
    byte[] zeros = new byte[1 << 20];

    byte[] sent = codec().write(new BulkyAnswer(zeros));

    assertThat(sent.length).isBetween(zeros.length / 64, zeros.length / 60);
    assertThat(codec().read(sent, BulkyAnswer.class).answer()).isEqualTo(zeros);
  }

  @Test
  void oneAnswerWithinAnotherIsRefused() {
    byte[] sent = codec().write(new BulkyAnswer(new BulkyAnswer(1)));

    assertThatThrownBy(() -> codec().read(sent, BulkyAnswer.class))
        .hasMessageContaining("within another");
  }
}
