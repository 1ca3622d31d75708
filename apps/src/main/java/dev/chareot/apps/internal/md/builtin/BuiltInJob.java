package dev.chareot.apps.internal.md.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The built-in system as a NAMD job. */
public final class BuiltInJob {
  /** The configuration, which names the entries of {@link #files}. */
  public static final String CONFIG =
      """
      structure        built-in.psf
      coordinates      built-in.pdb
      parameters       built-in.prm
      paraTypeCharmm   on
      exclude          scaled1-4
      switchdist       10
      cutoff           12
      pairlistdist     13.5
      cellBasisVector1 50 0 0
      cellBasisVector2 0 50 0
      cellBasisVector3 0 0 100
      temperature      300
      timestep         1
      stepsPerCycle    20
      outputEnergies   20
      numsteps         200
      """;

  /** CHARMM36's flexible TIP3P water and ions. */
  private static final String PARAMETERS =
      """
      BONDS
      OT HT 450 0.9572
      ANGLES
      HT OT HT 55 104.52
      NONBONDED
      OT  0 -0.1521 1.7682
      HT  0 -0.046  0.2245
      SOD 0 -0.0469 1.41075
      CLA 0 -0.15   2.27
      NBFIX
      SOD CLA -0.083875 3.731
      END
      """;

  private static final int PDB_SERIAL_WIDTH = 7;
  private static final int PDB_NAME_WIDTH = 4;
  private static final int PDB_WIDTH = 8;
  private static final double PDB_STEPS_PER_ANGSTROM = 1000;

  private BuiltInJob() {}

  /** The text of each input file, by name. It is the same on every call. */
  public static Map<String, String> files() {
    List<IceSlabBuilder.Site> sites = IceSlabBuilder.generate();
    return Map.of(
        "built-in.psf", psf(sites), "built-in.pdb", pdb(sites), "built-in.prm", PARAMETERS);
  }

  private static String psf(List<IceSlabBuilder.Site> sites) {
    List<String> atoms = new ArrayList<>();
    List<String> bonds = new ArrayList<>();
    List<String> angles = new ArrayList<>();
    int residue = 0;
    for (IceSlabBuilder.Site site : sites) {
      int serial = atoms.size() + 1;
      AtomSpecies species = site.species();
      if (species == AtomSpecies.OXYGEN) {
        bonds.add(serial + " " + (serial + 1));
        bonds.add(serial + " " + (serial + 2));
        angles.add((serial + 1) + " " + serial + " " + (serial + 2));
      }
      if (species.startsResidue()) {
        residue++;
      }
      atoms.add(serial + " SLAB " + residue + " " + species.psfColumns);
    }
    return "PSF NAMD\n"
        + section("NATOM", atoms)
        + section("NBOND", bonds)
        + section("NTHETA", angles)
        + "0 !NPHI\n0 !NIMPHI\n0 !NDON\n0 !NACC\n0 !NNB\n";
  }

  private static String section(String name, List<String> lines) {
    return lines.size() + " !" + name + "\n" + String.join("\n", lines) + "\n";
  }

  /**
   * Writes the PDB file. It pads by hand, because a formatter would take longer than all the rest
   * of loading.
   */
  private static String pdb(List<IceSlabBuilder.Site> sites) {
    StringBuilder text = new StringBuilder();
    int serial = 0;
    int residue = 0;
    for (IceSlabBuilder.Site site : sites) {
      AtomSpecies species = site.species();
      residue += species.startsResidue() ? 1 : 0;
      text.append("ATOM").append(rightAligned(++serial, PDB_SERIAL_WIDTH)).append("  ");
      text.append(padded(species.atomName, PDB_NAME_WIDTH));
      text.append(padded(species.residueName, PDB_NAME_WIDTH)).append(' ');
      text.append(rightAligned(residue, PDB_NAME_WIDTH)).append("    ");
      Point3d at = site.position();
      for (double value : new double[] {at.x(), at.y(), at.z()}) {
        double rounded = Math.rint(value * PDB_STEPS_PER_ANGSTROM) / PDB_STEPS_PER_ANGSTROM;
        text.append(padded(Double.toString(rounded), PDB_WIDTH));
      }
      text.append("  1.00  0.00      SLAB\n");
    }
    return text.toString();
  }

  private static String rightAligned(int number, int width) {
    String text = Integer.toString(number);
    return " ".repeat(width - text.length()) + text;
  }

  private static String padded(String text, int width) {
    return text + " ".repeat(width - text.length());
  }
}
