package run

// The settings, by names that the compiler checks.
var (
	DatasetSetting        = mustLookup("dataset")
	FormulaSetting        = mustLookup("formula")
	DomainSetting         = mustLookup("domain")
	TaskSetting           = mustLookup("task")
	SamplesSetting        = mustLookup("samples")
	TestSamplesSetting    = mustLookup("test_samples")
	NoiseSetting          = mustLookup("noise")
	ClassesSetting        = mustLookup("classes")
	FactorSetting         = mustLookup("factor")
	DataSeedSetting       = mustLookup("data_seed")
	LabelSetting          = mustLookup("label")
	FeaturesSetting       = mustLookup("features")
	CategoricalSetting    = mustLookup("categorical")
	IgnoreSetting         = mustLookup("ignore")
	DegreeSetting         = mustLookup("degree")
	LabelNoiseSetting     = mustLookup("label_noise")
	TestDatasetSetting    = mustLookup("test_dataset")
	TestFractionSetting   = mustLookup("test_fraction")
	ValFractionSetting    = mustLookup("val_fraction")
	FoldsSetting          = mustLookup("folds")
	FoldSetting           = mustLookup("fold")
	StratifySetting       = mustLookup("stratify")
	StandardizeSetting    = mustLookup("standardize")
	MissingSetting        = mustLookup("missing")
	EncodingSetting       = mustLookup("encoding")
	DelimiterSetting      = mustLookup("delimiter")
	HeaderSetting         = mustLookup("header")
	SheetSetting          = mustLookup("sheet")
	MergeLabelsSetting    = mustLookup("merge_labels")
	HiddenSetting         = mustLookup("hidden")
	ActivationSetting     = mustLookup("activation")
	BatchNormSetting      = mustLookup("batch_norm")
	InitSetting           = mustLookup("init")
	InitScaleSetting      = mustLookup("init_scale")
	LossSetting           = mustLookup("loss")
	ClassWeightSetting    = mustLookup("class_weight")
	L1Setting             = mustLookup("l1")
	L2Setting             = mustLookup("l2")
	KeepProbSetting       = mustLookup("keep_prob")
	ObjectiveSetting      = mustLookup("objective")
	StartSetting          = mustLookup("start")
	SeedSetting           = mustLookup("seed")
	RNGSetting            = mustLookup("rng")
	OptimizerSetting      = mustLookup("optimizer")
	LearningRateSetting   = mustLookup("learning_rate")
	ScheduleSetting       = mustLookup("schedule")
	WarmupSetting         = mustLookup("warmup")
	Beta1Setting          = mustLookup("beta1")
	Beta2Setting          = mustLookup("beta2")
	EpsilonSetting        = mustLookup("epsilon")
	BiasCorrectionSetting = mustLookup("bias_correction")
	WeightDecaySetting    = mustLookup("weight_decay")
	ClipNormSetting       = mustLookup("clip_norm")
	BatchSizeSetting      = mustLookup("batch_size")
	EpochsSetting         = mustLookup("epochs")
	IterationsSetting     = mustLookup("iterations")
	PatienceSetting       = mustLookup("patience")
	RecordEverySetting    = mustLookup("record_every")
	TargetAccSetting      = mustLookup("target_acc")
	TargetOnSetting       = mustLookup("target_on")
	GradientCheckSetting  = mustLookup("gradient_check")
	BackpropBugSetting    = mustLookup("backprop_bug")
)

// The metrics that are not scores on a split.
var (
	Status        = mustMetric("status")
	DivergedAt    = mustMetric("diverged_at")
	Cost          = mustMetric("cost")
	WeightNorm    = mustMetric("weight_norm")
	StepsToTarget = mustMetric("steps_to_target")
	Parameters    = mustMetric("parameters")
	BestStep      = mustMetric("best_step")
	DistinctUnits = mustMetric("distinct_units")
	DeadUnits     = mustMetric("dead_units")
	Saturated     = mustMetric("saturated")
	SaturatedInit = mustMetric("saturated_init")
	GradError     = mustMetric("grad_error")
)

// The columns of the history that are not scores on a split.
var (
	IterationColumn     = ColumnNamed("iteration")
	CostColumn          = ColumnNamed("cost")
	WeightNormColumn    = ColumnNamed("weight_norm")
	PreviousCostColumn  = ColumnNamed("previous_cost")
	UnclippedCostColumn = ColumnNamed("unclipped_cost")
	BatchCostColumn     = ColumnNamed("batch_cost")
	LearningRateColumn  = ColumnNamed("learning_rate")
	GradNormColumn      = ColumnNamed("grad_norm")
)

// The scores.
var (
	MeanLoss  = scores[0]
	Accuracy  = scores[1]
	Precision = scores[2]
	Recall    = scores[3]
	F1        = scores[4]
	AUC       = scores[5]
	RMSE      = scores[6]
	MAE       = scores[7]
	R2        = scores[8]
)

func mustLookup(name string) *Setting {
	for _, s := range AllSettings {
		if s.Name == name {
			return s
		}
	}
	panic("run: no setting is named " + name)
}

func mustMetric(name string) *Metric { return metricsByName[name] }
