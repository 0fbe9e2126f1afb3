-- Each prediction with the first of these that applies: correct, stored variant, flagged gold, unseen feature,
-- no answer, wrong. One row per prediction. A gold form can be flagged only while its dataset is loaded.
with flagged as (
    select distinct experiment, experiment_datasets.dataset, nfc_normalize(lemma) as lemma, bundle, nfc_normalize(form) as form
    from flags
    inner join experiment_datasets on flags.dataset = experiment_datasets.source_dataset
)

select
    predictions.experiment, predictions.dataset, task, split, train_size, seed, item, system,
    predictions.lemma, predictions.bundle, source_form, gold, prediction,
    case
        when correct then 'correct'
        when variant_correct then 'stored variant'
        when flagged.form is not null then 'flagged gold'
        when rarest_feature_count = 0 then 'unseen feature'
        when prediction is null then 'no answer'
        else 'wrong'
    end as outcome,
    lemma_seen, bundle_seen
from predictions
left join flagged
    on predictions.experiment = flagged.experiment and predictions.dataset = flagged.dataset
    and predictions.lemma = flagged.lemma and predictions.bundle = flagged.bundle
    and case when task = 'analysis' then source_form else gold end = flagged.form
