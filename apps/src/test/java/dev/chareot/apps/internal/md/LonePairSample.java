package dev.chareot.apps.internal.md;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Adds a lone pair of every form to a copy of the sample, as atoms 40 to 44. The PDB has them all
 * at the origin, and the PSF gives one a bond that has no parameters.
 */
public final class LonePairSample {
  static final int REAL_ATOMS = 39;

  private static final String ATOMS =
      """
            40 LPS  1    LPS  LP1  LP     0.100000        0.0000           0
            41 LPS  1    LPS  LP2  LP    -0.150000        0.0000           0
            42 LPS  1    LPS  LP3  LP    -0.100000        0.0000           0
            43 LPS  1    LPS  LP4  LP     0.350000        0.0000           0
            44 LPS  1    LPS  LP5  LP    -0.200000        0.0000           0

            37 !NBOND: bonds
             6      40
      """;

  private static final String HOSTS =
      """
             5      19 !NUMLP NUMLPH
             3       1   F  -0.15000       0.00000       0.00000
             2       5   F   0.30000       0.10000       0.00000
             3       8   F   0.35000     110.00000      20.00000
             3      12   F   0.30000     100.00000     200.00000
             3      16   F  -0.40000      95.00000      70.00000
            44      35      36      37      40       6       5      41
            13      12       9      42      13      12       9      43
            14      12      16

             1 !NCRTERM""";

  private LonePairSample() {}

  /** Edits the sample in a folder, and returns its configuration. */
  public static Path addTo(Path folder) throws IOException {
    Path config = folder.resolve("sample.namd");
    Files.copy(MdRun.sample().resolveSibling("lone-pairs.prm"), folder.resolve("lone-pairs.prm"));
    Files.writeString(config, Files.readString(config) + "parameters lone-pairs.prm\n");
    Path psf = folder.resolve("sample.psf");
    Files.writeString(
        psf,
        Files.readString(psf)
            .replace("39 !NATOM", "44 !NATOM")
            .replace("\n      36 !NBOND: bonds\n", ATOMS)
            .replace("       1 !NCRTERM", HOSTS));
    StringBuilder records = new StringBuilder();
    for (int site = 1; site <= 5; site++) {
      records.append(
          "ATOM     %d  LP%d LPS     1       0.000   0.000   0.000  1.00  0.00      LPS\n"
              .formatted(REAL_ATOMS + site, site));
    }
    Path pdb = folder.resolve("sample.pdb");
    Files.writeString(pdb, Files.readString(pdb).replace("END", records + "END"));
    return config;
  }
}
