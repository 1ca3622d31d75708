package dev.chareot.balancers.internal.files;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * An object or a node, as vt's load files name it.
 *
 * @param id an object's bit-encoded id, if it is given
 * @param sequence its place in its home's sequence, if that is given
 * @param home the rank that made it, or the node itself; -1 if unknown
 */
record VtEntity(OptionalLong id, OptionalLong sequence, int home, boolean migratable) {
  static final int LAST_RANK = (1 << 20) - 1;
  static final int NO_HOME = -1;

  static VtEntity of(JsonFields entity) {
    if (entity.has("type") && entity.text("type").equals("node")) {
      return new VtEntity(
          OptionalLong.empty(), OptionalLong.empty(), entity.whole("id", 0, LAST_RANK), false);
    }
    if (!entity.has("id") && !entity.has("seq_id")) {
      throw entity.error("an object needs an \"id\" or a \"seq_id\"");
    }
    int home = entity.has("home") ? entity.whole("home", NO_HOME, LAST_RANK) : NO_HOME;
    boolean migratable = entity.node().path("migratable").asBoolean(true);
    return new VtEntity(number(entity, "id"), number(entity, "seq_id"), home, migratable);
  }

  /** The keys that other entries may refer to this entity by, the most specific first. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    id.ifPresent(number -> names.add("id " + Long.toUnsignedString(number)));
    sequence.ifPresent(number -> names.add("seq_id " + number + " of home " + home));
    sequence.ifPresent(number -> names.add("seq_id " + number));
    return names;
  }

  private static OptionalLong number(JsonFields entity, String key) {
    return entity.has(key) ? OptionalLong.of(entity.identifier(key)) : OptionalLong.empty();
  }
}
