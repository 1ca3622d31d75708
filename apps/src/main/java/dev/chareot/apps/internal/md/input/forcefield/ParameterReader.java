package dev.chareot.apps.internal.md.input.forcefield;

import dev.chareot.apps.internal.md.input.text.Line;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Walks through the sections of one CHARMM parameter or stream file. */
final class ParameterReader {
  private static final int CMAP_TYPES = 8;
  private static final int MAX_GRID_SIZE = 360;

  /** The commands that a whole stream file may have after its last END, by their first letters. */
  private static final Set<String> CLOSING_COMMANDS =
      Set.of("ENDI", "STOP", "BOML", "BOMB", "WRNL", "PRNL");

  /** The options of the NONBONDED, NBFIX and HBOND headings, likewise. */
  private static final Set<String> OPTIONS =
      Set.of(
          """
          NBXM ATOM GROU CDIE RDIE SHIF SWIT FSHI FSWI VATO VGRO VDIS VSHI VSWI VFSW CUTN CTOF CTON
          EPS E14F WMIN AEXP REXP HAEX AAEX NOAC HBNO CUTH"""
              .split("\\s+"));

  private final TextFile file;

  private final Consumer<String> warnings;
  private final Statements statements;
  private final Entries entries;
  private Section section = Section.SCRIPT;
  private boolean stream;
  private boolean sawSection;

  /** Whether the statements so far could be a whole file. */
  private boolean closed;

  ParameterReader(TextFile file, ForceField forceField) {
    this.file = file;

    this.warnings = forceField.warnings;
    this.statements = new Statements(file);
    this.entries = new Entries(forceField);
  }

  /** Reads the file, and returns what is known of it if END does not close it. */
  Optional<UnclosedFile> read() {
    if (new Statements(file).next() == null) {
      // CHARMM-GUI strips the topology from stream files, which leaves some of them empty.
      warnings.accept(file.name() + " is empty");
      return Optional.empty();
    }
    for (Line line = statements.next(); line != null; line = statements.next()) {
      List<String> words = line.words();
      if (Section.abbreviate(words.get(0)).equals("RETU")) {
        closed = true;
        break;
      }
      execute(line, words);
    }
    if (!sawSection) {
      throw file.refuse("there are no CHARMM parameters in this file");
    }
    if (closed) {
      return Optional.empty();
    }
    if (section != Section.SCRIPT && (stream || !file.endsInNewline())) {
      throw file.cutOff("it does not close with END");
    }
    return Optional.of(entries.unclosed(file));
  }

  private void execute(Line line, List<String> words) {
    String command = words.get(0);
    closed =
        command.equals("END") || (closed && CLOSING_COMMANDS.contains(Section.abbreviate(command)));
    if (command.equals("END")) {
      section = Section.SCRIPT;
    } else if (command.equals("MASS")) {
      entries.mass(line);
    } else if (command.equals("READ") && words.size() > 1) {
      stream = true;
      section = words.get(1).equals("RTF") ? Section.TOPOLOGY : Section.SCRIPT;
    } else if (section != Section.TOPOLOGY && !isOptions(words)) {
      Section headed = Section.headedBy(command);
      if (headed == null) {
        entry(line, words);
      } else {
        begin(headed, line, words);
      }
    }
    sawSection |= section != Section.SCRIPT;
  }

  /** A heading's options may run on over further lines, which NAMD knows by their first words. */
  private boolean isOptions(List<String> words) {
    boolean takesOptions = section == Section.NONBONDED || section == Section.NBFIX;
    return takesOptions
        && OPTIONS.contains(Section.abbreviate(words.get(0)))
        && !words.get(0).equals("ATOMS")
        && !Statements.hasTwoNumbersInARow(words);
  }

  private void begin(Section headed, Line line, List<String> words) {
    if (headed != Section.TOPOLOGY && headed != Section.UNUSED && endsInTwoNumbers(words)) {
      throw line.refuse("this looks like an X-PLOR parameter file; only CHARMM's are supported");
    }
    section = headed;
  }

  private static boolean endsInTwoNumbers(List<String> words) {
    int last = words.size() - 1;
    return last >= 3 && Line.isNumber(words.get(last)) && Line.isNumber(words.get(last - 1));
  }

  private void entry(Line line, List<String> words) {
    switch (section) {
      case BONDS -> entries.bond(line);
      case ANGLES -> entries.angle(line);
      case DIHEDRALS -> entries.dihedral(line);
      case IMPROPERS -> entries.improper(line);
      case CMAP -> grid(line, words);
      case NONBONDED -> entries.well(line);
      case NBFIX -> entries.fixedWell(line);
      case SCRIPT -> {
        if (endsInTwoNumbers(words) && !Set.of("SET", "IF").contains(words.get(0))) {
          throw line.refuse("these values are under no heading, such as BONDS or NONBONDED");
        }
      }
      case TOPOLOGY, UNUSED -> {}
    }
  }

  private void grid(Line heading, List<String> words) {
    if (words.size() != CMAP_TYPES + 1 || Line.isNumber(words.get(CMAP_TYPES - 1))) {
      throw heading.refuse("expected a CMAP's eight atom types and its size");
    }
    int size = heading.integer(words.get(CMAP_TYPES), "a CMAP's size", 2, MAX_GRID_SIZE);
    double[] energies = new double[size * size];
    String what =
        "each of the " + energies.length + " values of the CMAP of line " + heading.number();
    int filled = 0;
    while (filled < energies.length) {
      Line line = statements.next();
      if (line == null) {
        throw file.cutOff("the CMAP of line " + heading.number() + " is incomplete");
      }
      for (String word : line.words()) {
        if (filled == energies.length) {
          throw line.refuse("the CMAP of line " + heading.number() + " has too many values");
        }
        energies[filled++] = line.real(word, what);
      }
    }
    entries.grid(heading, words.subList(0, CMAP_TYPES), new ForceField.Grid(size, energies));
  }
}
