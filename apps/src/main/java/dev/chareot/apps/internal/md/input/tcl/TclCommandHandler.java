package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.List;
import java.util.Optional;

/** Handles the commands that an application adds to Tcl, for one reading of a script. */
public interface TclCommandHandler {
  /** Whether a name is one of the application's commands. */
  boolean knows(String name);

  /**
   * Carries out a command that is not Tcl's own, or refuses it.
   *
   * @return its result; empty if it asks for a value that is not set
   */
  Optional<String> command(String name, List<String> arguments, InputLine line);

  /** Opens the file of a {@code source} command. */
  TextFile open(String name, InputLine line);

  /** How many stages the script has asked for so far. */
  int stages();
}
