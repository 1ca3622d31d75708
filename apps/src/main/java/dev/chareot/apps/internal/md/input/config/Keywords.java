package dev.chareot.apps.internal.md.input.config;

import dev.chareot.apps.internal.md.input.text.Line;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Looks keywords up, in any letter case. */
final class Keywords {
  private static final Map<String, Keyword> BY_KEY = new LinkedHashMap<>();
  private static final List<String> REPEATABLE = names(Setting.fold(KeywordTable.REPEATABLE));

  static {
    addAll(names(KeywordTable.SUPPORTED), Keyword.Treatment.SUPPORTED);
    addAll(names(KeywordTable.HINTS), Keyword.Treatment.IGNORED);
    addAll(names(KeywordTable.CHANGEABLE), Keyword.Treatment.CHANGEABLE);
    for (String feature : KeywordTable.UNSUPPORTED.strip().split(";", 0)) {
      List<String> words = names(feature);
      String[] toggle = words.get(0).split("=", 2);
      add(
          new Keyword(
              toggle[0], Keyword.Treatment.UNSUPPORTED, toggle.length > 1 ? toggle[1] : ""));
      addAll(words.subList(1, words.size()), Keyword.Treatment.IGNORED);
    }
  }

  private Keywords() {}

  static List<String> names(String list) {
    return new Line("", 0, list).words();
  }

  private static void addAll(List<String> names, Keyword.Treatment treatment) {
    for (String name : names) {
      add(new Keyword(name, treatment, ""));
    }
  }

  private static void add(Keyword keyword) {
    BY_KEY.put(Setting.fold(keyword.name()), keyword);
  }

  static boolean repeatable(String key) {
    return REPEATABLE.contains(key);
  }

  static Keyword requireKnown(String name, Line line) {
    Keyword keyword = BY_KEY.get(Setting.fold(name));
    if (keyword == null) {
      throw line.refuse("unknown keyword " + Line.quote(name) + suggestion(Setting.fold(name)));
    }
    return keyword;
  }

  private static String suggestion(String typed) {
    String suggestion = "";
    int fewestEdits = typed.length() / 2 + 1;
    for (Map.Entry<String, Keyword> known : BY_KEY.entrySet()) {
      boolean withinReach = typed.length() - known.getKey().length() < fewestEdits;
      int edits =
          withinReach
              ? LevenshteinDistance.getDefaultInstance().apply(typed, known.getKey())
              : fewestEdits;
      if (edits < fewestEdits) {
        fewestEdits = edits;
        suggestion = "; did you mean '" + known.getValue().name() + "'?";
      }
    }
    return suggestion;
  }
}
