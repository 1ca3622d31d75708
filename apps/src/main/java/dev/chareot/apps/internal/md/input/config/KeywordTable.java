package dev.chareot.apps.internal.md.input.config;

/** The lists of NAMD's keywords, grouped by how they are treated. */
final class KeywordTable {
  static final String SUPPORTED =
      """
      paraTypeXplor extraBonds extraBondsFile extraBondsCosAngles constantForce consForceFile
      SMD SMDFile SMDk SMDk2 SMDVel SMDDir SMDOutputFreq lonePairs waterModel
      structure coordinates parameters paraTypeCharmm exclude 1-4scaling dielectric switching
      switchdist cutoff pairlistdist margin cellBasisVector1 cellBasisVector2 cellBasisVector3
      cellOrigin extendedSystem temperature velocities seed COMmotion timestep firsttimestep
      stepsPerCycle outputEnergies outputTiming binCoordinates binVelocities oneFourScaling
      vdwForceSwitching PME PMETolerance PMEInterpOrder PMEGridSpacing PMEGridSizeX PMEGridSizeY
      PMEGridSizeZ nonbondedFreq fullElectFrequency rigidBonds rigidTolerance rigidIterations
      stochRescalePeriod stochRescaleFreq tCouple tCoupleTemp tCoupleFile tCoupleCol zeroMomentum
      zeroMomentumAlt LJcorrection LJcorrectionAlt
      minimization langevinDamping langevinHydrogen langevinFile langevinCol useGroupPressure
      strainRate fixedAtomsForces fixedAtomsFile fixedAtomsCol constraints consExp consRef consKFile
      consKCol selectConstraints selectConstrX selectConstrY selectConstrZ sphericalBC
      sphericalBCCenter sphericalBCr1 sphericalBCk1 sphericalBCexp1 sphericalBCr2 sphericalBCk2
      sphericalBCexp2 outputName binaryOutput restartName restartFreq restartSave binaryRestart
      DCDfile DCDfreq DCDUnitCell velDCDfile velDCDfreq XSTfile XSTfreq wrapAll wrapWater wrapNearest
      FMAFrequency splitPatch
      """;

  /** A script may set these again between its stages. */
  static final String CHANGEABLE =
      """
      consForceScaling
      numsteps langevin langevinTemp rescaleFreq rescaleTemp reassignFreq reassignTemp reassignIncr
      stochRescale stochRescaleTemp surfaceTensionTarget
      reassignHold langevinPiston langevinPistonTarget langevinPistonPeriod langevinPistonDecay
      langevinPistonTemp useFlexibleCell useConstantRatio useConstantArea constraintScaling fixedAtoms
      """;

  /** These may be given several times. */
  static final String REPEATABLE =
      "parameters extraBondsFile tclForcesScript colvarsConfig symmetryFile symmetryMatrixFile";

  /** These tune NAMD's speed, its solvers or its log. */
  static final String HINTS =
      """
      outputMomenta outputPressure outputPairlists outputCudaTiming outputPatchDetails
      outputMaps printExclusions printBadContacts pairlistMinProcs pairlistsPerCycle pairlistShrink
      pairlistGrow pairlistTrigger hgroupCutoff twoAwayX twoAwayY twoAwayZ maxPatches
      minAtomsPerPatch maxExclusionFlags ldBalancer ldbStrategy ldbPeriod firstLdbStep lastLdbStep
      hybridGroupSize ldbBackgroundScaling ldbPMEBackgroundScaling ldbHomeBackgroundScaling
      ldbRelativeGrainsize ldbUnloadPME ldbUnloadZero ldbUnloadOne ldbUnloadOutputPEs noPatchesOnZero
      noPatchesOnOne noPatchesOnOutputPEs maxSelfPart maxPairPart numAtomsSelf numAtomsSelf2
      numAtomsPair numAtomsPair2 proxySendSpanningTree proxyRecvSpanningTree proxyTreeBranchFactor
      disableTopology verboseTopology useCkLoop useCUDA2 bondedCUDA traceStartStep numTraceSteps
      benchTimestep numInputProcs numOutputProcs numOutputWriters replicaUniformPatchGrids
      PMEProcessors PMEMinSlices PMEMinPoints PMEPencils PMEPencilsX PMEPencilsY PMEPencilsZ
      PMEPencilsXLayout PMEPencilsYLayout PMESendOrder PMEBarrier PMEOffload usePMECUDA useDPME
      FFTWEstimate FFTWPatient FFTWUseWisdom FFTWWisdomFile rigidDieOnError useSettle minVerbose
      minTinyStep minBabyStep minLineGoal langevinBAOAB langevinPistonBarrier CUDASOAintegrate
      GPUResident GPUAtomMigration GPUForceTable CUDAForceTable deviceMigration computeEnergies
      outputPerformance outputEnergiesPrecision useOptPME useManyToMany statsOn stochRescaleHeat
      """;

