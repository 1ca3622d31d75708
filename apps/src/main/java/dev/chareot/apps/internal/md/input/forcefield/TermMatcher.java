package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.bonded.Angles;
import dev.chareot.apps.internal.md.bonded.Bend;
import dev.chareot.apps.internal.md.bonded.Bonds;
import dev.chareot.apps.internal.md.bonded.CorrectionMap;
import dev.chareot.apps.internal.md.bonded.Cosine;
import dev.chareot.apps.internal.md.bonded.CrossTerms;
import dev.chareot.apps.internal.md.bonded.HarmonicTorsions;
import dev.chareot.apps.internal.md.bonded.PeriodicTorsions;
import dev.chareot.apps.internal.md.bonded.Spring;
import dev.chareot.apps.internal.md.input.structure.Structure;
import dev.chareot.apps.internal.md.system.BondedTerms;
import dev.chareot.apps.internal.md.system.EnergyTerm;
import dev.chareot.runtime.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each bonded term of a structure its parameters. Terms of the same types share them. */
public final class TermMatcher {
  private interface Lookup<T> {
    @Nullable T find(List<String> types);
  }

  private final Structure structure;
  private final ForceField forceField;
  private final AtomTypes types;

  public TermMatcher(Structure structure, ForceField forceField, AtomTypes types) {
    this.structure = structure;
    this.forceField = forceField;
    this.types = types;
  }

  /** The bonds that have a force constant, which leaves out the H-H bond of CHARMM's water. */
  public Bonds bonds() {
    Matched<Spring> bonds =
        match("bond", structure.bonds(), 2, forceField.bonds::use).without(Spring::slack);
    return new Bonds(bonds.atoms(), bonds.parameters().toArray(new Spring[0]));
  }

  /** Every other kind of term. Some may be empty. */
  public List<BondedTerms> anglesAndTorsions() {
    Matched<Bend> angles =
        match("angle", structure.angles(), 3, forceField.angles::use).without(Bend::slack);
    Matched<TorsionPotential> dihedrals =
        match("dihedral", structure.dihedrals(), 4, forceField.dihedrals::use);
    Matched<TorsionPotential> impropers =
        match("improper", structure.impropers(), 4, forceField.impropers::use);
    Matched<CorrectionMap> crossTerms = match("CMAP", structure.crossTerms(), 8, this::map);
    return List.of(
        new Angles(angles.atoms(), angles.parameters().toArray(new Bend[0])),
        periodic(EnergyTerm.DIHEDRAL, dihedrals),
        harmonic(EnergyTerm.DIHEDRAL, dihedrals),
        periodic(EnergyTerm.IMPROPER, impropers),
        harmonic(EnergyTerm.IMPROPER, impropers),
        new CrossTerms(crossTerms.atoms(), crossTerms.parameters().toArray(new CorrectionMap[0])));
  }

  private @Nullable CorrectionMap map(List<String> names) {
    ForceField.Grid grid = forceField.grids.use(names);
    return grid == null ? null : CorrectionMap.through(grid.size(), grid.energies());
  }

  private static BondedTerms periodic(EnergyTerm term, Matched<TorsionPotential> torsions) {
    Matched<TorsionPotential> kept = torsions.without(torsion -> torsion.cosines().length == 0);
    Cosine[][] series =
        kept.parameters().stream().map(TorsionPotential::cosines).toArray(Cosine[][]::new);
    return new PeriodicTorsions(term, kept.atoms(), series);
  }

  private static BondedTerms harmonic(EnergyTerm term, Matched<TorsionPotential> torsions) {
    Matched<TorsionPotential> kept = torsions.without(torsion -> torsion.spring().slack());
    Spring[] springs =
        kept.parameters().stream().map(TorsionPotential::spring).toArray(Spring[]::new);
    return new HarmonicTorsions(term, kept.atoms(), springs);
  }

  private <T> Matched<T> match(String kind, int[] atoms, int arity, Lookup<T> lookup) {
    Map<List<String>, T> known = new HashMap<>();
    List<T> parameters = new ArrayList<>(atoms.length / arity);
    for (int at = 0; at < atoms.length; at += arity) {
      List<String> names = new ArrayList<>(arity);
      for (int place = 0; place < arity; place++) {
        names.add(types.nameOf(atoms[at + place]));
      }
      T found = known.computeIfAbsent(names, lookup::find);
      if (found == null) {
        throw missing(kind, names, Arrays.copyOfRange(atoms, at, at + arity));
      }
      parameters.add(found);
    }
    return new Matched<>(arity, atoms, parameters);
  }

  private BadInputException missing(String kind, List<String> names, int[] atoms) {
    String others =
        Arrays.stream(atoms, 1, atoms.length)
            .mapToObj(atom -> Integer.toString(atom + 1))
            .collect(Collectors.joining(", "));
    return structure.refuse(
        atoms[0],
        "no %s parameters for types %s, needed by %s with %s, in %s"
            .formatted(
                kind,
                String.join(" ", names),
                structure.describe(atoms[0]),
                others,
                forceField.sources()));
  }
}
