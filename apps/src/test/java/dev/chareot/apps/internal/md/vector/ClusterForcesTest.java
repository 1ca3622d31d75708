package dev.chareot.apps.internal.md.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chareot.apps.internal.md.forces.ForceRequest;
import dev.chareot.apps.internal.md.forces.ForceSum;
import dev.chareot.apps.internal.md.forces.PatchPositions;
import dev.chareot.apps.internal.md.system.ForceRange;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ClusterForcesTest {
  private static final ForceRange RANGE = ForceRange.SHORT_RANGE;

  /** The exponents lie on both sides of the largest force that is converted in vectors. */
  @Property(seed = "1", tries = 300)
  void eachForceReachesItsAtomToOneUnitOfFixedPoint(
      @ForAll @IntRange(min = 1, max = 70) int atoms,
      @ForAll @IntRange(min = -26, max = 20) int exponent,
      @ForAll long seed) {
    PatchPositions patch = new PatchPositions(0, 0, new int[atoms], new double[3 * atoms]);
    ClusterForces forces =
        new ClusterForces()
            .clear(
                patch,
                touchingAll(atoms),
                PairList.Side.FIRST,
                RANGE,
                new ForceRequest(RANGE, false, false));
    Random random = new Random(seed);
    double[] expected = new double[3 * atoms];
    for (int i = 0; i < expected.length; i++) {
      float force = Math.scalb(2 * random.nextFloat() - 1, exponent);
      forces.components[SimdLayout.placeOf(i / 3) + i % 3 * SimdLayout.WIDTH] = force;
      expected[i] = 2.0 * force;
    }

    ForceSum sum = patch.emptySum();
    forces.addTo(sum);
    forces.addTo(sum);

    double[] found = new double[expected.length];
    sum.addTo(found, RANGE, 1);
    assertThat(found).containsExactly(expected, within(2.0 / ForceSum.UNITS_PER_FORCE));
  }

  private static PairList touchingAll(int atoms) {
    int clusters = SimdLayout.clusters(atoms);
    PairList list = new PairList();
    list.clear(clusters, clusters);
    for (int cluster = 0; cluster < clusters; cluster++) {
      list.reserveRow(0);
      list.endRow(cluster * SimdLayout.WIDTH, PairList.firstEntry(list.end));
    }
    list.findTouched(true);
    return list;
  }
}
