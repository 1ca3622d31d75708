package dev.chareot.apps.internal.md.input;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.bonded.AnglePotential;
import dev.chareot.apps.internal.md.bonded.CosineAngles;
import dev.chareot.apps.internal.md.bonded.CosinePotential;
import dev.chareot.apps.internal.md.bonded.DistanceWalls;
import dev.chareot.apps.internal.md.bonded.ExtraTerms;
import dev.chareot.apps.internal.md.bonded.HarmonicAngles;
import dev.chareot.apps.internal.md.bonded.HarmonicPotential;
import dev.chareot.apps.internal.md.bonded.HarmonicTorsions;
import dev.chareot.apps.internal.md.bonded.PeriodicTorsions;
import dev.chareot.apps.internal.md.input.config.NamdConfig;
import dev.chareot.apps.internal.md.input.text.TextFile;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.apps.internal.md.system.NonbondedSettings;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.system.VectorMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads {@code extraBonds} and its files into bonded terms. */
final class ExtraBondKeywords {
  private final SystemReplication copies;
  private final double[] positions;
  private final CellLattice lattice;
  private final List<BondedTerms> kinds = new ArrayList<>();

  /** How far apart each term's atoms start. */
  private final IdentityHashMap<ExtraBondLine, Double> extents = new IdentityHashMap<>();

  /** The positions and the cell are those before replication. */
  ExtraBondKeywords(SystemReplication copies, double[] positions, PeriodicCell cell) {
    this.copies = copies;
    this.positions = positions;
    this.lattice = new CellLattice(cell);
  }

