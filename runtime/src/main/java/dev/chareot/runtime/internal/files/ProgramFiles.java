package dev.chareot.runtime.internal.files;

import dev.chareot.runtime.BadInputException;
import dev.chareot.runtime.FileSet;
import dev.chareot.runtime.RunObserver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that a program declares in one attempt. Only the program's thread uses it. */
public final class ProgramFiles {
  private final FileSet inputs = new FileSet();
  private final FileSet outputs = new FileSet();
  private final RunObserver observer;
  private final @Nullable InputLedger ledger;

  /**
   * Creates the record of one attempt. The ledger is null if the program will never be run again,
   * and so needs no digests.
   */
  public ProgramFiles(RunObserver observer, @Nullable InputLedger ledger, List<String> arguments) {
    this.observer = observer;
    this.ledger = ledger;
    ArgumentFiles.of(arguments).forEach(observer::inputDeclared);
  }

  public void declareInput(Path file, boolean inSetup) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + " is a folder, not a file");
    }
    if (outputs.contains(file)) {
      throw overwritesInput(file);
    }
    observer.inputDeclared(file);
    if (inputs.add(file) && ledger != null) {
      ledger.recordInput(file, inSetup);
    }
  }

  public void declareOutput(Path file) {
    if (FileSet.isStream(file)) {
      return;
    }
    if (inputs.contains(file)) {
      throw overwritesInput(file);
    }
    if (!outputs.add(file)) {
      throw new BadInputException("cannot write " + file + ": two outputs would share it");
    }
    observer.outputDeclared(file);
    if (ledger != null) {
      ledger.removeArgument(file);
    }
  }

  private static BadInputException overwritesInput(Path file) {
    return new BadInputException("cannot write " + file + ": it would overwrite an input");
  }
}
