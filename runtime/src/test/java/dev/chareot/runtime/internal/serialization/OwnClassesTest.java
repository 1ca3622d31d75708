package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The program's own classes behave after a transfer as they did before it. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "ReferenceEquality"}) // Reached by reflection.
class OwnClassesTest {
  private static final class Outer {
    final int[] shared = {1};
    final int[] alias = shared;
    final Inner inner = new Inner();
    transient String cache = "built by the constructor";

    final class Inner {
      Outer outer() {
        return Outer.this;
      }
    }
  }

  private record Doubled(int value, int[] mutable) {
    Doubled {
      value *= 2;
    }
  }

  private record Ring(String name, List<Object> next) {}

  /** A chain whose every link is written by its own hook. */
  private static final class Link implements Serializable {
    int plain;
    transient double sum;
    transient Link next;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeDouble(sum);
      out.writeObject(next);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      sum = in.readDouble();
      next = (Link) in.readObject();
    }
  }

  private static final class Named implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("twice", int.class)
    };
    int value;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("twice", 2 * value);
      out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      value = in.readFields().get("twice", -1) / 2;
    }
  }

  private static final class Singleton implements Serializable {
    static final Singleton INSTANCE = new Singleton();
    int uses;

    private Object readResolve() {
      return INSTANCE;
    }
  }

  private static final class Proxied implements Serializable {
    Object content;

    private record Form(Object content) implements Serializable {
      private Object readResolve() {
        Proxied rebuilt = new Proxied();
        rebuilt.content = List.of("rebuilt", content);
        return rebuilt;
      }
    }

    private Object writeReplace() {
      return new Form(content);
    }
  }

  public static final class External implements Externalizable {
    final List<String> lines = new ArrayList<>();

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeUTF(String.join(",", lines));
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      lines.addAll(List.of(in.readUTF().split(",", -1)));
    }
  }

  /** Its hash code is known only once its hook has run, and it is in its own set. */
  private static final class LateKey implements Serializable {
    final Set<LateKey> peers = new HashSet<>();
    final String name;
    transient String upper;

    LateKey(String name) {
      this.name = name;
      this.upper = name.toUpperCase(Locale.ROOT);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      upper = name.toUpperCase(Locale.ROOT);
    }

    @Override
    public int hashCode() {
      return upper.hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof LateKey key && upper.equals(key.upper);
    }
  }

  /** As in libraries of collections, the contents are left to a subclass's hooks. */
  abstract static class Tally {
    final List<String> words = new ArrayList<>();
    transient int letters;
    String unwritten = "new";

    Tally() {}

    void add(String word) {
      words.add(word);
      letters += word.length();
    }
  }

  private static final class SavedTally extends Tally implements Serializable {
    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(words.toArray(String[]::new));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      List.of((String[]) in.readObject()).forEach(this::add);
    }
  }

  private record Status(String name) {
    static final Status SICK = new Status("sick");
  }

  @ParameterizedTest
  @EnumSource
  void aHookThatRefillsItsSuperclassCountsNothingTwice(TransferMode mode) {
    Tally tally = new SavedTally();
    tally.add("abc");
    tally.unwritten = "changed";

    Tally moved = mode.take(tally);

    assertThat(List.of(moved.words, moved.letters, moved.unwritten))
        .isEqualTo(List.of(List.of("abc"), 3, "changed"));
  }

  @ParameterizedTest
  @EnumSource
  void aClasssOwnConstantStaysItselfAndAnEqualObjectDoesNot(TransferMode mode) {
    Status[] moved = mode.take(new Status[] {Status.SICK, new Status("sick"), Status.SICK});

    assertThat(Stream.of(moved).map(status -> status == Status.SICK))
        .containsExactly(true, false, true);
  }

  @ParameterizedTest
  @EnumSource
  void aliasesAndAnInnerClasssOwnerSurvive(TransferMode mode) {
    Outer moved = mode.take(new Outer());

    assertThat(moved.alias).isSameAs(moved.shared);
    assertThat(moved.inner.outer()).isSameAs(moved);
    assertThat(moved.cache)
        .isEqualTo(mode == TransferMode.COPY ? "built by the constructor" : null);
  }

  @ParameterizedTest
  @EnumSource
  void aRecordsConstructorDoesNotRunAgain(TransferMode mode) {
    assertThat(mode.take(new Doubled(3, new int[0])).value()).isEqualTo(6);
  }

  @ParameterizedTest
  @EnumSource
  void aCycleThroughARecordAndAnImmutableListIsWhole(TransferMode mode) {
    List<Object> back = new ArrayList<>();
    Ring ring = new Ring("a", List.of(Optional.of(back)));
    back.add(ring);

    Ring moved = mode.take(ring);

    List<?> movedBack = (List<?>) ((Optional<?>) moved.next().get(0)).orElseThrow();
    assertThat(movedBack.get(0) == moved && moved != ring).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void hooksRunAtAnyDepth(TransferMode mode) {
    Link head = null;
    for (int depth = 1; depth <= 100_000; depth++) {
      Link link = new Link();
      link.plain = depth;
      link.sum = 0.5;
      link.next = head;
      head = link;
    }

    double total = 0;
    for (Link link = mode.take(head); link != null; link = link.next) {
      total += link.plain + link.sum;
    }

    assertThat(total).isEqualTo(100_000 * 100_002.0 / 2);
  }

  @ParameterizedTest
  @EnumSource
  void everyKindOfHookHasItsSay(TransferMode mode) {
    Named named = new Named();
    named.value = 21;
    Proxied proxied = new Proxied();
    proxied.content = 1;
    External external = new External();
    external.lines.addAll(List.of("a", "b"));

    assertThat(mode.take(named).value).isEqualTo(21);
    assertThat(mode.take(Singleton.INSTANCE)).isSameAs(Singleton.INSTANCE);
    assertThat(mode.take(proxied).content).isEqualTo(List.of("rebuilt", 1));
    assertThat(mode.take(external).lines).containsExactly("a", "b");
  }

  @ParameterizedTest
  @EnumSource
  void aKeyIsHashedAfterItsOwnHook(TransferMode mode) {
    LateKey first = new LateKey("a");
    LateKey second = new LateKey("b");
    first.peers.addAll(List.of(first, second));
    second.peers.add(first);

    LateKey moved = mode.take(first);

    assertThat(moved.peers.contains(new LateKey("A")) && moved.peers.contains(second)).isTrue();
  }

  @Test
  void aReplacedObjectInACycleIsRefusedWithItsPath() {
    Proxied proxied = new Proxied();
    Ring ring = new Ring("a", List.of(proxied));
    proxied.content = ring;

    assertThatThrownBy(() -> TransferMode.WIRE.take(ring))
        .hasMessageStartingWith("Ring.next[] cannot move")
        .hasMessageContaining("in a cycle");
  }

  @ParameterizedTest
  @EnumSource
  void aRegisteredTypeMovesAsItsFunctionsSay(TransferMode mode) throws Exception {
    Consumer<SerializerRegistry> setup =
        types ->
            types.register(
                MessageDigest.class,
                (digest, out) -> out.writeUTF(digest.getAlgorithm()),
                in -> MessageDigest.getInstance(in.readUTF()));
    record Hashing(MessageDigest digest) {}
    Hashing hashing = new Hashing(MessageDigest.getInstance("SHA-256"));

    MessageDigest moved = mode.take(hashing, setup).digest();

    assertThat(moved).isNotSameAs(hashing.digest());
    assertThat(moved.getAlgorithm()).isEqualTo("SHA-256");
  }

  @Test
  void oneMessageListsEveryFieldThatCannotMove() {
    class Cell {
      final Thread idle = null;
      final Runnable task = () -> {};
      final List<Object> sums = List.of(new CRC32(), new CRC32());
      final Path fine = Path.of("a");
    }
    MovabilityCheck check = new MovabilityCheck(TransferMode.newTypes());
    check.addValue(new Cell());
    check.addValue(new Cell());

    assertThatThrownBy(check::require)
        .hasMessageStartingWith("3 fields cannot move")
        .hasMessageContaining("Cell.idle is a java.lang.Thread")
        .hasMessageContaining("Cell.task is a lambda")
        .hasMessageContaining("Cell.sums[] is a java.util.zip.CRC32");
  }
}
