package dev.chareot.apps.internal.md.vector;

import static dev.chareot.apps.internal.md.vector.SimdLayout.SPECIES;
import static dev.chareot.apps.internal.md.vector.SimdLayout.START;
import static dev.chareot.apps.internal.md.vector.SimdLayout.WIDTH;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.chareot.apps.internal.md.pme.ColumnFft;
import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;

/**
 * The Stockham FFT, of any length, with one column in each lane. All columns go through the same
 * operations, so no data crosses lanes.
 */
public final class VectorFft implements ColumnFft {
  /**
   * Rows whose length is a multiple of this would compete for the same cache sets, so they get
   * extra padding.
   */
  private static final int ALIASING = 64;

  private final int rows;
  private final int stride;
  private final int[] radices;

  /** The twiddle factors: the roots of unity, going clockwise. */
  private final float[] cos;

  private final float[] sin;
  private final float[] spareReal;
  private final float[] spareImaginary;

  public VectorFft(int rows, int columns) {
    int padded = SimdLayout.clusters(columns) * WIDTH;
    this.rows = rows;
    this.stride = padded % ALIASING == 0 ? padded + WIDTH : padded;
    this.radices = radices(rows);
    this.cos = new float[rows];
    this.sin = new float[rows];
    this.spareReal = new float[START + rows * stride];
    this.spareImaginary = new float[START + rows * stride];
    for (int i = 0; i < rows; i++) {
      cos[i] = (float) StrictMath.cos(2 * Math.PI * i / rows);
      sin[i] = (float) -StrictMath.sin(2 * Math.PI * i / rows);
    }
  }

  /** Factors the length into radices. The fours come last, where they cost least. */
  private static int[] radices(int length) {
    IntStream.Builder found = IntStream.builder();
    int fours = Integer.numberOfTrailingZeros(length) / 2;
    int left = length >> (2 * fours);
    for (int prime = 2; left > 1; prime++) {
      for (; left % prime == 0; left /= prime) {
        found.add(prime);
      }
    }
    return IntStream.concat(found.build(), IntStream.generate(() -> 4).limit(fours)).toArray();
  }

  @Override
  public int start() {
    return START;
  }

  @Override
  public int stride() {
    return stride;
  }

  @Override
  public void apply(float[] real, float[] imaginary) {
    int done = 1;
    int passes = rows % 4 == 0 ? radices.length - 1 : radices.length;
    for (int pass = 0; pass < passes; done *= radices[pass++]) {
      if (pass % 2 == 0) {
        pass(radices[pass], done, real, imaginary, spareReal, spareImaginary);
      } else {
        pass(radices[pass], done, spareReal, spareImaginary, real, imaginary);
      }
    }
    boolean inSpare = passes % 2 == 1;
    if (passes < radices.length) {
      lastRadix4(inSpare ? spareReal : real, inSpare ? spareImaginary : imaginary, real, imaginary);
    } else if (inSpare) {
      System.arraycopy(spareReal, 0, real, 0, spareReal.length);
      System.arraycopy(spareImaginary, 0, imaginary, 0, spareImaginary.length);
    }
  }

  /**
   * Does one pass of butterflies, after the passes whose radices multiply to {@code done}. That
   * many rows share a twiddle factor and are contiguous.
   */
  private void pass(int radix, int done, float[] re, float[] im, float[] toRe, float[] toIm) {
    for (int group = 0; group < rows / (radix * done); group++) {
      if (radix == 4) {
        radix4(group, done, re, im, toRe, toIm);
      } else if (radix == 3) {
        radix3(group, done, re, im, toRe, toIm);
      } else {
        for (int output = 0; output < radix; output++) {
          genericButterfly(radix, output, group, done, re, im, toRe, toIm);
        }
      }
    }
  }

