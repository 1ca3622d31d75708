package dev.chareot.apps.internal.md.jmh;

import dev.chareot.apps.internal.md.pme.GridBox;
import dev.chareot.apps.internal.md.pme.GridPlanes;
import dev.chareot.apps.internal.md.pme.PmeGrid;
import dev.chareot.apps.internal.md.pme.PmeKernel;
import dev.chareot.apps.internal.md.pme.ReciprocalSpaceSolver;
import dev.chareot.apps.internal.md.pme.SlabFft;
import dev.chareot.apps.internal.md.pme.TransposeBlock;
import dev.chareot.apps.internal.md.system.CellLattice;
import dev.chareot.apps.internal.md.system.PeriodicCell;
import dev.chareot.apps.internal.md.vector.VectorFft;
import dev.chareot.apps.internal.md.vector.VectorSpreadingKernel;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jtransforms.fft.FloatFFT_3D;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.visnow.jlargearrays.ConcurrencyUtils;

/** A cube of real values to its spectrum and back, on one thread. Run by benchmarks/kernels. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
public class TransformBenchmark {
  @Param({"64", "90"})
  public int points;

  private float[] cube;
  private FloatFFT_3D library;
  private SlabFft fft;
  private ReciprocalSpaceSolver solver;
  private List<GridPlanes> charges;

  @Setup
  public void makeCubes() {
    ConcurrencyUtils.setNumberOfThreads(1);
    cube = new float[2 * points * points * points];
    library = new FloatFFT_3D(points, points, points);
    double[][] sharpening = new double[3][points];
    CellLattice lattice =
        new CellLattice(
            PeriodicCell.rectangular(new double[] {points, points, points}, new double[3]));
    PmeKernel kernel = new PmeKernel(VectorFft::new, new VectorSpreadingKernel());
    int[][] alone = {{0}};
    PmeGrid pmeGrid =
        new PmeGrid(
            new int[] {points, points, points},
            4,
            0.3,
            1,
            new double[0],
            lattice,
            sharpening,
            alone,
            alone,
            kernel);
    fft = new SlabFft(pmeGrid, 0);
    solver = new ReciprocalSpaceSolver(pmeGrid, 0);
    float[][] values = new float[points][points * points + kernel.spreading().padding()];
    GridBox box = new GridBox(0, 0, 0, points, points, points);
    charges =
        List.of(
            new GridPlanes(
                0, 0, CellLattice.UNSCALED, box, IntStream.range(0, points).toArray(), values));
  }

  /** With the copying of planes, both transposes and the convolution. */
  @Benchmark
  public List<GridPlanes> slab() {
    List<TransposeBlock> blocks = fft.forward(charges);
    solver.solve(blocks, false);
    fft.backward(blocks, charges);
    return charges;
  }

  /** The transforms alone. The library packs real data only where sides are powers of two. */
  @Benchmark
  public float[] jtransforms() {
    if (Integer.bitCount(points) == 1) {
      library.realForward(cube);
      library.realInverse(cube, false);
    } else {
      library.realForwardFull(cube);
      library.complexInverse(cube, false);
    }
    return cube;
  }
}