  /** The lines of all the files, for a structure of so many atoms. */
  static List<ExtraBondLine> read(
      NamdConfig config, InputFiles files, int atoms, Consumer<String> warnings) {
    if (!config.isOn("extraBonds")) {
      return List.of();
    }
    return config
        .readEach("extraBondsFile", given -> lines(files.text(given), atoms, warnings))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  List<BondedTerms> terms(
      List<ExtraBondLine> lines,
      NamdConfig config,
      NonbondedSettings nonbonded,
      Consumer<String> warnings) {
    if (lines.isEmpty()) {
      return List.of();
    }
    List<ExtraBondLine> terms = new ArrayList<>(lines);
    terms.removeIf(term -> term.constant() == 0);
    terms.forEach(term -> extents.put(term, measure(term)));
    double margin = config.real("margin", 0);
    requireWithinAPatch(terms, nonbonded.pairListDistance(), margin);
    add(terms, term -> term.kind().arity == 2, ExtraBondKeywords::distances);
    add(
        terms,
        term -> term.kind() == ExtraBondLine.Kind.ANGLE,
        config.flag("extraBondsCosAngles", true)
            ? ExtraBondKeywords::cosineAngles
            : ExtraBondKeywords::harmonicAngles);
    addTorsions(terms, ExtraBondLine.Kind.DIHEDRAL, EnergyTerm.DIHEDRAL);
    addTorsions(terms, ExtraBondLine.Kind.IMPROPER, EnergyTerm.IMPROPER);
    if (config.find("extraBondsCosAngles").isEmpty()
        && terms.stream().anyMatch(term -> term.kind() == ExtraBondLine.Kind.ANGLE)) {
      warnings.accept(
          "extra angles are harmonic in their cosine, as in NAMD; for the angle itself, set"
              + " 'extraBondsCosAngles off'");
    }
    return List.copyOf(kinds);
  }

  private static List<ExtraBondLine> lines(TextFile file, int atoms, Consumer<String> warnings) {
    List<ExtraBondLine> lines = ExtraBondLine.read(file, atoms);
    if (lines.isEmpty()) {
      warnings.accept(file.name() + " has no extra bonds");
    } else {
      file.warnIfUnfinished(warnings);
    }
    return lines;
  }

  /** The limit is the same on every machine, although the patches are not. */
  private void requireWithinAPatch(List<ExtraBondLine> terms, double listed, double margin) {
    ExtraBondLine longest =
        terms.stream().max(Comparator.comparingDouble(this::reach)).orElse(null);
    if (longest == null || reach(longest) <= listed + margin) {
      return;
    }
    double reach = reach(longest);
    boolean atRest = longest.kind().arity == 2 && reach == longest.reference();
    throw longest
        .line()
        .refuse(
            String.format(
                Locale.ROOT,
                "this term's atoms %s %.1f Å apart, but patches hold terms of up to %.1f Å"
                    + " (pairlistdist plus margin); check %s, or use --set margin=%.0f",
                atRest ? "come to rest" : "are",
                reach,
                listed + margin,
                atRest ? "its length" : "that its indices count from 0",
                Math.ceil(reach - listed)));
  }

  /** How far apart a term's atoms start or, if that is further, are pushed. */
  private double reach(ExtraBondLine term) {
    return Math.max(
        requireNonNull(extents.get(term)), term.kind().arity == 2 ? term.reference() : 0);
  }

  /** The longest distance between two atoms of a term, each at the image nearest the one before. */
  private double measure(ExtraBondLine term) {
    int[] atoms = term.atoms();
    double[] link = new double[3];
    double extent = 0;
    for (int from = 0; from < atoms.length; from++) {
      double[] apart = new double[3];
      for (int to = from + 1; to < atoms.length; to++) {
        lattice.minimumImage(positions, 3 * atoms[to - 1], positions, 3 * atoms[to], link);
        apart = VectorMath.plus(apart, 1, link);
        extent = Math.max(extent, VectorMath.norm(apart));
      }
    }
    return extent;
  }

  private void addTorsions(List<ExtraBondLine> terms, ExtraBondLine.Kind kind, EnergyTerm column) {
    add(
        terms,
        term -> term.kind() == kind && term.multiplicity() == 0,
        (atoms, lines) ->
            new HarmonicTorsions(
                column,
                atoms,
                lines.map(ExtraBondKeywords::harmonic).toArray(HarmonicPotential[]::new)));
    add(
        terms,
        term -> term.kind() == kind && term.multiplicity() > 0,
        (atoms, lines) ->
            new PeriodicTorsions(
                column,
                atoms,
                lines.map(ExtraBondKeywords::series).toArray(CosinePotential[][]::new)));
  }

  /** Adds one kind of term, for every copy of the system. */
  private void add(
      List<ExtraBondLine> all,
      Predicate<ExtraBondLine> isOfKind,
      BiFunction<int[], Stream<ExtraBondLine>, BondedTerms> build) {
    List<ExtraBondLine> terms = all.stream().filter(isOfKind).toList();
    if (terms.isEmpty()) {
      return;
    }
    int arity = terms.get(0).kind().arity;
    int[] atoms = terms.stream().flatMapToInt(term -> Arrays.stream(term.atoms())).toArray();
    double span =
        terms.stream()
            .mapToDouble(term -> Math.max(reach(term), arity == 2 ? term.upper() : 0))
            .max()
            .orElseThrow();
    BondedTerms built =
        build.apply(
            copies.terms(atoms, arity, positions, lattice.cell()),
            Collections.nCopies(copies.count(), terms).stream().flatMap(List::stream));
    kinds.add(new ExtraTerms(built, span));
  }

  /** A bond is a pair of walls in one place. */
  private static BondedTerms distances(int[] atoms, Stream<ExtraBondLine> terms) {
    return new DistanceWalls(
        atoms,
        terms
            .map(term -> new DistanceWalls.Walls(term.constant(), term.reference(), term.upper()))
            .toArray(DistanceWalls.Walls[]::new));
  }

  private static BondedTerms cosineAngles(int[] atoms, Stream<ExtraBondLine> terms) {
    return new CosineAngles(
        atoms,
        terms
            .map(term -> new HarmonicPotential(term.constant(), StrictMath.cos(term.reference())))
            .toArray(HarmonicPotential[]::new));
  }

  private static BondedTerms harmonicAngles(int[] atoms, Stream<ExtraBondLine> terms) {
    return new HarmonicAngles(
        atoms,
        terms
            .map(term -> new AnglePotential(harmonic(term), HarmonicPotential.NONE))
            .toArray(AnglePotential[]::new));
  }

  private static HarmonicPotential harmonic(ExtraBondLine term) {
    return new HarmonicPotential(term.constant(), term.reference());
  }

  private static CosinePotential[] series(ExtraBondLine term) {
    return new CosinePotential[] {
      CosinePotential.of(term.constant(), term.multiplicity(), term.reference())
    };
  }
}
