package dev.chareot.apps.internal.md.input;

import dev.chareot.apps.internal.md.input.config.ConfigSetting;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.forcefield.ForceField;
import dev.chareot.apps.internal.md.input.structure.PsfAtom;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.LonePairGeometry;
import dev.chareot.apps.internal.md.system.LonePairs;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads {@code lonePairs} and {@code waterModel}, and gives every massless atom its hosts. */
final class LonePairKeywords {
  /** A host that is further than this from the parent, in Å, shows a wrong structure. */
  private static final double MAX_HOST_DISTANCE = 10;

  private LonePairKeywords() {}

  /** The structure with all its lone pairs, and without the bonds that a PSF may list for them. */
  static PsfStructure resolve(
      NamdConfig config, Supplier<PsfStructure> file, Supplier<ForceField> forceField) {
    boolean fourSites = hasFourSiteWater(config);
    PsfStructure read = file.get();
    LonePairs listed = read.lonePairs();
    if (listed.count() > 0 && !config.flag("lonePairs", true)) {
      throw config.required("lonePairs").refuse("is off, but " + read.source() + " has lone pairs");
    }
    List<LonePairs.Entry> entries = new ArrayList<>();
    for (int atom = 0; atom < read.atoms().size(); atom++) {
      if (!read.atoms().get(atom).massless()) {
        continue;
      }
      if (listed.numberOf(atom) >= 0) {
        entries.add(listed.entry(listed.numberOf(atom)));
      } else if (fourSites) {
        entries.add(waterSite(read, atom, forceField.get()));
      } else {
        throw read.refuse(
            atom,
            read.describe(atom)
                + " has no mass, and no hosts under !NUMLP; for four-site water, set 'waterModel tip4'");
      }
    }
    if (fourSites && entries.isEmpty()) {
      throw config.required("waterModel").refuse("is tip4, but no atom is massless");
    }
    return read.withLonePairs(LonePairs.of(entries.stream()));
  }

  private static boolean hasFourSiteWater(NamdConfig config) {
    ConfigSetting model = config.find("waterModel").orElse(null);
    if (model == null || model.value().matches("(?i)tip3.*")) {
      return false;
    }
    if (!model.value().matches("(?i)tip4.*")) {
      throw model.refuse(
          InputLine.quote(model.value()) + " is not supported; it must be tip3 or tip4");
    }
    return true;
  }

  /** As in NAMD, the site follows its oxygen and both hydrogens, at the length of its bond. */
  private static LonePairs.Entry waterSite(PsfStructure read, int site, ForceField forceField) {
    List<PsfAtom> water = read.atoms().subList(Math.max(0, site - 3), site + 1);
    if (water.size() < LonePairs.ARITY
        || water.get(0).hydrogen()
        || water.get(0).massless()
        || !water.get(1).hydrogen()
        || !water.get(2).hydrogen()) {
      throw read.refuse(
          site, read.describe(site) + " has no mass, but does not follow a water's O, H and H");
    }
    double length = forceField.bondLength(water.get(0).type(), water.get(3).type());
    if (length <= 0) {
      throw read.refuse(
          site,
          "no bond parameters give a length for types %s %s, needed by %s"
              .formatted(water.get(0).type(), water.get(3).type(), read.describe(site)));
    }
    return new LonePairs.Entry(
        new int[] {site, site - 3, site - 2, site - 1}, LonePairGeometry.bisector(length, 0, 0));
  }

  /** A copy of the positions with each lone pair beside its parent, wherever the file had it. */
  static double[] placed(PsfStructure structure, double[] given, PeriodicCell cell) {
    CellLattice lattice = new CellLattice(cell);
    double[] positions = given.clone();
    int[] at = {0, 3, 6, 9};
    for (int number = 0; number < structure.lonePairs().count(); number++) {
      LonePairs.Entry entry = structure.lonePairs().entry(number);
      int site = entry.atoms()[0];
      int parent = entry.atoms()[1];
      double[] fromParent = new double[3 * LonePairs.ARITY];
      double[] apart = new double[3];
      double furthest = 0;
      for (int host = 2; host < LonePairs.ARITY; host++) {
        lattice.minimumImage(given, 3 * parent, given, 3 * entry.atoms()[host], apart);
        System.arraycopy(apart, 0, fromParent, at[host], 3);
        furthest = Math.max(furthest, VectorMath.norm(apart));
      }
      entry.geometry().place(fromParent, at, 0);
      if (!(Math.max(furthest, VectorMath.norm(VectorMath.at(fromParent, 0)))
          < MAX_HOST_DISTANCE)) {
        throw structure.refuse(
            site,
            "%s cannot be placed: its hosts coincide or lie in line, or they and it span over %d Å"
                .formatted(structure.describe(site), (int) MAX_HOST_DISTANCE));
      }
      for (int axis = 0; axis < 3; axis++) {
        positions[3 * site + axis] = given[3 * parent + axis] + fromParent[axis];
      }
    }
    return positions;
  }
}
