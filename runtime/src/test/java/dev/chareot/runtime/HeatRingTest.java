package dev.chareot.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A whole program, with everything that a stencil or a molecular dynamics code relies on. */
class HeatRingTest {
  private static final int CELLS = 12;
  private static final int STEPS = 9;
  private static final double CONDUCTIVITY = 0.25;

  interface Cell {
    void start(Section<Cell> evens);

    void halo(int step, int side, Face face);

    void report(Callback<Double> to);

    void sample(Section<Cell> section);

    void sampled(double[] sums);
  }

  private record Face(double[] values) {}

  static final class HeatCell extends Chare implements Cell {
    private final Gather<Face> halos = gather(2, this::relax);
    private final List<Cell> neighbours = new ArrayList<>();
    private final ReadOnly<Double> conductivity;
    private final Channel<Double> results;
    private Section<Cell> evens;
    private double heat;

    HeatCell(double heat, ReadOnly<Double> conductivity, Channel<Double> results) {
      this.heat = heat;
      this.conductivity = conductivity;
      this.results = results;
    }

    @Override
    public void start(Section<Cell> section) {
      evens = section;
      ChareArray<Cell> cells = array(Cell.class);
      neighbours.add(cells.at(cells.shape().neighbour(index(), -1)));
      neighbours.add(cells.at(cells.shape().neighbour(index(), 1)));
      onResume();
    }

    @Override
    protected void onResume() {
      if (currentStep() == STEPS) {
        contribute(Reducers.EXACT_SUM, heat, results);
        return;
      }
      for (int side = 0; side < 2; side++) {
        neighbours.get(side).halo(currentStep(), side, new Face(new double[] {heat}));
      }
      halos.expect(currentStep());
    }

    @Override
    public void halo(int step, int side, Face face) {
      halos.add(step, side, face);
    }

    private void relax(int step, List<Face> faces) {
      assertThat(step).isEqualTo(currentStep());
      heat += conductivity.get() * (faces.get(0).values()[0] + faces.get(1).values()[0] - 2 * heat);
      sync();
    }

    @Override
    public void report(Callback<Double> to) {
      to.send(heat);
    }

    @Override
    public void sample(Section<Cell> section) {
      assertThat(section).isEqualTo(evens);
      evens.contribute(
          0, Reducers.SUM_ARRAY, new double[] {heat}, array(Cell.class).at(1)::sampled);
    }

    @Override
    public void sampled(double[] sums) {
      results.send(sums[0]);
    }
  }

  @OnBothEngines
  void matchesASerialLoopWhileItsCellsAreScatteredAtRandom(Rig rig) {
    rig.settings().balancer(Rig.strategy("random")).balanceEvery(3);
    double[] expected = serial();
    RunReport<?> report =
        rig.run(
            job -> {
              job.planSteps(STEPS);
              Channel<Double> results = job.channel();
              ReadOnly<Double> conductivity = job.readOnly(CONDUCTIVITY);
              ChareArray<Cell> cells =
                  job.createArray(
                      Cell.class, Shape.of(CELLS), i -> new HeatCell(i, conductivity, results));
              Section<Cell> evens = cells.section(0, 2, 4, 6, 8, 10);
              cells.all().start(evens);
              assertThat(results.take()).isEqualTo(Arrays.stream(expected).sum());
              for (int i = 0; i < CELLS; i++) {
                assertThat(job.<Double>ask(cells.at(i)::report).join()).isEqualTo(expected[i]);
              }
              evens.all().sample(evens);
              assertThat(results.take())
                  .isEqualTo(IntStream.range(0, CELLS / 2).mapToDouble(i -> expected[2 * i]).sum());
            });
    assertThat(report.steps()).isEqualTo(STEPS);
    assertThat(report.chares()).isEqualTo(CELLS);
    assertThat(report.phases()).extracting(Phase::step).containsExactly(0, 3, 6);
    assertThat(report.phases().get(1).migrations()).isPositive();
    assertThat(rig.warnings()).isEmpty();
  }

  /** Quarters of small integers are exact, so the order of additions does not matter. */
  private static double[] serial() {
    double[] heat = IntStream.range(0, CELLS).asDoubleStream().toArray();
    for (int step = 0; step < STEPS; step++) {
      double[] old = heat.clone();
      Arrays.setAll(
          heat,
          i ->
              old[i]
                  + CONDUCTIVITY
                      * (old[(i + 1) % CELLS] + old[(i + CELLS - 1) % CELLS] - 2 * old[i]));
    }
    return heat;
  }
}
