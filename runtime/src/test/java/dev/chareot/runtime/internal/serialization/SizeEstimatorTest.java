package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SizeEstimatorTest {
  private record Atom(int id, double[] position, String name) {}

  private static final class Link {
    Link next;
    transient long[] cache = new long[100];
  }

  @Property(seed = "1", tries = 50)
  void anArrayIsItsElementsAndALength(@ForAll @IntRange(max = 1000) int length) {
    assertThat(SizeEstimator.bytesOf(new double[length])).isEqualTo(4 + 8L * length);
    assertThat(SizeEstimator.bytesOf(Collections.nCopies(length, 7))).isEqualTo(4 + 4L * length);
  }

  @Test
  void aRecordIsTheSumOfItsFields() {
    assertThat(SizeEstimator.bytesOf(new Atom(1, new double[3], "CA"))).isEqualTo(4 + 28 + 6);
    assertThat(SizeEstimator.bytesOf(Map.of(1L, new Atom(1, null, null)))).isEqualTo(4 + 8 + 4);
  }

  @Test
  void anArrayReachedTwiceCountsOnce() {
    double[] shared = new double[10];
    assertThat(SizeEstimator.bytesOf(List.of(shared, shared))).isEqualTo(4 + 84);
  }

  @Property(seed = "1", tries = 50)
  void sharingIsFoundAmongAnyNumberOfObjects(@ForAll @IntRange(min = 1, max = 40) int count) {
    Atom[] atoms = new Atom[3 * count];
    for (int i = 0; i < count; i++) {
      atoms[i] = new Atom(i, new double[3], null);
      atoms[count + i] = atoms[i];
      atoms[2 * count + i] = new Atom(i, atoms[i].position(), null);
    }
    assertThat(SizeEstimator.bytesOf(atoms)).isEqualTo(4 + (4 + 28 + 4L) * count);
  }

  @Test
  void cyclesEndAndTransientFieldsAreLeftOut() {
    Link link = new Link();
    link.next = link;
    assertThat(SizeEstimator.bytesOf(link.next)).isZero();
    assertThat(SizeEstimator.bytesOf(link.cache)).isEqualTo(804);
  }
}
