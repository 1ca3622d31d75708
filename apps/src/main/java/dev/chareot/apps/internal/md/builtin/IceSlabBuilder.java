package dev.chareot.apps.internal.md.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Builds the atoms of the built-in system: a slab of cubic ice with ions in its cavities.
 *
 * <p>Ice gives every molecule its hydrogen bonds without minimisation. A perfect crystal would turn
 * half its kinetic energy into potential energy and cool at once, so each molecule is displaced at
 * random by about as much as it would be at room temperature.
 */
final class IceSlabBuilder {
  /** An atom. The hydrogens of a water follow its oxygen. */
  record Site(AtomSpecies species, Point3d position) {}

  /** Lattice coordinates are counted in quarters of the unit cell, whose side is 6.25 Å. */
  private static final int CELL = 4;

  private static final double QUARTER = 6.25 / CELL;
  private static final int WIDTH = 8 * CELL;
  private static final int HEIGHT = 6 * CELL;

  private static final double BOND_LENGTH = 0.9572;
  private static final double BOND_ANGLE = Math.toRadians(104.52);
  private static final double OXYGEN_JITTER = 0.07;
  private static final double DIRECTION_JITTER = 0.18;
  private static final double HYDROGEN_JITTER = 0.03;

  private static final int ION_PAIRS = 12;
  private static final double ION_SPACING = 8;

  /**
   * Waters closer than this to a chloride ion, in Å, are left out. A sodium ion fits a cavity
   * without that.
   */
  private static final double CHLORIDE_CLEARANCE = 3;

  private static final long SEED = 1;

  private final Random random = new Random(SEED);
  private final List<Site> ions = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();

  private IceSlabBuilder() {}

  static List<Site> generate() {
    IceSlabBuilder slab = new IceSlabBuilder();
    slab.placeIons();
    for (int z = 0; z < HEIGHT; z += 2) {
      for (int y = 0; y < WIDTH; y += 2) {
        for (int x = (y + z) % CELL; x < WIDTH; x += CELL) {
          slab.placeWater(x, y, z, 1);
          slab.placeWater(x + 1, y + 1, z + 1, -1);
        }
      }
    }
    slab.sites.addAll(slab.ions);
    return slab.sites;
  }

  private static Point3d position(int x, int y, int z) {
    return new Point3d(x - (WIDTH - 1) / 2.0, y - (WIDTH - 1) / 2.0, z - (HEIGHT - 1) / 2.0)
        .times(QUARTER);
  }

  private void placeIons() {
    while (ions.size() < 2 * ION_PAIRS) {
      Point3d cavity = position(cavity(WIDTH), cavity(WIDTH), cavity(HEIGHT));
      if (ions.stream().allMatch(ion -> ion.position().minus(cavity).length() > ION_SPACING)) {
        ions.add(
            new Site(ions.size() % 2 == 0 ? AtomSpecies.SODIUM : AtomSpecies.CHLORIDE, cavity));
      }
    }
  }

  /**
   * The centre of a random unit cell along one axis. The last cell is never chosen, which keeps
   * ions apart across the periodic boundary.
   */
  private int cavity(int extent) {
    return CELL * random.nextInt(extent / CELL - 1) + CELL / 2;
  }

  /**
   * Adds the water at a lattice site. Each oxygen lies on two zigzag chains, one along each
   * diagonal of the plane. It gives a hydrogen to the next oxygen on both, which satisfies the ice
   * rules. Neighbouring chains run opposite ways, so the slab has no dipole.
   *
   * @param side 1 or -1, for the two sublattices of diamond
   */
  private void placeWater(int x, int y, int z, int side) {
    Point3d site = position(x, y, z);
    for (Site ion : ions) {
      if (ion.species() == AtomSpecies.CHLORIDE
          && ion.position().minus(site).length() < CHLORIDE_CLEARANCE) {
        return;
      }
    }
    int first = chainDirection(x - y);
    int second = chainDirection(x + y);
    addWater(
        site.plus(Point3d.gaussian(random, OXYGEN_JITTER)),
        new Point3d(first, first, side).plus(Point3d.gaussian(random, DIRECTION_JITTER)).unit(),
        new Point3d(second, -second, -side)
            .plus(Point3d.gaussian(random, DIRECTION_JITTER))
            .unit());
  }

  private static int chainDirection(int diagonal) {
    return Math.floorMod(diagonal, 2 * CELL) < CELL ? 1 : -1;
  }

  /** Adds a molecule whose hydrogens point as nearly as its shape allows in two directions. */
  private void addWater(Point3d oxygen, Point3d first, Point3d second) {
    Point3d forward = first.plus(second).unit().times(BOND_LENGTH * StrictMath.cos(BOND_ANGLE / 2));
    Point3d sideways =
        first.minus(second).unit().times(BOND_LENGTH * StrictMath.sin(BOND_ANGLE / 2));
    Point3d middle = oxygen.plus(forward);
    sites.add(new Site(AtomSpecies.OXYGEN, oxygen));
    addHydrogen(AtomSpecies.FIRST_HYDROGEN, middle.plus(sideways));
    addHydrogen(AtomSpecies.SECOND_HYDROGEN, middle.minus(sideways));
  }

  private void addHydrogen(AtomSpecies species, Point3d position) {
    sites.add(new Site(species, position.plus(Point3d.gaussian(random, HYDROGEN_JITTER))));
  }
}