  /**
   * An entry for each unsupported feature, ended by a semicolon. Its first word is the feature's
   * switch, with the value that leaves it off, if there is one. The other keywords are ignored
   * while it is off.
   */
  static final String UNSUPPORTED =
      """
      MSM=no MSMQuality MSMApprox MSMSplit MSMLevels MSMGridSpacing MSMPadding MSMxmin MSMxmax
        MSMymin MSMymax MSMzmin MSMzmax MSMBlockSizeX MSMBlockSizeY MSMBlockSizeZ MSMSerial;
      FMA=no FMALevels FMAMp FMAFFT FMAFFTBlock FMATheta;
      FMM=no FMMLevels FMMPadding; fullDirect=no;
      GBIS=no solventDielectric intrinsicRadiusOffset ionConcentration GBISDelta GBISBeta GBISGamma
        alphaCutoff;
      GBISSer=no; SASA=no surfaceTension;
      MTSAlgorithm=impulse; longSplitting=c1;
      molly=no mollyTolerance mollyIterations;
      vdwGeometricSigma=no; nonbondedScaling=1; limitDist=0;
      martiniSwitching=no martiniDielAllow; cosAngles=no; mergeCrossterms=yes; hbonds=no;
      tabulatedEnergies=no tabulatedEnergiesFile tableInterpType;
      ignoreMass=no;
      drude=no drudeTemp drudeDamping drudeBondLen drudeBondConst drudeNbtholeCut drudeHardWall;
      COLD=no COLDTemp COLDRate; velocityQuenching=no; maximumMove=0;
      loweAndersen=no loweAndersenTemp loweAndersenRate loweAndersenCutoff;
      fixCellDims=no fixCellDimX fixCellDimY fixCellDimZ;
      excludeFromPressure=no excludeFromPressureFile excludeFromPressureCol;
      BerendsenPressure=no BerendsenPressureTarget BerendsenPressureCompressibility
        BerendsenPressureRelaxationTime BerendsenPressureFreq;
      multigrator=no multigratorPressureTarget multigratorTemperatureTarget multigratorPressureFreq
        multigratorTemperatureFreq multigratorPressureRelaxationTime
        multigratorTemperatureRelaxationTime multigratorNoseHooverChainLength;
      pressureProfile=no pressureProfileSlabs pressureProfileFreq pressureProfileEwald;
      fixedAtomsForceOutput=no; forceDCDfreq=0 forceDCDfile; restartSaveDCD=no;
      sphericalConstraints=no sphericalConstrCenter; movingConstraints=no movingConsVel;
      rotConstraints=no rotConsAxis rotConsPivot rotConsVel;
      cylindricalBC=no cylindricalBCCenter cylindricalBCAxis cylindricalBCr1 cylindricalBCl1
        cylindricalBCk1 cylindricalBCexp1 cylindricalBCr2 cylindricalBCl2 cylindricalBCk2
        cylindricalBCexp2;
      eFieldOn=no eField eFieldNormalized eFieldFreq eFieldPhase;
      TMD=no TMDk TMDFile TMDFile2 TMDOutputFreq TMDFirstStep TMDLastStep TMDInitialRMSD
        TMDFinalRMSD TMDDiffRMSD;
      IMDon=no IMDport IMDfreq IMDwait IMDignore IMDignoreForces;
      colvars=no colvarsConfig colvarsInput; tclForces=no tclForcesScript;
      tclBC=no tclBCScript tclBCArgs; symmetryRestraints=no symmetryFile symmetryMatrixFile;
      alch=no alchType alchLambda alchLambda2 alchFile alchCol alchOutFreq alchOutFile
        alchEquilSteps alchVdwShiftCoeff alchElecLambdaStart alchVdwLambdaEnd alchDecouple;
      les=no lesFactor lesFile lesCol lesReduceTemp lesReduceMass;
      pairInteraction=no pairInteractionFile pairInteractionCol pairInteractionGroup1
        pairInteractionGroup2 pairInteractionSelf;
      accelMD=no accelMDdihe accelMDE accelMDalpha accelMDdual accelMDTE accelMDTalpha
        accelMDFirstStep accelMDLastStep accelMDOutFreq accelMDG;
      gridForce=no gridForceFile gridForceCol gridForceChargeCol gridForcePotFile gridForceScale;
      mGridForce=no; adaptTempMD=no; movDragOn=no; rotDragOn=no; consTorqueOn=no; stirOn=no;
      extForces=no; miscForces=no; freeEnergy=no; QMForces=no; GoForcesOn=no; commOnly=no;
      staticAtomAssignment=no; usePluginIO=no; useCompressedPsf=no; genCompressedPsf=no;
      amber=no parmFile amberCoor readExclusions scnb; gromacs=no groTopFile groCoorFile;
      binRefCoords; cwd;
      """;

  private KeywordTable() {}
}
