package dev.chareot.runtime.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sections that earlier releases have stored still give their values. */
class GoldenSectionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"values-version-1.section", "values-version-2.section"})
  void aGoldenSectionOpensWhole(String name) throws IOException {
    List<?> read;
    try (InputStream file = getClass().getResourceAsStream(name)) {
      read = TransferMode.storage(TransferMode.newTypes()).read(file.readAllBytes(), List.class);
    }
    List<Object> expected = StoredSample.ofVersion1();
    int last = expected.size() - 1;

    for (int index = 0; index < last; index++) {
      Object value = read.get(index);
      assertThat(value).hasSameClassAs(expected.get(index));
      if (!Objects.deepEquals(value, expected.get(index))) {
        assertThat(value).hasToString(expected.get(index).toString());
      }
    }
    assertThat(((Random) read.get(last)).nextLong()).isEqualTo(new Random(7).nextLong());
    List<StoredSample.Person> people = List.copyOf(((StoredSample.Person) read.get(0)).ranked);
    assertThat(people).hasToString("[a, b, c]");
    for (StoredSample.Person person : people) {
      assertThat(person.friends.containsAll(people) && person.ranked.containsAll(people)).isTrue();
      assertThat(people.stream().map(person.notes::get)).containsExactly("a", "b", "c");
    }
  }
}