  private void radix4(int group, int done, float[] re, float[] im, float[] toRe, float[] toIm) {
    int run = done * stride;
    int apart = rows / 4 * stride;
    int twiddle = group * done;
    FloatVector cos1 = broadcast(SPECIES, cos[twiddle]);
    FloatVector sin1 = broadcast(SPECIES, sin[twiddle]);
    FloatVector cos2 = broadcast(SPECIES, cos[2 * twiddle]);
    FloatVector sin2 = broadcast(SPECIES, sin[2 * twiddle]);
    FloatVector cos3 = broadcast(SPECIES, cos[3 * twiddle]);
    FloatVector sin3 = broadcast(SPECIES, sin[3 * twiddle]);
    for (int from = START + group * run, to = START + 4 * group * run, end = from + run;
        from < end;
        from += WIDTH, to += WIDTH) {
      FloatVector aRe = fromArray(SPECIES, re, from);
      FloatVector cRe = fromArray(SPECIES, re, from + 2 * apart);
      FloatVector bRe = fromArray(SPECIES, re, from + apart);
      FloatVector dRe = fromArray(SPECIES, re, from + 3 * apart);
      FloatVector aIm = fromArray(SPECIES, im, from);
      FloatVector cIm = fromArray(SPECIES, im, from + 2 * apart);
      FloatVector bIm = fromArray(SPECIES, im, from + apart);
      FloatVector dIm = fromArray(SPECIES, im, from + 3 * apart);
      FloatVector evenRe = aRe.add(cRe);
      FloatVector oddRe = bRe.add(dRe);
      FloatVector evenIm = aIm.add(cIm);
      FloatVector oddIm = bIm.add(dIm);
      FloatVector acRe = aRe.sub(cRe);
      FloatVector acIm = aIm.sub(cIm);
      FloatVector bdRe = bRe.sub(dRe);
      FloatVector bdIm = bIm.sub(dIm);
      evenRe.add(oddRe).intoArray(toRe, to);
      evenIm.add(oddIm).intoArray(toIm, to);
      FloatVector re2 = evenRe.sub(oddRe);
      FloatVector im2 = evenIm.sub(oddIm);
      re2.mul(cos2).sub(im2.mul(sin2)).intoArray(toRe, to + 2 * run);
      re2.fma(sin2, im2.mul(cos2)).intoArray(toIm, to + 2 * run);
      FloatVector re1 = acRe.add(bdIm);
      FloatVector im1 = acIm.sub(bdRe);
      re1.mul(cos1).sub(im1.mul(sin1)).intoArray(toRe, to + run);
      re1.fma(sin1, im1.mul(cos1)).intoArray(toIm, to + run);
      FloatVector re3 = acRe.sub(bdIm);
      FloatVector im3 = acIm.add(bdRe);
      re3.mul(cos3).sub(im3.mul(sin3)).intoArray(toRe, to + 3 * run);
      re3.fma(sin3, im3.mul(cos3)).intoArray(toIm, to + 3 * run);
    }
  }

  private void radix3(int group, int done, float[] re, float[] im, float[] toRe, float[] toIm) {
    int run = done * stride;
    int apart = rows / 3 * stride;
    int twiddle = group * done;
    FloatVector cosThird = broadcast(SPECIES, cos[rows / 3]);
    FloatVector sinThird = broadcast(SPECIES, sin[rows / 3]);
    for (int from = START + group * run, to = START + 3 * group * run, end = from + run;
        from < end;
        from += WIDTH, to += WIDTH) {
      FloatVector sumRe =
          fromArray(SPECIES, re, from + apart).add(fromArray(SPECIES, re, from + 2 * apart));
      FloatVector gapRe =
          fromArray(SPECIES, re, from + apart)
              .sub(fromArray(SPECIES, re, from + 2 * apart))
              .mul(sinThird);
      FloatVector sumIm =
          fromArray(SPECIES, im, from + apart).add(fromArray(SPECIES, im, from + 2 * apart));
      FloatVector gapIm =
          fromArray(SPECIES, im, from + apart)
              .sub(fromArray(SPECIES, im, from + 2 * apart))
              .mul(sinThird);
      FloatVector firstRe = fromArray(SPECIES, re, from);
      FloatVector firstIm = fromArray(SPECIES, im, from);
      firstRe.add(sumRe).intoArray(toRe, to);
      firstIm.add(sumIm).intoArray(toIm, to);
      FloatVector middleRe = sumRe.fma(cosThird, firstRe);
      FloatVector middleIm = sumIm.fma(cosThird, firstIm);
      FloatVector re1 = middleRe.sub(gapIm);
      FloatVector im1 = middleIm.add(gapRe);
      re1.mul(cos[twiddle]).sub(im1.mul(sin[twiddle])).intoArray(toRe, to + run);
      re1.mul(sin[twiddle]).add(im1.mul(cos[twiddle])).intoArray(toIm, to + run);
      FloatVector re2 = middleRe.add(gapIm);
      FloatVector im2 = middleIm.sub(gapRe);
      re2.mul(cos[2 * twiddle]).sub(im2.mul(sin[2 * twiddle])).intoArray(toRe, to + 2 * run);
      re2.mul(sin[2 * twiddle]).add(im2.mul(cos[2 * twiddle])).intoArray(toIm, to + 2 * run);
    }
  }

