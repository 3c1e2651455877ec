package run

// This file names the rows of the tables, so that the compiler finds a wrong name in the code that uses them.
// A new row needs a name here only once some code asks for it.

// The settings.
var (
	DatasetSetting       = found(Lookup("dataset"))
	FormulaSetting       = found(Lookup("formula"))
	DomainSetting        = found(Lookup("domain"))
	TaskSetting          = found(Lookup("task"))
	SamplesSetting       = found(Lookup("samples"))
	TestSamplesSetting   = found(Lookup("test_samples"))
	NoiseSetting         = found(Lookup("noise"))
	ClassesSetting       = found(Lookup("classes"))
	FactorSetting        = found(Lookup("factor"))
	DataSeedSetting      = found(Lookup("data_seed"))
	LabelSetting         = found(Lookup("label"))
	GroupSetting         = found(Lookup("group"))
	TimeSetting          = found(Lookup("time"))
	GapsSetting          = found(Lookup("gaps"))
	MinDeltaSetting      = found(Lookup("min_delta"))
	FeaturesSetting      = found(Lookup("features"))
	TestDatasetSetting   = found(Lookup("test_dataset"))
	ValFractionSetting   = found(Lookup("val_fraction"))
	FoldsSetting         = found(Lookup("folds"))
	FoldSetting          = found(Lookup("fold"))
	StratifySetting      = found(Lookup("stratify"))
	StandardizeSetting   = found(Lookup("standardize"))
	EncodingSetting      = found(Lookup("encoding"))
	HiddenSetting        = found(Lookup("hidden"))
	ActivationSetting    = found(Lookup("activation"))
	BatchNormSetting     = found(Lookup("batch_norm"))
	InitSetting          = found(Lookup("init"))
	PrecisionSetting     = found(Lookup("precision"))
	LossSetting          = found(Lookup("loss"))
	ClassWeightSetting   = found(Lookup("class_weight"))
	L1Setting            = found(Lookup("l1"))
	L2Setting            = found(Lookup("l2"))
	KeepProbSetting      = found(Lookup("keep_prob"))
	ObjectiveSetting     = found(Lookup("objective"))
	StartSetting         = found(Lookup("start"))
	SeedSetting          = found(Lookup("seed"))
	OptimizerSetting     = found(Lookup("optimizer"))
	LearningRateSetting  = found(Lookup("learning_rate"))
	ScheduleSetting      = found(Lookup("schedule"))
	WarmupSetting        = found(Lookup("warmup"))
	Beta1Setting         = found(Lookup("beta1"))
	Beta2Setting         = found(Lookup("beta2"))
	EpsilonSetting       = found(Lookup("epsilon"))
	WeightDecaySetting   = found(Lookup("weight_decay"))
	BatchSizeSetting     = found(Lookup("batch_size"))
	EpochsSetting        = found(Lookup("epochs"))
	IterationsSetting    = found(Lookup("iterations"))
	PatienceSetting      = found(Lookup("patience"))
	RecordEverySetting   = found(Lookup("record_every"))
	TargetAccSetting     = found(Lookup("target_acc"))
	TargetOnSetting      = found(Lookup("target_on"))
	GradientCheckSetting = found(Lookup("gradient_check"))
	BackpropBugSetting   = found(Lookup("backprop_bug"))
)

// The metrics that are not scores on a split.
var (
	Status        = found(MetricNamed("status"))
	DivergedAt    = found(MetricNamed("diverged_at"))
	Cost          = found(MetricNamed("cost"))
	WeightNorm    = found(MetricNamed("weight_norm"))
	StepsToTarget = found(MetricNamed("steps_to_target"))
	Parameters    = found(MetricNamed("parameters"))
	BestStep      = found(MetricNamed("best_step"))
	DistinctUnits = found(MetricNamed("distinct_units"))
	DeadUnits     = found(MetricNamed("dead_units"))
	Saturated     = found(MetricNamed("saturated"))
	SaturatedInit = found(MetricNamed("saturated_init"))
	GradError     = found(MetricNamed("grad_error"))
)

// The columns of the history that are not scores on a split.
var (
	IterationColumn     = found(ColumnNamed("iteration"))
	CostColumn          = found(ColumnNamed("cost"))
	WeightNormColumn    = found(ColumnNamed("weight_norm"))
	PreviousCostColumn  = found(ColumnNamed("previous_cost"))
	UnclippedCostColumn = found(ColumnNamed("unclipped_cost"))
	LearningRateColumn  = found(ColumnNamed("learning_rate"))
	GradNormColumn      = found(ColumnNamed("grad_norm"))
)

// The scores.
var (
	MeanLoss  = found(scoreNamed("cost"))
	Accuracy  = found(scoreNamed("acc"))
	Precision = found(scoreNamed("precision"))
	Recall    = found(scoreNamed("recall"))
	F1        = found(scoreNamed("f1"))
	AUC       = found(scoreNamed("auc"))
	RMSE      = found(scoreNamed("rmse"))
	MAE       = found(scoreNamed("mae"))
	R2        = found(scoreNamed("r2"))
)

// found returns a row, and panics, as the program starts, if its lookup failed.
func found[T any](row *T) *T {
	if row == nil {
		panic("run: a name in handles.go is not in its table")
	}
	return row
}
