package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.bonded.AnglePotential;
import dev.chareot.apps.internal.md.bonded.CmapCrossTerms;
import dev.chareot.apps.internal.md.bonded.CmapSurface;
import dev.chareot.apps.internal.md.bonded.CosinePotential;
import dev.chareot.apps.internal.md.bonded.HarmonicAngles;
import dev.chareot.apps.internal.md.bonded.HarmonicBonds;
import dev.chareot.apps.internal.md.bonded.HarmonicPotential;
import dev.chareot.apps.internal.md.bonded.HarmonicTorsions;
import dev.chareot.apps.internal.md.bonded.PeriodicTorsions;
import dev.chareot.apps.internal.md.input.structure.PsfStructure;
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

  private final PsfStructure structure;
  private final ForceField forceField;
  private final AtomTypes types;

  public TermMatcher(PsfStructure structure, ForceField forceField, AtomTypes types) {
    this.structure = structure;
    this.forceField = forceField;
    this.types = types;
  }

  /** The bonds that have a force constant, which leaves out the H-H bond of CHARMM's water. */
  public HarmonicBonds bonds() {
    MatchedTerms<HarmonicPotential> bonds =
        match("bond", structure.bonds(), 2, forceField.bonds::lookUp)
            .without(HarmonicPotential::isZero);
    return new HarmonicBonds(bonds.atoms(), bonds.parameters().toArray(new HarmonicPotential[0]));
  }

  /** The angles, dihedrals, impropers and cross-terms. Some of these lists may be empty. */
  public List<BondedTerms> anglesAndTorsions() {
    MatchedTerms<AnglePotential> angles =
        match("angle", structure.angles(), 3, forceField.angles::lookUp)
            .without(AnglePotential::isZero);
    MatchedTerms<TorsionPotential> dihedrals =
        match("dihedral", structure.dihedrals(), 4, forceField.dihedrals::lookUp);
    MatchedTerms<TorsionPotential> impropers =
        match("improper", structure.impropers(), 4, forceField.impropers::lookUp);
    MatchedTerms<CmapSurface> crossTerms = match("CMAP", structure.crossTerms(), 8, this::map);
    return List.of(
        new HarmonicAngles(angles.atoms(), angles.parameters().toArray(new AnglePotential[0])),
        periodic(EnergyTerm.DIHEDRAL, dihedrals),
        harmonic(EnergyTerm.DIHEDRAL, dihedrals),
        periodic(EnergyTerm.IMPROPER, impropers),
        harmonic(EnergyTerm.IMPROPER, impropers),
        new CmapCrossTerms(
            crossTerms.atoms(), crossTerms.parameters().toArray(new CmapSurface[0])));
  }

  private @Nullable CmapSurface map(List<String> names) {
    ForceField.CmapGrid grid = forceField.cmapGrids.lookUp(names);
    return grid == null ? null : CmapSurface.through(grid.size(), grid.energies());
  }

  private static BondedTerms periodic(EnergyTerm term, MatchedTerms<TorsionPotential> torsions) {
    MatchedTerms<TorsionPotential> kept =
        torsions.without(torsion -> torsion.cosines().length == 0);
    CosinePotential[][] series =
        kept.parameters().stream().map(TorsionPotential::cosines).toArray(CosinePotential[][]::new);
    return new PeriodicTorsions(term, kept.atoms(), series);
  }

  private static BondedTerms harmonic(EnergyTerm term, MatchedTerms<TorsionPotential> torsions) {
    MatchedTerms<TorsionPotential> kept = torsions.without(torsion -> torsion.harmonic().isZero());
    HarmonicPotential[] potentials =
        kept.parameters().stream()
            .map(TorsionPotential::harmonic)
            .toArray(HarmonicPotential[]::new);
    return new HarmonicTorsions(term, kept.atoms(), potentials);
  }

  private <T> MatchedTerms<T> match(String kind, int[] atoms, int arity, Lookup<T> lookup) {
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
    return new MatchedTerms<>(arity, atoms, parameters);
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
