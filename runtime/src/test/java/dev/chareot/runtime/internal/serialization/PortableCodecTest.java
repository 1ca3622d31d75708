package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.io.Output;
import dev.chareot.runtime.SavedFields;
import dev.chareot.runtime.Upgrade;
import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.model.UnreadableException;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings({
  "UnusedVariable",
  "UnusedMethod"
}) // Fields and upgrades are reached by reflection.
class PortableCodecTest {
  private final PortableCodec wire = PortableCodec.forWire(TransferMode.newTypes());
  private final PortableCodec storage = TransferMode.storage(TransferMode.newTypes());

  // Classes whose names differ in their first three letters stand for one before and after a
  // change.
  enum OldColour {
    RED,
    GREEN
  }

  enum NewColour {
    BLUE,
    GREEN,
    RED
  }

  record OldPoint(int x, OldColour colour) {}

  record NewPoint(NewColour colour, int x) {}

  static final class OldTally {
    double sum = 4.5;
    int steps = 3;
    String gone = "text";
  }

  static final class BadTally {
    double total;
    long steps;
    String gone;
    int added;
  }

  record NewTally(double total, long steps, int added) {
    @Upgrade
    static void upgrade(SavedFields saved) {
      saved.rename("sum", "total");
      saved.set("steps", ((Number) saved.get("steps")).longValue());
      saved.add("added", 1);
      saved.remove("gone");
    }
  }

  static final class FewTally {
    double total;
    int steps;
    String gone;
    int later;

    @Upgrade
    static void upgrade(SavedFields saved) {
      saved.rename("sum", "total");
    }
  }

  static final class OldTown {
    final Map<String, Object> people = new HashMap<>();
  }

  record NewTown(Map<String, Object> people, int size) {
    @Upgrade
    static void upgrade(SavedFields saved) {
      saved.add("size", ((Map<?, ?>) saved.get("people")).size());
    }
  }

  record OldLimit(int value) {
    static final OldLimit USUAL = new OldLimit(1);
  }

  record NewLimit(int value) {
    static final NewLimit USUAL = new NewLimit(2);
  }

  @Test
  void anUpgradeSeesAFilledMapThatLeadsBackToItsObject() {
    OldTown town = new OldTown();
    town.people.put("mayor", town);

    assertThat(((NewTown) readAs("New", town)).size()).isEqualTo(1);
  }

  @Test
  void aConstantThatHasChangedDoesNotChangeWhatWasSaved() {
    assertThat(readAs("New", OldLimit.USUAL)).isEqualTo(new NewLimit(1));
  }

  @Test
  void aSortedSetFollowsANewOrderOfConstants() {
    assertThat(readAs("New", new TreeSet<>(List.of(OldColour.values()))))
        .hasToString("[GREEN, RED]");
  }

  @Test
  void aWrapperThatIsItsOwnLockIsReadFromAJdkWithOtherFields() {
    byte[] bytes =
        replaced(
            storage.write(Collections.synchronizedSet(Set.of(1))),
            "c:java.util.Collection",
            "c:java.util.Collectiom");

    assertThat(storage.read(bytes, Object.class)).isEqualTo(Set.of(1));
  }

  @Test
  void aClassOfTheJdkThatCannotMoveIsNotAValueEither() {
    byte[] forged = replaced(wire.write(Integer.class), "java.lang.Intege", "java.lang.Runtim");
    forged[forged.length - 1] = (byte) (forged[forged.length - 1] - 'r' + 'e');

    assertThatThrownBy(() -> wire.read(forged, Object.class))
        .hasMessageContaining("java.lang.Runtime, which cannot move");
    assertThatThrownBy(() -> wire.write(Runtime.class)).isInstanceOf(UnmovableException.class);
  }

  @Test
  void storedObjectsOutlastReorderedFieldsAndConstants() {
    assertThat(readAs("New", new OldPoint(7, OldColour.RED)))
        .isEqualTo(new NewPoint(NewColour.RED, 7));
  }

  @Test
  void aClassWhoseFieldsHaveChangedIsRefusedByName() {
    assertThatThrownBy(() -> readAs("Bad", new OldTally()))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContainingAll(
            "BadTally",
            "total was not saved",
            "added was not saved",
            "steps is now long, and was saved as Integer",
            "sum was saved, and is gone",
            "@Upgrade");
  }

