# The data dictionary, and Datasette's metadata. Every write copies the descriptions into the database's comments.
# A column name has one meaning everywhere: `&name` defines it at its first use, and `*name` repeats it.
title: MorphoLens
databases:
  morpholens:
    queries:
      word:
        title: Look up a word
        description: Every record of a form or lemma, in any dataset, ignoring case and keyboard variants.
        sql: |-
          select dataset, lemma, form, bundle, segments
          from records
          join (select dataset, exact_key(:word, dataset) as key from datasets where status = 'loaded') using (dataset)
          where form_key = key or lemma_key = key
          order by all
      by_features:
        title: Records by feature
        description: A dataset's records that have all the features, in any order. Try ron and PL;GEN.
        sql: |-
          select lemma, form, bundle
          from records
          semi join (from bundles where has_features(bundle, :features)) using (dataset, bundle)
          where dataset = :dataset
          order by all
      endings:
        title: Endings of a feature
        description: What follows the unchanged stem in forms with these features, commonest first. Try urd and N;PL.
        sql: |-
          select regexp_extract(segments, '\+([^+]*)$', 1) as ending, count(*) as records, min(form) as example
          from records
          semi join (from bundles where has_features(bundle, :features)) using (dataset, bundle)
          where dataset = :dataset and alignment_confidence = 'high'
          group by ending
          order by records desc, ending
      alternating_stems:
        title: Stem alternations
        description: Stems with a variant that recurs in their paradigm, up to fifty a dataset.
        sql: |-
          select dataset, lemma, alternation, count(*) as records, min(form) as example
          from records
          where alternation is not null and alignment_confidence = 'medium'
          group by dataset, lemma, alternation
          qualify row_number() over (partition by dataset order by count(*) desc, lemma, alternation) <= 50
          order by dataset, records desc, lemma
      suppletion:
        title: Candidates for suppletion
        description: Lemmas with forms that share no stem with them. Short stems and slips turn up here too.
        sql: |-
          select dataset, lemma, count(*) as records, list_sort(list_distinct(list(form)))[:8] as forms
          from records
          where alignment_confidence = 'none' and length(lemma) > 2
          group by dataset, lemma
          order by dataset, records desc, lemma
      systematic_syncretism:
        title: Systematic syncretism
        description: Pairs of cells that have the same form in at least nine of ten lemmas, out of twenty or more.
        sql: |-
          from cell_syncretism
          where lemmas >= 20 and syncretic_percent >= 90
          order by dataset, pos, cell, other_cell
      overabundance:
        title: Cells with rival forms
        description: The cells in which most lemmas have several forms, whether variants or merged cells.
        sql: |-
          select dataset, min(bundle) as bundle, count(*) as lemmas, arg_min(forms, lemma) as example
          from variant_forms
          group by dataset, cell
          order by lemmas desc, dataset, bundle
          limit 200
      most_ambiguous:
        title: The most ambiguous forms
        description: Each dataset's twenty forms with most lemmas and parts of speech.
        sql: |-
          from ambiguity
          qualify row_number() over (partition by dataset order by readings desc, form) <= 20
          order by dataset, readings desc, form
      inventories:
        title: Feature inventories
        description: The values that each dataset uses in a dimension. Try Case, or leave it empty for all.
        sql: |-
          select dimension, dataset, count(*) as size, list(tag order by records desc, tag) as tags
          from tag_validity
          where status <> 'anomaly' and dimension ilike :dimension || '%'
          group by dimension, dataset
          order by dimension, size desc, dataset
      doubts:
        title: Flagged records, by check
        description: How many records each check doubts, out of how many.
        sql: |-
          select dataset, "check", count(distinct (file, line)) as flagged, any_value(records) as records
          from flags
          join datasets using (dataset)
          group by dataset, "check"
          order by dataset, flagged desc
      lemma_overlap:
        title: What lemma overlap is worth
        description: Accuracy on the random split beside the lemma-disjoint one. Their test items differ, so it is no test.
        sql: |-
          select
              experiment, dataset, task, system, train_size,
              round(random.lemma_overlap, 1) as lemma_overlap,
              round(random.accuracy, 1) as random,
              round(disjoint.accuracy, 1) as lemma_disjoint,
              round(random.accuracy - disjoint.accuracy, 1) as gap
          from results as random
          join results as disjoint using (experiment, dataset, task, system, train_size)
          where random.split = 'random' and disjoint.split = 'lemma-disjoint'
          order by gap desc, experiment, dataset, system, train_size
      hardest_bundles:
        title: The hardest bundles
        description: For each dataset and system, the ten bundles with the lowest accuracy among those tested twenty times.
        sql: |-
          select experiment, dataset, system, bundle, count(*) as items, round(100 * avg(correct::int), 1) as accuracy
          from predictions
          semi join headline_sizes using (experiment, dataset, task, split, system, train_size)
          where task = 'inflection'
          group by experiment, dataset, system, bundle
          having items >= 20
          qualify row_number() over (partition by experiment, dataset, system order by accuracy, bundle) <= 10
          order by experiment, dataset, system, accuracy, bundle
      fragile_findings:
        title: Differences that vanish when lemmas are resampled
        description: Comparisons whose interval excludes zero by item, but not by lemma.
        sql: |-
          select experiment, dataset, split, train_size, system, baseline, difference, item_p_value, p_value
          from comparisons
          where (item_ci_low > 0 or item_ci_high < 0) and ci_low <= 0 and ci_high >= 0
          order by all
    tables:
      datasets:
        description: >-
          Each dataset with its size, provenance and licence, or the reason why it is missing. One row per dataset.
        columns:
          dataset: &dataset >-
            The dataset's name. In an experiment it may be a selection, such as ron:V, or the name of a file.
          language: &language The language's ISO 639-3 code.
          language_name: &language_name The language's name in English.
          kind: &kind >-
            Where the dataset comes from: unimorph, variant, shared task, clauses, treebank, user, reference or
            generated. The last two are not attested.
          status: &status For a dataset, loaded or missing. For a tag, schema, convention or anomaly.
          records: &records The number of records.
          lemmas: &lemmas The number of distinct lemmas.
          cells: &cells The number of distinct cells.
          lines: &lines The number of lines read.
          duplicates: Lines that repeat an earlier triple.
          blank_lines: Lines with no data.
          rejected: Lines that could not be read; they are in rejected_lines.
          licence: The licence that the source states, or "none stated".
          repository: The GitHub repository of the pinned files.
          commit: The pinned commit.
          upstream: Where the source says that its data comes from.
          settings: &settings 'The settings in force: TOML for a language, JSON for an experiment.'
          problem: Why the dataset is missing, and what to do about it.
      dataset_files:
        description: The files that a dataset was read from. One row per file.
        columns:
          dataset: *dataset
          file: &file The file that the line is in.
          blob: The git blob id of the file's contents.
          lines: *lines
          url: The file's page upstream, at the pinned commit.
      records:
        description: >-
          The inflection data, never altered, with the search keys and alignment worked out at load. One row per
          distinct triple of lemma, form and bundle.
        columns:
          dataset: *dataset
          file: *file
          line: &line The line's number in its file, from 1.
          lemma: &lemma The citation form.
          form: &form The inflected form.
          bundle: &bundle The features, in the order written.
          pos: &pos The part of speech, if the bundle names one. Participles, converbs and masdars are their own.
          cell: &cell The bundle in canonical spelling, equal for any two bundles with the same set of features.
          frequency: A count that came with the record, summed over duplicates. Null if the file has none.
          text: &text The line, verbatim.
          segments: &segments >-
            The form, with + around the stretch that matches the lemma's stem. A heuristic, not a segmentation.
          alignment_confidence: 'How well the stem was found in the form: high, medium, low or none.'
          alternation: &alternation The stem and its variant in this form, if one segment alternates.
          form_key: The form's exact search key, which ignores case, Unicode normalisation and keyboard variants.
          form_loose_key: The form's loose search key, which also ignores diacritics and details of transcription.
          lemma_key: The lemma's exact search key.
          lemma_loose_key: The lemma's loose search key.
      rejected_lines:
        description: Lines that could not be read, with the reason. One row per line.
        columns:
          dataset: *dataset
          file: *file
          line: *line
          text: *text
          reason: Why the line could not be read.
      bundles:
        description: Each bundle as written, parsed into features and tags. One row per dataset and bundle.
        columns:
          dataset: *dataset
          bundle: *bundle
          cell: *cell
          pos: *pos
          features: 'The bundle''s features, with layers flattened: NOM(1,SG) gives NOM(1) and NOM(SG).'
          tags: &tags The tags concerned, with composites split at / and +.
          records: *records
      glossary:
        description: UniMorph's tags, and some that datasets add, in words. One row per tag.
        columns:
          tag: &tag One tag, such as PL.
          dimension: &dimension The dimension that the tag or feature belongs to, such as Number.
          meaning: &meaning The tag in words, model-labelled.
          in_schema: Whether either published UniMorph feature list has the tag.
          position: The tag's place in the glossary, which lists a dimension's values as a grammar would.
      reference_segmentations:
        description: >-
          Our own morpheme segmentations, model-labelled and not reviewed by an expert. One row per form and bundle.
        columns:
          language: *language
          lemma: *lemma
          form: *form
          bundle: *bundle
          cell: *cell
          morphemes: &morphemes The form, with hyphens between its morphemes. Model-labelled.
          gloss: &gloss A gloss of each morpheme. Model-labelled.
          difficulty: &difficulty Something that may make the item hard to learn or to read.
          label: &label What the row may be taken for, to be shown beside it.
      morpholens_schema:
        description: The versions of the layout and of the program that last wrote the file. One row.
        columns:
          schema_version: The version of the tables' layout.
          version: &version The version of MorphoLens that wrote the row.
      alignments:
        description: Where the lemma's stem sits in each form. A heuristic on spelling. One row per record.
        columns:
          dataset: *dataset
          file: *file
          line: *line
          lemma: *lemma
          form: *form
          bundle: *bundle
          segments: *segments
          confidence: 'How well the stem was found in the form: high, medium, low or none.'
          alternation: *alternation
      syncretism:
        description: Forms that fill several cells of one lemma and part of speech. One row per such form.
        columns:
          dataset: *dataset
          lemma: *lemma
          pos: *pos
          form: *form
          cells: *cells
          bundles: One bundle for each cell that the form fills.
      ambiguity:
        description: Forms stored under several lemmas or parts of speech. One row per dataset and form.
        columns:
          dataset: *dataset
          form: *form
          readings: The number of distinct pairs of lemma and part of speech.
          lemma_list: The lemmas under which the form is stored.
          pos_list: The parts of speech under which the form is stored.
      variant_forms:
        description: Cells that hold more than one form. One row per dataset, lemma and cell.
        columns:
          dataset: *dataset
          lemma: *lemma
          cell: *cell
          bundle: *bundle
          variants: The number of distinct forms in the cell.
          forms: The distinct forms in the cell.
      bundle_counts:
        description: How many records carry each cell, however its bundle is written. One row per dataset and cell.
        columns:
          dataset: *dataset
          pos: *pos
          cell: *cell
          bundle: *bundle
          spellings: The number of ways in which the cell's bundle is written.
          records: *records
      tag_validity:
        description: Each tag against the two published UniMorph feature lists. One row per dataset and tag.
        columns:
          dataset: *dataset
          tag: *tag
          records: *records
          status: *status
          dimension: *dimension
          meaning: *meaning
      anomalous_bundles:
        description: >-
          Bundles with an anomalous tag, whose records are flagged and left out of experiments. One row per dataset and
          bundle.
        columns:
          dataset: *dataset
          bundle: *bundle
          records: *records
          tags: *tags
      difficulty:
        description: What may make a record hard, and where that judgement comes from. One row per record and tag.
        columns:
          dataset: *dataset
          file: *file
          line: *line
          lemma: *lemma
          form: *form
          bundle: *bundle
          difficulty: *difficulty
          origin: &origin 'Where the judgement comes from: data, heuristic, reference or experiment.'
      romanian_audit:
        description: >-
          Romanian nouns and adjectives whose article or ending shows their number or gender, beside their tag. One row
          per record and dimension with a cue.
        columns:
          dataset: *dataset
          file: *file
          line: *line
          lemma: *lemma
          form: *form
          bundle: *bundle
          pos: *pos
          dimension: *dimension
          cue: The article or ending that shows the number or gender.
          tagged: The value that the bundle gives.
          expected: &expected The form, tag or bundle that the evidence points to, if it points to one.
          conflict: Whether the tag contradicts the cue.
      reference_patterns:
        description: Our own textbook forms, and whether loaded data stores each. One row per reference triple.
        columns:
          language: *language
          lemma: *lemma
          form: *form
          bundle: *bundle
          cell: *cell
          morphemes: *morphemes
          gloss: *gloss
          stored: Whether loaded UniMorph or shared-task data has this triple. Null if none of the language is loaded.
          stored_in: A dataset that has this triple.
          label: *label
      paradigm_fullness:
        description: >-
          How much of the paradigm is stored, taking it to be every cell that any lemma has. One row per dataset and
          part of speech.
        columns:
          dataset: *dataset
          pos: *pos
          records: *records
          lemmas: *lemmas
          cells: *cells
          filled_cells: The number of cells with a stored form, summed over lemmas.
          filled_percent: Those as a percentage of lemmas times cells.
          median_cells: The median number of cells stored for a lemma.
          full_paradigms: The number of lemmas with every cell stored.
      cell_syncretism:
        description: >-
          How often two cells have the same form. One row per dataset and pair of cells that share a form in some lemma.
        columns:
          dataset: *dataset
          pos: *pos
          cell: *cell
          other_cell: The second cell of the pair.
          syncretic_lemmas: The number of lemmas with the same form in both cells.
          lemmas: *lemmas
          syncretic_percent: Those as a percentage of the lemmas that have both cells.
      cell_contrasts:
        description: >-
          Pairs of cells that differ in one feature, from which minimal pairs are drawn. One row per dataset, cell,
          feature and base cell.
        columns:
          dataset: *dataset
          pos: *pos
          dimension: *dimension
          feature: &feature One feature of the cell, inside its layers if it has any.
          cell: *cell
          base_feature: What the base cell has in the feature's place. Null if it has nothing.
          base_cell: The cell that it contrasts with.
          extra_feature: An aspect that comes with the tense, which makes the pair only near-minimal.
      experiments:
        description: The stored experiments with their settings. One row per experiment.
        columns:
          experiment: &experiment The experiment's name.
          description: What the experiment is, in a line.
          settings: *settings
          version: *version
      experiment_datasets:
        description: The data that an experiment used. One row per experiment and dataset.
        columns:
          experiment: *experiment
          dataset: *dataset
          source_dataset: The loaded dataset that the items were drawn from. Null for files.
          blobs: &blobs The git blob ids of the files used.
          demonstration: &demonstration >-
            Whether the items are reference patterns or generated forms. Such a run yields no finding.
          raw: &raw Whether the run keeps records known to be unreliable. Such a run yields no finding.
      split_items:
        description: The items of every split, so that a run can be repeated. One row per split, seed, part and item.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: &task inflection, reinflection or analysis.
          split: &split How test items were held out, such as random or lemma-disjoint.
          seed: &seed The random seed.
          part: 'The part of the split that the item is in: train, dev, test, or spare for items that are in none.'
          item: &item The item's place in its part of the split, from 0. A training set of size n is the first n.
          lemma: *lemma
          form: *form
          bundle: *bundle
          source_form: &source_form The form that the system is given, in reinflection and analysis.
          source_bundle: The bundle of the source form, in reinflection.
      runs:
        description: Each training of a system, with its time or its failure. One row per configuration and seed.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: &train_size >-
            The number of training items. Null for predictions that came without their training data.
          system: &system The system's name.
          seed: *seed
          seconds: Wall-clock time to train and predict.
          cpu_seconds: Processor time to train and predict.
          error: Why the run failed. Null if it did not.
      predictions:
        description: Every answer, with its scores. One row per run and test item.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          system: *system
          seed: *seed
          item: *item
          lemma: *lemma
          bundle: *bundle
          source_form: *source_form
          gold: &gold The expected answer.
          prediction: &prediction The system's answer. Null if it gave none.
          probability: The system's confidence in its answer, from 0 to 1, if it gives one.
          correct: Whether the answer equals the gold one after trimming and NFC.
          variant_correct: Whether the answer is any of those stored for the same question.
          edit_distance: &edit_distance >-
            The Levenshtein distance from answer to gold, in characters; a mean where the row covers many items.
          feature_f1: &feature_f1 >-
            In analysis, the F1 of the predicted features: 0 to 1 for an item, 0 to 100 as a mean.
          accepted_answers: The number of stored answers that variant-aware scoring accepts.
          lemma_seen: &lemma_seen Whether training had the lemma.
          bundle_seen: &bundle_seen Whether training had the cell.
          rarest_feature_count: The number of training items with the bundle's rarest feature.
      intervals:
        description: Bootstrap intervals of accuracy. One row per configuration.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          system: *system
          ci_low: &ci_low >-
            The lower end of the 95% interval of the row's accuracy or difference, from resampling lemmas.
          ci_high: &ci_high The upper end of the same 95% interval as ci_low.
          variant_ci_low: &variant_ci_low As ci_low, under variant-aware scoring.
          variant_ci_high: &variant_ci_high As ci_high, under variant-aware scoring.
      comparisons:
        description: Paired bootstrap tests between systems. One row per pair of systems in a configuration.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          system: *system
          baseline: &baseline The system that it is compared with.
          difference: &difference The system's accuracy minus the baseline's, in points, on the same items.
          ci_low: *ci_low
          ci_high: *ci_high
          p_value: &p_value Two-sided p from a paired bootstrap of 2,000 resamples of lemmas.
          item_ci_low: &item_ci_low As ci_low, from resampling items as if they were independent.
          item_ci_high: &item_ci_high As ci_high, from resampling items as if they were independent.
          item_p_value: As p_value, from resampling items as if they were independent.
          variant_difference: As difference, under variant-aware scoring.
          variant_ci_low: *variant_ci_low
          variant_ci_high: *variant_ci_high
          variant_p_value: As p_value, under variant-aware scoring.
      results:
        description: How a system scored, over the test items of all its seeds. One row per configuration.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          system: *system
          seeds: The number of seeds.
          items: &items The number of test items, over all seeds.
          correct_items: &correct_items The number of them answered exactly.
          accuracy: &accuracy Exact match, from 0 to 100.
          variant_accuracy: &variant_accuracy Match with any stored variant, from 0 to 100.
          edit_distance: *edit_distance
          feature_f1: *feature_f1
          lemma_overlap: The percentage of test items whose lemma training had.
          bundle_overlap: The percentage of test items whose cell training had.
          ci_low: *ci_low
          ci_high: *ci_high
          variant_ci_low: *variant_ci_low
          variant_ci_high: *variant_ci_high
          demonstration: *demonstration
          raw: *raw
      pooled_results:
        description: >-
          A system over all the datasets and training sizes of an experiment, as shared tasks report it. One row per
          task, split and system.
        columns:
          experiment: *experiment
          task: *task
          split: *split
          system: *system
          datasets: The number of datasets.
          items: *items
          correct_items: *correct_items
          accuracy: *accuracy
          variant_accuracy: *variant_accuracy
          macro_accuracy: The mean of the configurations' accuracies, each counting once.
      breakdowns:
        description: >-
          Accuracy by whether training had the item's lemma and its cell. One row per configuration and overlap class.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          system: *system
          lemma_seen: *lemma_seen
          bundle_seen: *bundle_seen
          items: *items
          correct_items: *correct_items
          accuracy: *accuracy
          variant_accuracy: *variant_accuracy
      calibration:
        description: >-
          How far a system's confidence is from its accuracy. One row per experiment, task and system that gives a
          confidence.
        columns:
          experiment: *experiment
          task: *task
          system: *system
          items: *items
          calibration_error: The mean gap between confidence and accuracy over ten equal-width bins, from 0 to 1.
      split_difficulty:
        description: >-
          Difficulty relative to a training set. A feature is rare if fewer than five training items have it. One row
          per test item, training size and tag.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          seed: *seed
          item: *item
          lemma: *lemma
          bundle: *bundle
          difficulty: *difficulty
          origin: *origin
      headline_sizes:
        description: >-
          The training size at which findings are stated: the largest up to 500, or else the smallest. One row per
          experiment, dataset, task, split and system.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          system: *system
          train_size: *train_size
      differences:
        description: >-
          The comparisons, from both sides and under both scorings. One row per configuration, ordered pair of systems
          and scoring.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          system: *system
          baseline: *baseline
          scoring: &scoring strict, or variant-aware.
          difference: *difference
          ci_low: *ci_low
          ci_high: *ci_high
          p_value: *p_value
          item_ci_low: *item_ci_low
          item_ci_high: *item_ci_high
      findings:
        description: >-
          What the intervals support at the headline size, leaving out raw and demonstration runs. One row per
          configuration, ordered pair of systems and scoring.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          system: *system
          baseline: *baseline
          scoring: *scoring
          verdict: 'What the interval supports: higher, lower, undecided, equal or too few lemmas.'
          difference: *difference
          ci_low: *ci_low
          ci_high: *ci_high
          p_value: *p_value
          significant_by_item: >-
            Whether the interval from resampling items excludes zero. Null under variant-aware scoring.
          lemmas: *lemmas
      outcomes:
        description: Each prediction, with the kind of error that it is. One row per prediction.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          split: *split
          train_size: *train_size
          seed: *seed
          item: *item
          system: *system
          lemma: *lemma
          bundle: *bundle
          source_form: *source_form
          gold: *gold
          prediction: *prediction
          outcome: >-
            The first that applies of correct, stored variant, flagged gold, unseen feature, no answer and wrong.
          lemma_seen: *lemma_seen
          bundle_seen: *bundle_seen
      audits:
        description: The datasets whose audit is stored. One row per dataset.
        columns:
          dataset: *dataset
          records: *records
          forms_judged: The number of records whose cell enough lemmas fill for the form to be checked by analogy.
          flagged: The number of records with a finding of their own.
          version: *version
      audit_findings:
        description: >-
          What the audit found. One row per finding; where `records` exceeds 1, the record shown is an example.
        columns:
          dataset: *dataset
          file: *file
          line: *line
          lemma: *lemma
          form: *form
          bundle: *bundle
          check: &check The check that raised the doubt, such as unexpected_form.
          cause: &cause What seems to be wrong, in words shared by all findings that belong together.
          evidence: &evidence Why this record is doubted.
          expected: *expected
          strength: From 0 to 1. It orders findings, and is not a calibrated probability.
          records: *records
      audit_summary:
        description: >-
          The findings of each stored audit by cause, with the strongest as an example. One row per dataset and cause.
        columns:
          dataset: *dataset
          rank: The cause's place in its dataset, from 1, by the records that it touches weighted by strength.
          check: *check
          cause: *cause
          records: *records
          findings: The number of rows of audit_findings with this cause.
          file: *file
          line: *line
          lemma: *lemma
          form: *form
          bundle: *bundle
          evidence: *evidence
          expected: *expected
      flags:
        description: >-
          Reasons to doubt a record, from anomalous tags, the Romanian cues and stored audits. One row per record and
          reason.
        columns:
          dataset: *dataset
          file: *file
          line: *line
          lemma: *lemma
          form: *form
          bundle: *bundle
          check: *check
          evidence: *evidence
          expected: *expected
      audit_features:
        description: The features of each cell, with their dimension. One row per dataset, cell and feature.
        columns:
          dataset: *dataset
          pos: *pos
          cell: *cell
          feature: *feature
          layer: &layer What encloses the feature, such as `NOM(` for NOM(SG). Empty in a flat bundle.
          tag: *tag
          dimension: *dimension
      audit_conflicting_tags:
        description: >-
          Cells that name two values which exclude each other. One row per dataset, cell, layer and dimension.
        columns:
          dataset: *dataset
          cell: *cell
          layer: *layer
          dimension: *dimension
          tags: *tags
          records: *records
      audit_merged_cells:
        description: >-
          Cells with several forms for most lemmas while a neighbouring cell does not exist. One row per dataset and
          cell.
        columns:
          dataset: *dataset
          pos: *pos
          cell: *cell
          lemmas: *lemmas
          crowded_lemmas: The number of lemmas with several forms in the cell.
          dimension: *dimension
          feature: *feature
          missing: What the missing neighbour would have in the feature's place.
      bundle_arguments:
        description: >-
          The layers of layered bundles, such as a clause's arguments. One row per dataset, bundle and layer; join it to
          records on dataset and bundle.
        columns:
          dataset: *dataset
          bundle: *bundle
          argument: One layer in its canonical spelling, such as DAT(1,SG).
          role: The tag that heads the layer, usually a case. The parts of a composite are sorted, as in ABL+AT.
          person: The layer's own person, if it has one.
          number: The layer's own number, if it has one.
          gender: MASC, FEM or NEUT, if the layer has one of them.
          formal: Whether the layer has FORM.
          reflexive: Whether the layer has RFLX.
          records: *records
      level_comparison:
        description: >-
          Verbs at word level beside clauses, on the four measures of Goldman and Tsarfaty (2022). One row per dataset
          and level.
        columns:
          dataset: *dataset
          language: *language
          kind: *kind
          level: '`clause` for bundles with layers and no part of speech; `word` for verbs, participles included.'
          lemmas: *lemmas
          records: *records
          table_size: Distinct cells. For clauses, only those with no object, and null if there are none.
          features_used: Distinct tags, not counting V.
          features_per_form: >-
            The mean number of features in a record's bundle, with layers flattened and V not counted.
          form_length: The mean length of a form, in code points.
      clause_curves:
        description: The points of the two learning curves of `morpholens clauses curves`. One row per configuration.
        columns:
          experiment: *experiment
          dataset: *dataset
          task: *task
          system: *system
          curve: '`more examples` of the same lexemes, or as many examples of `more lexemes`.'
          train_size: *train_size
          lexemes: The number of distinct lemmas in the training items.
          items: *items
          accuracy: *accuracy
          ci_low: *ci_low
          ci_high: *ci_high
      complexity_corpora:
        description: >-
          A corpus whose complexity is stored, with its size and how it was sampled. One row per score set and corpus.
        columns:
          score_set: &score_set >-
            Scores that can be compared: published (the authors' table), measured (ours, sampled as in the paper), or
            measured with another sample size or way of drawing added to the name.
          corpus: &corpus A pinned treebank's name, or that of the user's own corpus.
          own_corpus: &own_corpus Whether the corpus is the user's own rather than a pinned treebank.
          language: *language
          language_name: *language_name
          wals_code: &wals_code The language's code in WALS.
          authors_wals_code: The WALS code in the published table. Ten are wrong.
          blobs: *blobs
          sentences: Sentences with at least one kept word.
          corpus_words: Syntactic words in the corpus, before any were dropped.
          kept_words: &kept_words >-
            Words left after dropping punctuation, X, numbers in digits and words without a lemma.
          sample_size: &sample_size Words in one sample.
          with_replacement: &with_replacement Whether a sample may draw a sentence more than once.
          caveat: &caveat Why these scores should be read with care, if they should.
      complexity_scores:
        description: >-
          A complexity measure's mean and spread, or the reason that it is null. One row per score set, corpus and
          measure.
        columns:
          score_set: *score_set
          corpus: *corpus
          measure: &measure >-
            A complexity measure, such as ttr. The analysis negates ia, as -ia, so that higher is always more complex.
          mean: &mean The measure's mean over the samples; for ia, over the folds.
          spread: &spread The measure's standard deviation over the samples; for ia, over the folds.
          null_reason: Why the corpus cannot support the measure.
          samples: How many samples were drawn.
          seed: *seed
          system: *system
          experiment: *experiment
          version: *version
      complexity:
        description: The mean of each complexity measure. One row per score set and corpus.
        columns:
          score_set: *score_set
          corpus: *corpus
          ttr: 'Type/token ratio: distinct forms over words.'
          msp: 'Mean size of paradigm: distinct forms over distinct lemmas.'
          ws: 'Information in word structure: the text''s compression ratio minus that of a copy with scrambled forms.'
          wh: Entropy of forms, in bits.
          lh: Entropy of lemmas, in bits.
          is: 'Inflectional synthesis: the most distinct feature names on one verb lemma.'
          mfh: Entropy of Feature=Value pairs, in bits. The published table gives the mean of that and pos_entropy.
          pos_entropy: Entropy of parts of speech, in bits.
          ia: Inflection accuracy under three-fold cross-validation, from 0 to 1.
          own_corpus: *own_corpus
          language: *language
          kept_words: *kept_words
          sample_size: *sample_size
          with_replacement: *with_replacement
          caveat: *caveat
      complexity_ranks:
        description: >-
          Where a corpus stands on each measure. The published set also ranks the user's own corpora, on its scale. One
          row per score set, corpus and measure.
        columns:
          score_set: *score_set
          corpus: *corpus
          own_corpus: *own_corpus
          measure: *measure
          mean: *mean
          spread: *spread
          complexity_rank: One more than the number of the set's corpora that are more complex on this measure.
          corpora: &corpora How many corpora the figure rests on.
      complexity_correlations:
        description: >-
          How two complexity measures correlate over corpora. One row per score set and ordered pair of measures.
        columns:
          score_set: *score_set
          measure: *measure
          other_measure: The second measure of the pair.
          corpora: *corpora
          pearson: Pearson's r.
          pearson_p: The two-sided p-value of Pearson's r, taking corpora as independent.
          spearman: Spearman's rank correlation.
          spearman_p: The two-sided p-value of Spearman's correlation, by the t approximation.
      complexity_components:
        description: >-
          The variance that each principal component of the measures explains. One row per score set, scaling and
          component.
        columns:
          score_set: *score_set
          scaling: &scaling standardised, or unscaled as in the paper.
          component: &component The principal component's number, from 1.
          corpora: *corpora
          explained: The share of the variance that the component explains, from 0 to 100.
          cumulative_explained: The share of the variance that this and the earlier components explain, from 0 to 100.
      complexity_loadings:
        description: >-
          Each measure's weight in a principal component. One row per score set, scaling, component and measure.
        columns:
          score_set: *score_set
          scaling: *scaling
          component: *component
          measure: *measure
          loading: The measure's weight in the component.
      complexity_positions:
        description: >-
          A corpus on the first two principal components. In the published set, the user's own corpora are placed
          without moving the components.
        columns:
          score_set: *score_set
          scaling: *scaling
          corpus: *corpus
          own_corpus: *own_corpus
          pc1: The position on the first principal component.
          pc2: The position on the second principal component.
      complexity_wals:
        description: >-
          How well 28 WALS features predict a complexity measure by ridge regression. One row per score set, design and
          measure.
        columns:
          score_set: *score_set
          held_out: 'What each fold holds out: a whole language, or one treebank as in the paper.'
          wals_codes: corrected, or authors for the codes in the published table.
          measure: *measure
          corpora: *corpora
          error_reduction: '1 - RMSE on the standardised measure: 0 is no better than the mean, and 1 is perfect.'
      wals_values:
        description: >-
          The 28 morphological features of WALS Online (Dryer and Haspelmath, CC BY 4.0). One row per WALS language and
          feature.
        columns:
          wals_code: *wals_code
          language: *language
          wals_feature: The WALS feature's id, such as 22A.
          wals_value: The number of the language's value for the WALS feature.
      cell_entropies:
        description: >-
          The conditional entropy between a dataset's cells, filled by `morpholens complexity --show datasets`. One row
          per dataset.
        columns:
          dataset: *dataset
          conditional_entropy: &conditional_entropy >-
            Bits of uncertainty about a lemma's form in one cell, given its form in another, averaged over pairs of
            cells.
          cell_pairs: &cell_pairs How many of the 200 pairs of cells drawn had the ten lemmas that an estimate needs.
      paradigm_complexity:
        description: >-
          How large, syncretic and predictable a dataset's stored paradigms are. One row per loaded dataset.
        columns:
          dataset: *dataset
          language_name: *language_name
          kind: *kind
          paradigms: Distinct pairs of lemma and part of speech.
          paradigm_size: &paradigm_size The mean number of stored cells in a paradigm.
          largest_paradigm: The most stored cells in one paradigm.
          cell_forms: Distinct pairs of cell and form, summed over paradigms.
          syncretic_cell_forms: Those of cell_forms whose form also fills another cell of the paradigm.
          syncretism_rate: &syncretism_rate syncretic_cell_forms over cell_forms, from 0 to 100.
          conditional_entropy: *conditional_entropy
          cell_pairs: *cell_pairs
      paradigm_difficulty:
        description: >-
          A dataset's paradigm figures next to inflection accuracy on unseen lemmas. One row per lemma-disjoint result
          on a whole dataset.
        columns:
          dataset: *dataset
          language_name: *language_name
          paradigm_size: *paradigm_size
          syncretism_rate: *syncretism_rate
          conditional_entropy: *conditional_entropy
          experiment: *experiment
          system: *system
          train_size: *train_size
          accuracy: *accuracy
          ci_low: *ci_low
          ci_high: *ci_high
