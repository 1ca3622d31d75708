package dev.chareot.runtime.internal.serialization.jdk;

import dev.chareot.runtime.internal.model.UnmovableException;
import dev.chareot.runtime.internal.serialization.graph.FieldAccessor;
import dev.chareot.runtime.internal.serialization.graph.LeafSerializer;
import dev.chareot.runtime.internal.serialization.graph.ObjectSink;
import dev.chareot.runtime.internal.serialization.graph.ObjectSource;
import dev.chareot.runtime.internal.serialization.graph.TypeSerializer;
import java.io.File;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serializers for the JDK's values that refer to nothing of the program's. */
final class ValueSerializers {
  private ValueSerializers() {}

  static Stream<TypeSerializer> all() {
    return Stream.of(numbers(), times(), names(), buffers(), singletons()).flatMap(some -> some);
  }

  private static Stream<TypeSerializer> numbers() {
    return Stream.of(
        LeafSerializer.of(
            BigInteger.class,
            (value, out) -> writeBytes(value.toByteArray(), out),
            in -> new BigInteger(readBytes(in))),
        LeafSerializer.of(
            BigDecimal.class,
            (value, out) -> {
              writeBytes(value.unscaledValue().toByteArray(), out);
              out.bytes().writeInt(value.scale());
            },
            in -> new BigDecimal(new BigInteger(readBytes(in)), in.bytes().readInt())),
        LeafSerializer.ofText(MathContext.class, MathContext::toString, MathContext::new),
        LeafSerializer.of(
            BitSet.class,
            (value, out) -> writeBytes(value.toByteArray(), out),
            in -> BitSet.valueOf(readBytes(in))),
        pair(UUID.class, UUID::getMostSignificantBits, UUID::getLeastSignificantBits, UUID::new),
        splittableRandom(),
        LeafSerializer.of(
            LongAdder.class,
            (value, out) -> out.bytes().writeLong(value.sum()),
            in -> with(new LongAdder(), adder -> adder.add(in.bytes().readLong()))),
        LeafSerializer.of(
            DoubleAdder.class,
            (value, out) -> out.bytes().writeDouble(value.sum()),
            in -> with(new DoubleAdder(), adder -> adder.add(in.bytes().readDouble()))));
  }

  private static TypeSerializer splittableRandom() {
    FieldAccessor seed = FieldAccessor.of(SplittableRandom.class, "seed");
    FieldAccessor gamma = FieldAccessor.of(SplittableRandom.class, "gamma");
    return pair(
        SplittableRandom.class,
        seed::getBits,
        gamma::getBits,
        (state, step) -> with(new SplittableRandom(state), random -> gamma.setBits(random, step)));
  }

  private static Stream<TypeSerializer> times() {
    return Stream.of(
        pair(Instant.class, Instant::getEpochSecond, Instant::getNano, Instant::ofEpochSecond),
        pair(Duration.class, Duration::getSeconds, Duration::getNano, Duration::ofSeconds),
        pair(
            YearMonth.class,
            YearMonth::getYear,
            YearMonth::getMonthValue,
            (year, month) -> YearMonth.of(Math.toIntExact(year), Math.toIntExact(month))),
        LeafSerializer.ofText(Year.class, Year::toString, text -> Year.of(Integer.parseInt(text))),
        LeafSerializer.ofText(LocalDate.class, LocalDate::toString, LocalDate::parse),
        LeafSerializer.ofText(LocalTime.class, LocalTime::toString, LocalTime::parse),
        LeafSerializer.ofText(LocalDateTime.class, LocalDateTime::toString, LocalDateTime::parse),
        LeafSerializer.ofText(OffsetTime.class, OffsetTime::toString, OffsetTime::parse),
        LeafSerializer.ofText(
            OffsetDateTime.class, OffsetDateTime::toString, OffsetDateTime::parse),
        LeafSerializer.ofText(ZonedDateTime.class, ZonedDateTime::toString, ZonedDateTime::parse),
        LeafSerializer.ofText(MonthDay.class, MonthDay::toString, MonthDay::parse),
        LeafSerializer.ofText(Period.class, Period::toString, Period::parse),
        LeafSerializer.ofText(ZoneId.class, ZoneId::getId, ZoneId::of),
        LeafSerializer.of(
            Date.class,
            (value, out) -> out.bytes().writeLong(value.toInstant().toEpochMilli()),
            in -> Date.from(Instant.ofEpochMilli(in.bytes().readLong()))));
  }

