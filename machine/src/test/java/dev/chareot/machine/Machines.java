package dev.chareot.machine;

import static java.util.stream.Collectors.joining;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;
import net.jqwik.api.Combinators;

/** Small tori and meshes of one to four dimensions. */
final class Machines implements ArbitrarySupplier<Machine> {
  @Override
  public Arbitrary<Machine> get() {
    Arbitrary<String> shapes =
        Arbitraries.integers()
            .between(1, 6)
            .list()
            .ofMinSize(1)
            .ofMaxSize(4)
            .map(sizes -> sizes.stream().map(String::valueOf).collect(joining("x")));
    return Combinators.combine(
            Arbitraries.of("torus:", "mesh:"), shapes, Arbitraries.integers().between(1, 3))
        .as((kind, shape, cores) -> Machine.parse(kind + shape, cores));
  }
}
