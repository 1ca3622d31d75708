package dev.chareot.apps.internal.md.system;

import dev.chareot.runtime.MemberTag;
import dev.chareot.runtime.TypeTag;
import org.jspecify.annotations.Nullable;

/**
 * All that a script has changed about the output, from its first stage up to some later one. A part
 * that it has not changed is null.
 *
 * @param renumbering what the log and the files add to the number of a step, once the script has
 *     set {@code firsttimestep} again
 * @param decimals of the energies in the log
 * @param positionsEvery the interval of the trajectory of positions; 0 for none
 */
@TypeTag("md.output-changes")
public record OutputChanges(
    @MemberTag(1) int renumbering,
    @MemberTag(2) @Nullable Integer energiesEvery,
    @MemberTag(3) @Nullable Integer decimals,
    @MemberTag(4) @Nullable Integer positionsEvery,
    @MemberTag(5) @Nullable NewFile positionsFile,
    @MemberTag(6) @Nullable NewFile velocitiesFile,
    @MemberTag(7) @Nullable String restartName) {
  @MemberTag(8)
  public static final OutputChanges NONE = new OutputChanges(0, null, null, null, null, null, null);

  /**
   * A trajectory's file. Naming one closes the last, even if the names are the same.
   *
   * @param number counts the times that the script has named one
   */
  @TypeTag("md.new-file")
  public record NewFile(@MemberTag(1) String name, @MemberTag(2) int number) {}

  /** The number that the log and the files give to a step. */
  public int numbered(int step) {
    return step + renumbering;
  }
}
