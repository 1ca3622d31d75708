package dev.chareot.runtime.internal.storage.version1;

import static java.util.Objects.requireNonNull;

import dev.chareot.runtime.internal.model.StableNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Translates the two strings of a format 1 summary that hold Java names: the program's class, and
 * the outline of its setup.
 */
final class SummaryMigration {
  private static final String PROGRAM_INPUTS_TAG = "chareot.program-inputs";

  private static final String SUMMARY_TAG = "chareot.checkpoint-summary";
  private static final String PROGRAM = StableNames.ofNumber(1);
  private static final String SETUP = StableNames.ofNumber(3);

  private @Nullable String program;

  /**
   * Edits an object's saved fields, which are keyed by number. The program's inputs are complete
   * before their summary is.
   */
  void apply(String tag, Map<String, @Nullable Object> saved) {
    if (tag.equals(PROGRAM_INPUTS_TAG)) {
      program = (String) requireNonNull(saved.get(PROGRAM));
      saved.put(PROGRAM, Version1Names.INSTANCE.type(program));
    } else if (tag.equals(SUMMARY_TAG)) {
      String outline = (String) requireNonNull(saved.get(SETUP));
      saved.put(SETUP, Version1Names.INSTANCE.outline(program, outline));
    }
  }
}
