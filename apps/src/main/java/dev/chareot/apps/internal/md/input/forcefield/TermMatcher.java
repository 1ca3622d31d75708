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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        torsions("dihedral", structure.dihedrals(), forceField.dihedrals);
    MatchedTerms<TorsionPotential> impropers =
        torsions("improper", structure.impropers(), forceField.impropers);
    MatchedTerms<CmapSurface> crossTerms =
        match("CMAP", structure.crossTerms(), 8, this::map).withoutRepeats();
    return List.of(
        new HarmonicAngles(angles.atoms(), angles.parameters().toArray(new AnglePotential[0])),
        periodic(EnergyTerm.DIHEDRAL, dihedrals),
        harmonic(EnergyTerm.DIHEDRAL, dihedrals),
        periodic(EnergyTerm.IMPROPER, impropers),
        harmonic(EnergyTerm.IMPROPER, impropers),
        new CmapCrossTerms(
            crossTerms.atoms(), crossTerms.parameters().toArray(new CmapSurface[0])));
  }

  /**
   * Matches torsions. A structure for X-PLOR lists a torsion once for each term that it uses, and
   * NAMD gives all the torsions of an entry as many terms as the one that is listed most often.
   */
  private MatchedTerms<TorsionPotential> torsions(
      String kind, int[] atoms, ParameterTable<TorsionPotential> table) {
    MatchedTerms<TorsionPotential> all = match(kind, atoms, 4, table::lookUp);
    IdentityHashMap<TorsionPotential, Integer> mostListed = new IdentityHashMap<>();
    for (int term = 0, times = 0; term < all.parameters().size(); term++) {
      TorsionPotential entry = all.parameters().get(term);
      times = all.isRepeat(term) ? times + 1 : 1;
      if (!entry.listed().isEmpty() && times > entry.listed().size()) {
        throw structure.refuse(
            atoms[4 * term],
            "the %s that starts at %s is listed %d times, but its parameters have %d term(s)"
                .formatted(
                    kind, structure.describe(atoms[4 * term]), times, entry.listed().size()));
      }
      mostListed.merge(entry, times, Math::max);
    }
    IdentityHashMap<TorsionPotential, TorsionPotential> shortened = new IdentityHashMap<>();
    mostListed.forEach(
        (entry, times) -> {
          if (times < entry.listed().size()) {
            shortened.put(entry, TorsionPotential.listing(entry.listed().subList(0, times)));
          }
        });
    if (!shortened.isEmpty()) {
      forceField.warnings.accept(
          "%s lists the %ss of %d MULTIPLE entries less often than they have terms; as in NAMD, the later terms are left out"
              .formatted(structure.source(), kind, shortened.size()));
    }
    List<TorsionPotential> used =
        all.parameters().stream().map(entry -> shortened.getOrDefault(entry, entry)).toList();
    return new MatchedTerms<>(4, all.atoms(), used).withoutRepeats();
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

  /**
   * Matches the terms of one kind. If any lacks its parameters, that is listed and none is kept.
   */
  private <T> MatchedTerms<T> match(String kind, int[] atoms, int arity, Lookup<T> lookup) {
    Map<List<String>, T> known = new HashMap<>();
    Set<List<String>> missing = new HashSet<>();
    List<T> parameters = new ArrayList<>(atoms.length / arity);
    for (int at = 0; at < atoms.length; at += arity) {
      List<String> names = new ArrayList<>(arity);
      for (int place = 0; place < arity; place++) {
        names.add(types.nameOf(atoms[at + place]));
      }
      T found = missing.contains(names) ? null : known.computeIfAbsent(names, lookup::find);
      if (found != null) {
        parameters.add(found);
      } else if (missing.add(names)) {
        listMissing(kind, names, Arrays.copyOfRange(atoms, at, at + arity));
        List<String> reversed = new ArrayList<>(names);
        Collections.reverse(reversed);
        missing.add(reversed);
      }
    }
    return missing.isEmpty()
        ? new MatchedTerms<>(arity, atoms, parameters)
        : new MatchedTerms<>(arity, new int[0], List.of());
  }

  private void listMissing(String kind, List<String> names, int[] atoms) {
    if (names.stream().anyMatch(types::isUnknown)) {
      return;
    }
    String others =
        Arrays.stream(atoms, 1, atoms.length)
            .mapToObj(atom -> Integer.toString(atom + 1))
            .collect(Collectors.joining(", "));
    forceField.lacks(
        structure,
        atoms[0],
        "%s parameters for types %s, needed by %s with %s"
            .formatted(kind, String.join(" ", names), structure.describe(atoms[0]), others));
  }
}
