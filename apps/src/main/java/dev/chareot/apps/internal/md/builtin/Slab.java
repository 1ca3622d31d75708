package dev.chareot.apps.internal.md.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Places the atoms: cubic ice with ions in its cavities.
 *
 * <p>Ice gives every molecule its hydrogen bonds without minimisation. A perfect crystal would turn
 * half its kinetic energy into potential energy and cool at once, so each molecule is shaken by
 * about as much as room temperature would shake it.
 */
final class Slab {
  /** An atom. The hydrogens of a water follow its oxygen. */
  record Site(Species species, Point position) {}

  /** The lattice is counted in quarters of its unit cell, whose side is 6.25 Å. */
  private static final int CELL = 4;

  private static final double QUARTER = 6.25 / CELL;
  private static final int WIDTH = 8 * CELL;
  private static final int HEIGHT = 6 * CELL;

  private static final double BOND_LENGTH = 0.9572;
  private static final double BOND_ANGLE = Math.toRadians(104.52);
  private static final double OXYGEN_SHAKE = 0.07;
  private static final double DIRECTION_SHAKE = 0.18;
  private static final double HYDROGEN_SHAKE = 0.03;

  private static final int ION_PAIRS = 12;
  private static final double ION_SPACING = 8;

  /** In Å. A sodium ion fits a cavity, but a chloride ion displaces the waters nearest to it. */
  private static final double CHLORIDE_CLEARANCE = 3;

  private static final long SEED = 1;

  private final Random random = new Random(SEED);
  private final List<Site> ions = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();

  private Slab() {}

  static List<Site> generate() {
    Slab slab = new Slab();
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

  private static Point position(int x, int y, int z) {
    return new Point(x - (WIDTH - 1) / 2.0, y - (WIDTH - 1) / 2.0, z - (HEIGHT - 1) / 2.0)
        .times(QUARTER);
  }

  private void placeIons() {
    while (ions.size() < 2 * ION_PAIRS) {
      Point cavity = position(cavity(WIDTH), cavity(WIDTH), cavity(HEIGHT));
      if (ions.stream().allMatch(ion -> ion.position().minus(cavity).length() > ION_SPACING)) {
        ions.add(new Site(ions.size() % 2 == 0 ? Species.SODIUM : Species.CHLORIDE, cavity));
      }
    }
  }

  /** The centre of a unit cell, but not of the last: that keeps ions apart across the boundary. */
  private int cavity(int extent) {
    return CELL * random.nextInt(extent / CELL - 1) + CELL / 2;
  }

  /**
   * Each oxygen lies on two zigzag chains, one along each diagonal of the plane. It gives a
   * hydrogen to the next oxygen on both, which satisfies the ice rules. Neighbouring chains run
   * opposite ways, so the slab has no dipole.
   *
   * @param side 1 or -1, for the two sublattices of diamond
   */
  private void placeWater(int x, int y, int z, int side) {
    Point site = position(x, y, z);
    for (Site ion : ions) {
      if (ion.species() == Species.CHLORIDE
          && ion.position().minus(site).length() < CHLORIDE_CLEARANCE) {
        return;
      }
    }
    int first = chainDirection(x - y);
    int second = chainDirection(x + y);
    addWater(
        site.plus(Point.scatter(random, OXYGEN_SHAKE)),
        new Point(first, first, side).plus(Point.scatter(random, DIRECTION_SHAKE)).unit(),
        new Point(second, -second, -side).plus(Point.scatter(random, DIRECTION_SHAKE)).unit());
  }

  private static int chainDirection(int diagonal) {
    return Math.floorMod(diagonal, 2 * CELL) < CELL ? 1 : -1;
  }

  /** Adds a molecule whose hydrogens point as nearly as its shape allows in two directions. */
  private void addWater(Point oxygen, Point first, Point second) {
    Point forward = first.plus(second).unit().times(BOND_LENGTH * StrictMath.cos(BOND_ANGLE / 2));
    Point sideways = first.minus(second).unit().times(BOND_LENGTH * StrictMath.sin(BOND_ANGLE / 2));
    Point middle = oxygen.plus(forward);
    sites.add(new Site(Species.OXYGEN, oxygen));
    addHydrogen(Species.FIRST_HYDROGEN, middle.plus(sideways));
    addHydrogen(Species.SECOND_HYDROGEN, middle.minus(sideways));
  }

  private void addHydrogen(Species species, Point position) {
    sites.add(new Site(species, position.plus(Point.scatter(random, HYDROGEN_SHAKE))));
  }
}
