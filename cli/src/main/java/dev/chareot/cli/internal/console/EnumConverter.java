package dev.chareot.cli.internal.console;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an enum's constant as flags spell it: {@code ROUND_ROBIN} is {@code round-robin}. */
public record EnumConverter<E extends Enum<E>>(Class<E> type) implements ITypeConverter<E> {
  @Override
  public E convert(String word) {
    List<String> valid = spellings(type);
    int position = valid.indexOf(word.toLowerCase(Locale.ROOT));
    if (position < 0) {
      String fault = "'%s' is not one of %s".formatted(word, String.join(", ", valid));
      throw new TypeConversionException(SpellingHints.hinted(fault, word, valid));
    }
    return type.getEnumConstants()[position];
  }

  /** The spellings of an enum's constants, in the order of their declaration. */
  public static List<String> spellings(Class<?> type) {
    return Stream.of(type.getEnumConstants())
        .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .toList();
  }
}