  /** The last radix-4 pass, which needs no twiddle factors and can work in place. */
  private void lastRadix4(float[] re, float[] im, float[] toRe, float[] toIm) {
    int apart = rows / 4 * stride;
    for (int a = START; a < START + apart; a += WIDTH) {
      int b = SimdLayout.bounded(a + apart);
      int c = SimdLayout.bounded(b + apart);
      int d = SimdLayout.bounded(c + apart);
      FloatVector evenRe = fromArray(SPECIES, re, a).add(fromArray(SPECIES, re, c));
      FloatVector acRe = fromArray(SPECIES, re, a).sub(fromArray(SPECIES, re, c));
      FloatVector oddRe = fromArray(SPECIES, re, b).add(fromArray(SPECIES, re, d));
      FloatVector bdRe = fromArray(SPECIES, re, b).sub(fromArray(SPECIES, re, d));
      FloatVector evenIm = fromArray(SPECIES, im, a).add(fromArray(SPECIES, im, c));
      FloatVector acIm = fromArray(SPECIES, im, a).sub(fromArray(SPECIES, im, c));
      FloatVector oddIm = fromArray(SPECIES, im, b).add(fromArray(SPECIES, im, d));
      FloatVector bdIm = fromArray(SPECIES, im, b).sub(fromArray(SPECIES, im, d));
      evenRe.add(oddRe).intoArray(toRe, a);
      evenIm.add(oddIm).intoArray(toIm, a);
      acRe.add(bdIm).intoArray(toRe, b);
      acIm.sub(bdRe).intoArray(toIm, b);
      evenRe.sub(oddRe).intoArray(toRe, c);
      evenIm.sub(oddIm).intoArray(toIm, c);
      acRe.sub(bdIm).intoArray(toRe, d);
      acIm.add(bdRe).intoArray(toIm, d);
    }
  }

  /** One output of a butterfly of any radix, as a plain sum over its inputs. */
  private void genericButterfly(
      int radix,
      int output,
      int group,
      int done,
      float[] re,
      float[] im,
      float[] toRe,
      float[] toIm) {
    int run = done * stride;
    int target = START + (radix * group + output) * run;
    Arrays.fill(toRe, target, target + run, 0);
    Arrays.fill(toIm, target, target + run, 0);
    for (int input = 0; input < radix; input++) {
      int row = group * done + input * (rows / radix);
      addTwiddled(output * row % rows, START + row * stride, target, run, re, im, toRe, toIm);
    }
  }

  private void addTwiddled(
      int twiddle, int from, int to, int run, float[] re, float[] im, float[] toRe, float[] toIm) {
    FloatVector cosine = broadcast(SPECIES, cos[twiddle]);
    FloatVector sine = broadcast(SPECIES, sin[twiddle]);
    FloatVector minusSine = broadcast(SPECIES, -sin[twiddle]);
    for (int i = 0; i < run; i += WIDTH) {
      FloatVector real = fromArray(SPECIES, re, from + i);
      FloatVector imaginary = fromArray(SPECIES, im, from + i);
      real.fma(cosine, imaginary.fma(minusSine, fromArray(SPECIES, toRe, to + i)))
          .intoArray(toRe, to + i);
      real.fma(sine, imaginary.fma(cosine, fromArray(SPECIES, toIm, to + i)))
          .intoArray(toIm, to + i);
    }
  }
}
