package dev.chareot.apps.internal.md.input.config;

/** Every keyword of NAMD 2.12 and 3.0, grouped by how it is treated. */
final class KeywordTable {
  /**
   * A line for each keyword: its name, its {@link ValueRule}, and its {@link NamdKeyword.Trait}s.
   * An indented keyword counts only while the one above it is on, or is a number above 0.
   */
  static final String SUPPORTED =
      """
      cwd                        folder
      structure                  file         required
      coordinates                file         required
      parameters                 file         required repeatable
      paraTypeCharmm             switch
      paraTypeXplor              switch
      lonePairs                  switch
      waterModel                 any
      binCoordinates             file
      velocities                 file
      binVelocities              file
      temperature                notNegative
      seed                       seed
      COMmotion                  switch
      extendedSystem             file
      cellBasisVector1           vector
      cellBasisVector2           vector
      cellBasisVector3           vector
      cellOrigin                 vector
      exclude                    none|1-2|1-3|1-4|scaled1-4  required
      1-4scaling                 notNegative
      oneFourScaling             notNegative
      dielectric                 positive
      cutoff                     positive     required
      switching                  switch       usuallyOn
        switchdist               positive     required
        vdwForceSwitching        switch
      vdwGeometricSigma          switch
      LJcorrection               switch
      LJcorrectionAlt            switch
      pairlistdist               number
      margin                     notNegative
      PME                        switch
        PMEGridSpacing           notNegative
        PMEGridSizeX             0..1024
        PMEGridSizeY             0..1024
        PMEGridSizeZ             0..1024
        PMEInterpOrder           4..10
        PMETolerance             fraction
        fullElectFrequency       1..
        FMAFrequency             1..
      timestep                   positive
      firsttimestep              0..          changeable
      numsteps                   0..          changeable
      minimization               switch
      stepsPerCycle              1..
      nonbondedFreq              1..
      zeroMomentum               switch
        zeroMomentumAlt          switch
      rigidBonds                 none|water|all
      rigidTolerance             positive
      rigidIterations            1..
      splitPatch                 hydrogen|position
      langevin                   switch       changeable
        langevinTemp             notNegative  changeable required
        langevinDamping          notNegative
        langevinHydrogen         switch
        langevinFile             file
        langevinCol              X|Y|Z|O|B
      stochRescale               switch       changeable
        stochRescaleTemp         notNegative  changeable required
        stochRescalePeriod       positive     required
        stochRescaleFreq         1..
      tCouple                    switch
        tCoupleTemp              notNegative  required
        tCoupleFile              file
        tCoupleCol               X|Y|Z|O|B
      rescaleFreq                0..          changeable
        rescaleTemp              notNegative  changeable
      reassignFreq               0..          changeable
        reassignTemp             notNegative  changeable
        reassignIncr             number       changeable
        reassignHold             notNegative  changeable
      langevinPiston             switch       changeable
        langevinPistonTarget     number       changeable required
        langevinPistonPeriod     positive     changeable required
        langevinPistonDecay      positive     changeable required
        langevinPistonTemp       positive     changeable required
        useFlexibleCell          switch       changeable
        useConstantRatio         switch       changeable
        useConstantArea          switch       changeable
        surfaceTensionTarget     number       changeable
        useGroupPressure         switch       changeable
        strainRate               vector
      fixedAtoms                 switch       changeable
        fixedAtomsFile           file
        fixedAtomsCol            X|Y|Z|O|B
        fixedAtomsForces         switch
      constraints                switch
        consRef                  file
        consKFile                file
        consKCol                 X|Y|Z|O|B
        consExp                  1..12
        constraintScaling        notNegative  changeable
        selectConstraints        switch
          selectConstrX          switch
          selectConstrY          switch
          selectConstrZ          switch
      sphericalBC                switch
        sphericalBCCenter        vector       required
        sphericalBCr1            positive     required
        sphericalBCk1            number       required
        sphericalBCexp1          1..12
        sphericalBCr2            positive
          sphericalBCk2          number       required
          sphericalBCexp2        1..12
      extraBonds                 switch
        extraBondsFile           file         required repeatable
        extraBondsCosAngles      switch
      constantForce              switch
        consForceFile            file         required
        consForceScaling         number       changeable
      eFieldOn                   switch
        eField                   vector       changeable required
        eFieldFreq               number       changeable
        eFieldPhase              number       changeable
        eFieldNormalized         switch
      SMD                        switch
        SMDFile                  file         required
        SMDVel                   number       required
        SMDDir                   vector       required
        SMDk                     notNegative  required
        SMDk2                    notNegative
        SMDOutputFreq            1..
      outputEnergies             1..          changeable
      outputEnergiesPrecision    1..20        changeable
      outputTiming               0..
      outputPerformance          switch       usuallyOn
      nsPerDay                   switch
      outputName                 path         changeable
      binaryOutput               switch
      restartFreq                0..
        restartName              path         changeable
        restartSave              switch
        binaryRestart            switch
      DCDfreq                    0..          changeable
        DCDfile                  path         changeable
        DCDUnitCell              switch
      velDCDfreq                 0..
        velDCDfile               path         changeable
      XSTfreq                    0..
        XSTfile                  path
      wrapAll                    switch
      wrapWater                  switch
      wrapNearest                switch
      IMDon                      switch
      """;

