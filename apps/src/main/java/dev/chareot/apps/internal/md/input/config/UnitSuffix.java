package dev.chareot.apps.internal.md.input.config;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The units that NAMD allows after some keywords' numbers, as in {@code timestep 2 fs}. */
enum UnitSuffix {
  LENGTH(
      "cutoff|switchdist|pairlistdist|margin|sphericalbcr[12]",
      Map.of("a", 1.0, "angstrom", 1.0, "nm", 10.0)),
  TIME("timestep|langevinpiston(period|decay)", Map.of("fs", 1.0)),
  /** NAMD takes 4.1855 J for a calorie. */
  ENERGY(
      "sphericalbck[12]",
      Map.of("kcal", 1.0, "kcal/mol", 1.0, "kj", 1 / 4.1855, "kj/mol", 1 / 4.1855)),
  TEMPERATURE(".*temp|temperature|reassign(incr|hold)", Map.of("k", 1.0));

  private static final Pattern WITH_UNIT = Pattern.compile("(.*[\\d.])\\s*([a-z/]+)");

  private final Pattern keys;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of makes an immutable map.
  private final Map<String, Double> factors;

  UnitSuffix(String keys, Map<String, Double> factors) {
    this.keys = Pattern.compile(keys);
    this.factors = factors;
  }

  /** A setting's number in Å, fs, kcal/mol or K. */
  static double of(ConfigSetting setting) {
    Matcher given = WITH_UNIT.matcher(ConfigSetting.fold(setting.value()));
    for (UnitSuffix quantity : values()) {
      if (quantity.keys.matcher(setting.key()).matches() && given.matches()) {
        if (quantity == TIME && given.group(2).equals("ns")) {
          throw setting.refuse("must be in fs, since NAMD reads 1 ns as 1,000 fs");
        }
        Double factor = quantity.factors.get(given.group(2));
        if (factor != null) {
          return factor * setting.line().real(given.group(1), setting.keyword());
        }
      }
    }
    return setting.line().real(setting.value(), setting.keyword());
  }
}
