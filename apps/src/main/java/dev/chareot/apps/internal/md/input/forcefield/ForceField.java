package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.bonded.Bend;
import dev.chareot.apps.internal.md.bonded.Spring;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that a job's parameter files define. Type names are in upper case. */
public final class ForceField {
  /** A MASS record: the meaning of a type number in a PSF. */
  record NumberedType(String number, String name, double mass) {}

  /** A CMAP table, with ψ changing fastest. */
  record Grid(int size, double[] energies) {}

  final TypeTable<Spring> bonds = new TypeTable<>();
  final TypeTable<Bend> angles = new TypeTable<>();
  final TypeTable<TorsionPotential> dihedrals =
      new TypeTable<>("X...", "X..X", ".X..", ".XX.", "XX..", "X.X.", "XX.X", "XXX.", "XXXX");

  /** CHARMM's order of wildcards, and then the forms that only NAMD takes. */
  final TypeTable<TorsionPotential> impropers =
      new TypeTable<>(".XX.", "X...", "X..X", "XX..", ".X..", "X.X.", "XX.X", "XXX.", "XXXX");

  final Map<List<String>, Grid> grids = new HashMap<>();
  final Map<String, Well> wells = new HashMap<>();
  final TypeTable<Well> fixedWells = new TypeTable<>();
  final List<NumberedType> numberedTypes = new ArrayList<>();
  private final List<String> sources = new ArrayList<>();

  /** Adds a parameter or stream file. Its entries replace earlier ones for the same types. */
  public void read(TextFile file, Consumer<String> warnings) {
    boolean ended = new ParameterReader(file, this, warnings).read();
    sources.add(ended ? file.name() : file.name() + " (which has no END and may be cut off)");
  }

  /** The files read, for messages. */
  String sources() {
    return String.join(", ", sources);
  }

  /** Each of a cross-term's two torsions may be listed in either direction. */
  @Nullable Grid grid(List<String> types) {
    List<String> phi = types.subList(0, types.size() / 2);
    List<String> psi = types.subList(types.size() / 2, types.size());
    for (List<String> first : List.of(phi, TypeTable.reversed(phi))) {
      for (List<String> second : List.of(psi, TypeTable.reversed(psi))) {
        Grid grid = grids.get(Stream.concat(first.stream(), second.stream()).toList());
        if (grid != null) {
          return grid;
        }
      }
    }
    return null;
  }
}
