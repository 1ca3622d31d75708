package dev.chareot.apps.internal.md.input.config;

import static java.util.Objects.requireNonNull;

import dev.chareot.apps.internal.md.input.text.InputLine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Looks the keywords of the {@link KeywordTable} up, in any letter case. */
final class KeywordLookup {
  private static final int INDENT = 2;

  /** A keyword that is not supported is suggested only for a near miss. */
  private static final int MAX_EDITS_TO_RARE = 2;

  private static final Map<String, NamdKeyword> BY_KEY = new LinkedHashMap<>();
  private static final List<NamdKeyword> SUPPORTED = new ArrayList<>();

  static {
    List<String> ancestors = new ArrayList<>(List.of(""));
    for (String line : KeywordTable.SUPPORTED.lines().toList()) {
      int depth = (line.length() - line.stripLeading().length()) / INDENT;
      List<String> words = names(line);
      ancestors.subList(depth + 1, ancestors.size()).clear();
      ancestors.add(words.get(0));
      addSupported(words, ancestors.get(depth));
    }
    names(KeywordTable.IDLE).forEach(name -> add(name, NamdKeyword.Treatment.IGNORED, "", ""));
    for (String feature : KeywordTable.UNSUPPORTED.strip().split(";", 0)) {
      List<String> words = names(feature);
      String[] toggle = words.get(0).split("=", 2);
      add(toggle[0], NamdKeyword.Treatment.UNSUPPORTED, "", toggle.length > 1 ? toggle[1] : "");
      for (String detail : words.subList(1, words.size())) {
        add(detail, NamdKeyword.Treatment.IGNORED, toggle[0], "");
      }
    }
  }

  private KeywordLookup() {}

  static List<String> names(String list) {
    return new InputLine("", 0, list).words();
  }

  private static void addSupported(List<String> words, String parent) {
    Set<NamdKeyword.Trait> traits =
        words.stream()
            .skip(2)
            .map(word -> word.replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT))
            .map(NamdKeyword.Trait::valueOf)
            .collect(Collectors.toUnmodifiableSet());
    ValueRule rule = new ValueRule(words.get(1));
    NamdKeyword keyword =
        new NamdKeyword(words.get(0), NamdKeyword.Treatment.SUPPORTED, parent, rule, traits, "");
    SUPPORTED.add(keyword);
    add(keyword);
  }

  private static void add(
      String name, NamdKeyword.Treatment treatment, String parent, String offValue) {
    add(new NamdKeyword(name, treatment, parent, ValueRule.ANY, Set.of(), offValue));
  }

  private static void add(NamdKeyword keyword) {
    if (BY_KEY.put(ConfigSetting.fold(keyword.name()), keyword) != null) {
      throw new IllegalStateException(keyword.name() + " is listed twice");
    }
  }

  static Collection<NamdKeyword> all() {
    return Collections.unmodifiableCollection(BY_KEY.values());
  }

  /** The supported keywords, each after its parent. */
  static List<NamdKeyword> supported() {
    return Collections.unmodifiableList(SUPPORTED);
  }

  static boolean isKnown(String name) {
    return BY_KEY.containsKey(ConfigSetting.fold(name));
  }

  /** A keyword that is known. */
  static NamdKeyword of(String name) {
    return requireNonNull(BY_KEY.get(ConfigSetting.fold(name)), name);
  }

  /** The keyword that an unknown name is most likely meant to be. */
  static Optional<NamdKeyword> nearest(String name) {
    String typed = ConfigSetting.fold(name);
    NamdKeyword nearest = null;
    int fewestEdits = typed.length() / 2 + 1;
    for (Map.Entry<String, NamdKeyword> known : BY_KEY.entrySet()) {
      boolean withinReach = typed.length() - known.getKey().length() < fewestEdits;
      int edits =
          withinReach
              ? LevenshteinDistance.getDefaultInstance().apply(typed, known.getKey())
              : fewestEdits;
      boolean likely =
          known.getValue().treatment() == NamdKeyword.Treatment.SUPPORTED
              || edits <= MAX_EDITS_TO_RARE;
      if (edits < fewestEdits && likely) {
        fewestEdits = edits;
        nearest = known.getValue();
      }
    }
    return Optional.ofNullable(nearest);
  }
}
