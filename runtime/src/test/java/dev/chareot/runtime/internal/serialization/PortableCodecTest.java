package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PortableCodecTest {
  private final PortableCodec wire = PortableCodec.forWire(new MovableTypes(getClass()), null);
  private final PortableCodec storage =
      PortableCodec.forStorage(new MovableTypes(getClass()), null);

  // Each pair stands for one class before and after a change. Their names are equally long.
  enum OldColour {
    RED,
    GREEN
  }

  enum NewColour {
    BLUE,
    GREEN,
    RED
  }

  record OldPoint(int x, String gone, OldColour colour) {}

  record NewPoint(NewColour colour, double added, long x) {}

  static final class OldHolder {
    Object content;
    int gone = 5;
    OldHolder self = this;
  }

  static final class NewHolder {
    NewHolder self;
    String added = "set by a constructor, which does not run";
    Object content;
  }

  @Test
  void storedObjectsOutlastAddedRemovedAndReorderedFieldsAndConstants() {
    OldHolder old = new OldHolder();
    old.content = new OldPoint(7, "text", OldColour.RED);
    NewHolder read = storage.read(replaced(storage.write(old), "$Old", "$New"), NewHolder.class);
    assertThat(read.content).isEqualTo(new NewPoint(NewColour.RED, 0, 7));
    assertThat(read.self).isSameAs(read);
    assertThat(read.added).isNull();
  }

  @Test
  void aClassFromALibraryOrAnUnmovableOneOfTheJdkIsNeverMade() {
    MovableTypes types = new MovableTypes(getClass());
    assertThatThrownBy(() -> types.admit("scala.Some"))
        .hasMessageContaining("not one of the program's");
    assertThatThrownBy(() -> types.admit("[Lscala.Some;"))
        .hasMessageContaining("not one of the program's");
    byte[] forged =
        replaced(wire.write(new ArrayDeque<>()), "java.util.ArrayDequ", "java.util.Observabl");
    assertThatThrownBy(() -> wire.read(forged, Object.class))
        .isInstanceOf(Unreadable.class)
        .hasMessageContaining("it is a java.util.Observable");
  }

  @Test
  void theObjectStreamThatCarriesARandomMakesNothingElse() {
    assertThat(wire.read(wire.write(new Random(3)), Random.class).nextLong())
        .isEqualTo(new Random(3).nextLong());
    byte[] other = replaced(wire.write(new Random(3)), "java.util.Random", "java.util.Vector");
    assertThatThrownBy(() -> wire.read(other, Object.class)).isInstanceOf(Unreadable.class);
  }

  @Test
  void anArrayLongerThanItsMessageIsRefusedBeforeItIsMade() {
    byte[] bytes = wire.write(new long[] {-1});
    byte[] huge =
        ByteBuffer.allocate(bytes.length + 4)
            .order(ByteOrder.BIG_ENDIAN)
            .put(bytes, 0, bytes.length - Long.BYTES - 1)
            .putInt(-1)
            .put((byte) 7)
            .array();
    assertThatThrownBy(() -> wire.read(huge, Object.class)).isInstanceOf(Unreadable.class);
  }

  @Test
  void nestingIsLimited() {
    OldHolder outer = null;
    for (int depth = 0; depth <= PortableCodec.MAX_DEPTH; depth++) {
      OldHolder inner = outer;
      outer = new OldHolder();
      outer.content = inner;
    }
    OldHolder deep = outer;
    assertThatThrownBy(() -> wire.write(deep)).hasMessageContaining("Max depth");
    assertThat(wire.read(wire.write("still usable"), String.class)).isEqualTo("still usable");
  }

  private static byte[] replaced(byte[] bytes, String text, String replacement) {
    return new String(bytes, StandardCharsets.ISO_8859_1)
        .replace(text, replacement)
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