  /** These tune NAMD's speed, its solvers or its log. */
  static final String IDLE =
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
      useOptPME useManyToMany statsOn stochRescaleHeat
      obsolete SOAintegrate movingAverageWindowSize timerBinWidth beginEventPatchID
      endEventPatchID beginEventStep endEventStep mshake lincs updateAtomMap auxFile computeMapFile
      storeComputeMap loadComputeMap usePMEGPU useAVXTiles papiMeasure papiMeasureStartStep
      numPapiMeasureSteps mallocTest emptyPatchLoad bondedGPU useCUDAdisable mic_unloadMICPEs
      mic_singleKernel mic_deviceThreshold mic_hostSplit mic_numParts_self_p1 mic_numParts_pair_p1
      mic_numParts_pair_p2 initialTemp scriptArg1 scriptArg2 scriptArg3 scriptArg4 scriptArg5
      scriptIntArg1 scriptIntArg2 scriptStringArg1 scriptStringArg2
      """;

  /**
   * An entry for each unsupported feature, ended by a semicolon. Its first word is the feature's
   * switch, with the value that leaves it off, if there is one. The other keywords, and commands
   * such as {@code cv}, act only while it is on.
   */
  static final String UNSUPPORTED =
      """
      MSM=no MSMQuality MSMApprox MSMSplit MSMLevels MSMGridSpacing MSMPadding MSMxmin MSMxmax
        MSMymin MSMymax MSMzmin MSMzmax MSMBlockSizeX MSMBlockSizeY MSMBlockSizeZ MSMSerial;
      FMA=no FMALevels FMAMp FMAFFT FMAFFTBlock FMATheta;
      FMM=no FMMLevels FMMPadding; fullDirect=no;
      GBIS=no solventDielectric intrinsicRadiusOffset ionConcentration GBISDelta GBISBeta GBISGamma
        alphaCutoff alphaMax fsMax;
      GBISSer=no; SASA=no surfaceTension;
      MTSAlgorithm=impulse; longSplitting=c1;
      molly=no mollyTolerance mollyIterations;
      nonbondedScaling=1; limitDist=0;
      martiniSwitching=no martiniDielAllow; cosAngles=no; mergeCrossterms=yes;
      hbonds=no hbAntecedents hbAAexp hbHAexp hbDistAexp hbDistRexp hbCutoffAngle hbOnAngle
        hbOffAngle hbCutoffDist hbOnDist hbOffDist;
      tabulatedEnergies=no tabulatedEnergiesFile tableInterpType;
      ignoreMass=no;
      drude=no drudeTemp drudeDamping drudeBondLen drudeBondConst drudeNbtholeCut drudeHardWall;
      globalTest=no; dihedral=no; COLD=no COLDTemp COLDRate; velocityQuenching=no; maximumMove=0;
      loweAndersen=no loweAndersenTemp loweAndersenRate loweAndersenCutoff;
      fixCellDims=no fixCellDimX fixCellDimY fixCellDimZ;
      excludeFromPressure=no excludeFromPressureFile excludeFromPressureCol;
      BerendsenPressure=no BerendsenPressureTarget BerendsenPressureCompressibility
        BerendsenPressureRelaxationTime BerendsenPressureFreq;
      monteCarloPressure=no monteCarloPressureOn monteCarloPressureTarget monteCarloTemp
        monteCarloAcceptanceRate monteCarloMaxVolume monteCarloAdjustmentFreq monteCarloPressureFreq;
      multigrator=no multigratorPressureTarget multigratorTemperatureTarget multigratorPressureFreq
        multigratorTemperatureFreq multigratorPressureRelaxationTime
        multigratorTemperatureRelaxationTime multigratorNoseHooverChainLength;
      pressureProfile=no pressureProfileSlabs pressureProfileFreq pressureProfileEwald
        pressureProfileEwaldX pressureProfileEwaldY pressureProfileEwaldZ pressureProfileAtomTypes
        pressureProfileAtomTypesFile pressureProfileAtomTypesCol;
      fixedAtomsForceOutput=no; forceDCDfreq=0 forceDCDfile; restartSaveDCD=no;
      sphericalConstraints=no sphericalConstrCenter; movingConstraints=no movingConsVel;
      rotConstraints=no rotConsAxis rotConsPivot rotConsVel;
      cylindricalBC=no cylindricalBCCenter cylindricalBCAxis cylindricalBCr1 cylindricalBCl1
        cylindricalBCk1 cylindricalBCexp1 cylindricalBCr2 cylindricalBCl2 cylindricalBCk2
        cylindricalBCexp2;
      TMD=no TMDk TMDFile TMDFile2 TMDOutputFreq TMDFirstStep TMDLastStep TMDInitialRMSD
        TMDFinalRMSD TMDDiffRMSD;
      IMDwait=no IMDport IMDfreq IMDignore IMDignoreForces;
      colvars=no colvarsConfig colvarsInput cv colvarBias colvarValue colvarFreq;
      tclForces=no tclForcesScript; tclBC=no tclBCScript tclBCArgs;
      symmetryRestraints=no symmetryFile symmetryMatrixFile symmetryk symmetrykFile
        symmetryScaleForces symmetryFirstStep symmetryLastStep symmetryFirstFullStep
        symmetryLastFullStep;
      groupRestraints=no groupResCenter groupResK groupResExp groupResUseMagnitude groupResX
        groupResY groupResZ group1File group1List group1RefPos group2File group2List;
      alch=no alchType alchLambda alchLambda2 alchLambdaIDWS alchLambdaFreq alchFile alchCol
        alchOutFreq alchOutFile alchEquilSteps alchVdwShiftCoeff alchElecLambdaStart alchVdwLambdaEnd
        alchRepLambdaEnd alchBondLambdaEnd alchDecouple alchBondDecouple alchSwitchType
        alchEnsembleAvg alchWCA singleTopology sdBondScaling unperturbedBondFile alchFepWCARepuOn
        alchFepWCADispOn alchFepWhamOn alchFepWCArcut1 alchFepWCArcut2 alchFepWCArcut3 alchRepLambda
        alchDispLambda alchElecLambda;
      fep=no lambda lambda2 fepFile fepCol fepEquilSteps;
      soluteScaling=no soluteScalingFactor soluteScalingFactorCharge soluteScalingFactorVdw
        soluteScalingFile soluteScalingCol soluteScalingAll;
      les=no lesFactor lesFile lesCol lesReduceTemp lesReduceMass;
      pairInteraction=no pairInteractionFile pairInteractionCol pairInteractionGroup1
        pairInteractionGroup2 pairInteractionSelf;
      accelMD=no accelMDdihe accelMDE accelMDalpha accelMDdual accelMDTE accelMDTalpha
        accelMDFirstStep accelMDLastStep accelMDOutFreq accelMDDebugOn accelMDG accelMDGiE
        accelMDGcMDSteps accelMDGEquiSteps accelMDGcMDPrepSteps accelMDGEquiPrepSteps
        accelMDGStatWindow accelMDGSigma0P accelMDGSigma0D accelMDGRestart accelMDGRestartFile
        accelMDGresetVaftercmd;
      adaptTempMD=no adaptTempFirstStep adaptTempLastStep adaptTempOutFreq adaptTempFreq
        adaptTempDebug adaptTempTmin adaptTempTmax adaptTempBins adaptTempDt adaptTempAutoDt
        adaptTempCgamma adaptTempLangevin adaptTempRescaling adaptTempInFile adaptTempRestartFile
        adaptTempRestartFreq adaptTempRandom;
      gridForce=no gridForceFile gridForceCol gridForceChargeCol gridForcePotFile gridForceScale
        gridForceVolts gridForceCont1 gridForceCont2 gridForceCont3 gridForceVoff gridForceLite
        gridForceCheckSize;
      mGridForce=no mGridForceFile mGridForceCol mGridForceChargeCol mGridForcePotFile
        mGridForceScale mGridForceVolts mGridForceCont1 mGridForceCont2 mGridForceCont3
        mGridForceVoff mGridForceLite mGridForceCheckSize reloadGridForceGrid updateGridScale;
      movDragOn=no movDragFile movDragCol movDragGlobVel movDragVelFile;
      rotDragOn=no rotDragFile rotDragCol rotDragAxisFile rotDragPivotFile rotDragGlobVel
        rotDragVelFile rotDragVelCol;
      consTorqueOn=no consTorqueFile consTorqueCol consTorqueAxisFile consTorquePivotFile
        consTorqueGlobVal consTorqueValFile consTorqueValCol;
      stirOn=no stirFilename stirredAtomsCol stirStartingTheta stirK stirVel stirAxis stirPivot;
      extForces=no extForcesCommand extCoordFilename extForceFilename;
      miscForces=no miscForcesScript; freeEnergy=no freeEnergyConfig;
      QMForces=no QMSoftware QMExecPath QMChargeMode QMColumn QMBaseDir QMConfigLine QMParamPDB
        QMPrepProc QMSecProc QMCharge QMChargeFromPSF QMMult QMLinkElement QMReplaceAll QMPCStride
        QMNoPntChrg QMElecEmbed QMVdWParams QMBondGuess QMBondColumn QMBondDist QMBondValueType
        QMBondScheme QMEnergyStride QMOutStride QMPositionOutStride QMSimsPerNode QMSwitching
        QMSwitchingType QMPointChargeScheme QMCustomPCSelection QMCustomPCFile QMLiveSolventSel
        QMLSSFreq QMLSSResname QMLSSMode QMLSSRef QMCSMD QMCSMDFile;
      openAtom=no openAtomDriverFile openAtomPhysicsFile openAtomPdbFile openAtomCol;
      GoForcesOn=no GoParameters GoCoordinates GoMethod; gromacsPair=no;
      commOnly=no; test=no; benchmarkTime=0; staticAtomAssignment=no;
      simulateInitialMapping=no simulatedPEs simulatedNodeSize;
      amber=no parmFile amberCoor readExclusions scnb oldParmReader;
      gromacs=no groTopFile groCoorFile; usePluginIO=no; useCompressedPsf=no; genCompressedPsf=no;
      binRefCoords; fixedAtomListFile; consAtomListFile;
      """;

  private KeywordTable() {}
}
