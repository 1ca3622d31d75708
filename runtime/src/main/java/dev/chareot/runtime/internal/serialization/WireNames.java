package dev.chareot.runtime.internal.serialization;

import java.util.List;
import java.util.stream.Stream;

/**
 * Short names for the classes that most frames between JVMs hold. Each frame describes its classes
 * anew, so their full names would add 250 bytes to a lone message. The JVMs of a run have the same
 * code, and so the same list.
 */
final class WireNames {
  /** No class's name starts with it. */
  private static final char MARK = '/';

  private static final char FIRST_CODE = 'A';

  static final List<String> ABBREVIATED =
      Stream.concat(
              Stream.of(Integer.class, Long.class, Double.class, Boolean.class).map(Class::getName),
              Stream.of(
                      "model.ChareAddress",
                      "model.MemberList",
                      "model.SharedHandle",
                      "invocation.Invocation",
                      "invocation.SectionHandle",
                      "location.CallMessage",
                      "location.CallMessage$Origin",
                      "timeline.CapturedMessage",
                      "collectives.MulticastFanOut",
                      "collectives.PartialReduction",
                      "collectives.SectionPieceMessage",
                      "collectives.SectionReductions$Piece",
                      "collectives.Convergecast$Piece",
                      "collectives.Convergecast$Report",
                      "collectives.Reductions$Upward",
                      "transport.SpanningTree$Downward",
                      "coordination.StepBarrier$Arrivals",
                      "coordination.StepBarrier$Progress",
                      "coordination.StepBarrier$Release")
                  .map(name -> "dev.chareot.runtime.internal." + name))
          .toList();

  private WireNames() {}

  static String shorten(String description) {
    int code = ABBREVIATED.indexOf(description);
    return code < 0 ? description : String.valueOf(new char[] {MARK, (char) (FIRST_CODE + code)});
  }

  /** Undoes {@link #shorten}. An unknown code stays as it is, and so names no class. */
  static String expand(String written) {
    int code =
        written.length() == 2 && written.charAt(0) == MARK ? written.charAt(1) - FIRST_CODE : -1;
    return code >= 0 && code < ABBREVIATED.size() ? ABBREVIATED.get(code) : written;
  }
}
