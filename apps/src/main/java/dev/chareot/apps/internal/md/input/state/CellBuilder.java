package dev.chareot.apps.internal.md.input.state;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes a cell from basis vectors, and refuses one that is too thin to simulate. */
public final class CellBuilder {
  /**
   * Components below this, in Å, count as zero. Tools that build vectors from right angles leave
   * such rounding errors.
   */
  private static final double NEGLIGIBLE = 1e-5;

  private final double[] basis = new double[9];
  private final double cutoff;

  private CellBuilder(double cutoff) {
    this.cutoff = cutoff;
  }

  /** The cell given by {@code cellBasisVector1} to {@code 3} and {@code cellOrigin}. */
  public static PeriodicCell fromKeywords(NamdConfig config, double cutoff) {
    CellBuilder cell = new CellBuilder(cutoff);
    for (int index = 0; index < 3; index++) {
      Optional<ConfigSetting> given = config.find("cellBasisVector" + (index + 1));
      if (given.isPresent()) {
        cell.add(index, given.get().vector(), given.get().keyword(), given.get().line());
      }
    }
    return cell.around(config.find("cellOrigin").map(ConfigSetting::vector).orElse(new double[3]));
  }

  /** The cell of an extended system file. */
  public static PeriodicCell fromXsc(XscFile xsc, double cutoff) {
    CellBuilder cell = new CellBuilder(cutoff);
    for (int index = 0; index < 3; index++) {
      String name = "abc".substring(index, index + 1);
      cell.add(index, xsc.vector(name), "cell vector " + name, xsc.line());
    }
    return cell.around(xsc.vector("o"));
  }

  /**
   * Sets one basis vector, and checks the cell so far. A vector of zeros leaves its direction open.
   */
  private void add(int index, double[] vector, String name, InputLine line) {
    for (int axis = 0; axis < 3; axis++) {
      basis[3 * index + axis] = Math.abs(vector[axis]) > NEGLIGIBLE ? vector[axis] : 0;
    }
    PeriodicCell cell = new PeriodicCell(basis, new double[3]);
    for (int other = index; other >= 0; other--) {
      double width = 1 / VectorMath.norm(cell.reciprocal(other));
      if (!(width > NEGLIGIBLE)) {
        throw line.refuse(name + " is parallel to the line or plane of the earlier cell vectors");
      }
      if (width < cutoff - NEGLIGIBLE) {
        throw line.refuse(
            String.format(
                Locale.ROOT,
                "%s leaves %.3f between two faces, which is shorter than the cutoff of %s",
                name,
                width,
                cutoff));
      }
    }
  }

  /**
   * Finishes the cell. If it has fewer than three vectors, each along an axis, they are renumbered
   * by their axes.
   */
  private PeriodicCell around(double[] origin) {
    PeriodicCell given = new PeriodicCell(basis, origin);
    long directions = IntStream.range(0, 3).filter(given::periodic).count();
    if (directions == 3 || Arrays.stream(basis).filter(part -> part != 0).count() > directions) {
      return given;
    }
    double[] length = new double[3];
    for (int at = 0; at < basis.length; at++) {
      length[at % 3] += Math.abs(basis[at]);
    }
    return PeriodicCell.rectangular(length, origin);
  }
}