  private static Stream<TypeSerializer> names() {
    return Stream.of(
        new Checked(
            LeafSerializer.ofText(Path.class, Path::toString, Path::of),
            path -> ((Path) path).getFileSystem().equals(FileSystems.getDefault()),
            "a path in another file system than the host's"),
        LeafSerializer.ofText(File.class, File::getPath, File::new),
        LeafSerializer.ofText(URI.class, URI::toString, URI::create),
        LeafSerializer.ofText(Charset.class, Charset::name, Charset::forName),
        LeafSerializer.ofText(Locale.class, Locale::toLanguageTag, Locale::forLanguageTag),
        LeafSerializer.ofText(Currency.class, Currency::getCurrencyCode, Currency::getInstance),
        LeafSerializer.of(
            Pattern.class,
            (value, out) -> {
              out.bytes().writeString(value.pattern());
              // flags() also has those that the pattern switches on part of the way through.
              out.writeCount(FieldAccessor.of(Pattern.class, "flags").getInt(value));
            },
            in -> Pattern.compile(in.readText(), in.readCount())),
        LeafSerializer.ofText(System.Logger.class, System.Logger::getName, System::getLogger),
        new Checked(
            LeafSerializer.ofText(Logger.class, Logger::getName, Logger::getLogger),
            logger -> ((Logger) logger).getName() != null,
            "a logger with no name"));
  }

  @SuppressWarnings("JdkObsolete") // Programs use StringBuffer.
  private static Stream<TypeSerializer> buffers() {
    return Stream.of(
        LeafSerializer.ofText(StringBuilder.class, StringBuilder::toString, StringBuilder::new),
        LeafSerializer.ofText(StringBuffer.class, StringBuffer::toString, StringBuffer::new),
        LeafSerializer.ofText(
            StringWriter.class, StringWriter::toString, text -> new StringWriter().append(text)),
        new Checked(
            LeafSerializer.of(
                ReentrantLock.class,
                (lock, out) -> out.bytes().writeBoolean(lock.isFair()),
                in -> new ReentrantLock(in.bytes().readBoolean())),
            lock -> !((ReentrantLock) lock).isLocked(),
            "a lock that is held"));
  }

  private static Stream<TypeSerializer> singletons() {
    return Stream.of(
        singleton(String.CASE_INSENSITIVE_ORDER.getClass(), () -> String.CASE_INSENSITIVE_ORDER),
        singleton(ThreadLocalRandom.class, ThreadLocalRandom::current));
  }

  static <T> TypeSerializer singleton(Class<T> type, Supplier<?> instance) {
    return LeafSerializer.of(type, (value, out) -> {}, in -> type.cast(instance.get()));
  }

  private static <T> TypeSerializer pair(
      Class<T> type,
      ToLongFunction<T> first,
      ToLongFunction<T> second,
      BiFunction<Long, Long, T> join) {
    return LeafSerializer.of(
        type,
        (value, out) -> {
          out.bytes().writeLong(first.applyAsLong(value));
          out.bytes().writeLong(second.applyAsLong(value));
        },
        in -> join.apply(in.bytes().readLong(), in.bytes().readLong()));
  }

  private static <T> T with(T value, Consumer<T> change) {
    change.accept(value);
    return value;
  }

  private static void writeBytes(byte[] bytes, ObjectSink out) {
    out.writeCount(bytes.length);
    out.bytes().writeBytes(bytes);
  }

  private static byte[] readBytes(ObjectSource in) {
    return in.bytes().readBytes(in.readLength(1));
  }

  /** Serializes only some values of a class. */
  private static final class Checked extends TypeSerializer {
    private final TypeSerializer plain;
    private final Predicate<Object> movable;
    private final String otherwise;

    Checked(TypeSerializer plain, Predicate<Object> movable, String otherwise) {
      super(plain.type(), plain.kind());
      this.plain = plain;
      this.movable = movable;
      this.otherwise = otherwise;
    }

    @Override
    public Object replace(Object value) {
      if (!movable.test(value)) {
        throw new UnmovableException(otherwise);
      }
      return value;
    }

    @Override
    public void write(Object value, ObjectSink out) {
      plain.write(value, out);
    }

    @Override
    public @Nullable Object read(ObjectSource in) {
      return plain.read(in);
    }
  }
}
