package dev.chareot.cli.internal;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an enum's constant as flags spell it: {@code ROUND_ROBIN} is {@code round-robin}. */
record Choice<E extends Enum<E>>(Class<E> type) implements ITypeConverter<E> {
  @Override
  public E convert(String word) {
    for (E constant : type.getEnumConstants()) {
      if (spelling(constant).equalsIgnoreCase(word)) {
        return constant;
      }
    }
    String valid =
        Stream.of(type.getEnumConstants()).map(Choice::spelling).collect(Collectors.joining(", "));
    throw new TypeConversionException("'%s' is not one of %s".formatted(word, valid));
  }

  private static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
