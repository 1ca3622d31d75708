package dev.chareot.apps.internal.md.input.tcl;

import dev.chareot.apps.internal.md.input.text.InputLine;
import dev.chareot.apps.internal.md.input.text.TextFile;
import java.util.List;

/** Handles the commands that an application adds to Tcl, and opens files for the interpreter. */
public interface TclCommandHandler {
  /** Carries out a command that is not Tcl's own, or refuses it. */
  void command(String name, List<String> arguments, InputLine line);

  /** Opens the file of a {@code source} command. */
  TextFile open(String name, InputLine line);
}