  @Test
  void noCheckpointHoldsAnInternalClassThatHasNoTag() {
    for (Object internal :
        List.of(TypeSerializer.Kind.LEAF, TypeSerializer.Kind.class, new TypeSerializer.Kind[0])) {
      assertThat(wire.read(wire.write(internal), Object.class)).isEqualTo(internal);
      assertThatThrownBy(() -> storage.write(internal))
          .hasMessageContaining(TypeSerializer.Kind.class.getName() + " is internal to Chareot");
    }
  }

  @Test
  void anUpgradeEditsTheSavedFields() {
    assertThat(readAs("New", new OldTally())).isEqualTo(new NewTally(4.5, 3, 1));
  }

  @Test
  void anUpgradeDoesNotExcuseALaterChange() {
    assertThatThrownBy(() -> readAs("Few", new OldTally()))
        .hasMessageContaining("changed: later was not saved.");
  }

  @Test
  void aClassFromALibraryOrAnUnmovableOneOfTheJdkIsNeverMade() {
    SerializerRegistry types = TransferMode.newTypes();

    assertThatThrownBy(() -> types.admit("scala.Some"))
        .hasMessageContaining("not one of the program's");
    assertThatThrownBy(() -> types.admit("[Lscala.Some;"))
        .hasMessageContaining("not one of the program's");
    assertThatThrownBy(() -> types.admit("dev.chareot.runtime.internal.assembly.RunContext"))
        .hasMessageContaining("cannot move");
    byte[] forged =
        replaced(wire.write(new ArrayDeque<>()), "java.util.ArrayDequ", "java.util.Observabl");
    assertThatThrownBy(() -> wire.read(forged, Object.class))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContaining("it is a java.util.Observable");
  }

  @Test
  void aFieldNeverGetsAValueOfAnotherType() {
    byte[] forged = replaced(wire.write(new OldPoint(1, OldColour.RED)), "$OldColou", "$NewColou");

    assertThatThrownBy(() -> wire.read(forged, Object.class))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContaining("the field colour");
  }

  @Test
  void anArrayLongerThanItsMessageIsRefusedBeforeItIsMade() {
    byte[] bytes = wire.write(new long[] {-1});
    byte[] huge =
        ByteBuffer.allocate(bytes.length + 4)
            .put(bytes, 0, bytes.length - Long.BYTES - 1)
            .putInt(-1)
            .put((byte) 7)
            .array();

    assertThatThrownBy(() -> wire.read(huge, Object.class))
        .hasMessageContaining("longer than its bytes");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {Object[].class, String[].class, boolean[].class, char[].class, double[][].class})
  void anArrayInFormat1CannotBeLongerThanItsSection(Class<?> type) {
    Output section = new Output(64);
    section.writeBytes(new byte[] {1, 0});
    section.writeString(type.getName());
    section.writeByte(1);
    section.writeVarInt(Integer.MAX_VALUE - 16, true);

    assertThatThrownBy(() -> storage.read(section.toBytes(), Object.class))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContaining("underflow");
  }

  @Test
  void aListOfNullsInFormat1IsReadUpToALimit() {
    assertThat(storage.read(nullsInFormat1(1000), Object.class))
        .isEqualTo(Collections.nCopies(1000, null));
    assertThatThrownBy(() -> storage.read(nullsInFormat1(1 << 30), Object.class))
        .hasMessageContaining("far longer than its bytes");
  }

  private static byte[] nullsInFormat1(int count) {
    Output section = new Output(64);
    section.writeBytes(new byte[] {1, 0});
    section.writeString(ArrayList.class.getName());
    section.writeByte(1);
    section.writeVarIntFlag(true, count + 1, true);
    section.writeByte(0);
    return section.toBytes();
  }

  @Test
  void aSparseTablePaysForItsSlotsInBytes() {
    Map<Integer, Integer> sparse = new HashMap<>(1 << 20);
    sparse.put(1, 2);

    assertThat(wire.write(sparse).length).isGreaterThan(1 << 16);
    assertThat(wire.read(wire.write(sparse), Object.class)).isEqualTo(sparse);
  }

  @Test
  void aCodecIsUsableAfterARefusal() {
    assertThatThrownBy(() -> wire.write(List.of("a", Thread.currentThread())))
        .isInstanceOf(UnmovableException.class);

    assertThat(wire.read(wire.write(List.of("a")), Object.class)).isEqualTo(List.of("a"));
  }

  private Object readAs(String prefix, Object old) {
    return storage.read(replaced(storage.write(old), "$Old", "$" + prefix), Object.class);
  }

  private static byte[] replaced(byte[] bytes, String text, String replacement) {
    return new String(bytes, StandardCharsets.ISO_8859_1)
        .replace(text, replacement)
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
