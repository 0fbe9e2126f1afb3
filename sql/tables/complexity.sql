-- Corpus measures of morphological complexity, and their analysis. metadata.yml describes each column.
create table if not exists complexity_corpora (
    score_set varchar not null,
    corpus varchar not null,
    own_corpus boolean not null,
    language varchar,
    language_name varchar,
    wals_code varchar,
    authors_wals_code varchar,
    blobs varchar[] not null,
    sentences bigint,
    corpus_words bigint,
    kept_words bigint,
    sample_size integer not null,
    with_replacement boolean not null,
    caveat varchar
);

create table if not exists complexity_scores (
    score_set varchar not null,
    corpus varchar not null,
    measure varchar not null,
    mean double,
    spread double,
    null_reason varchar,
    samples integer not null,
    seed integer,
    system varchar,
    experiment varchar,
    version varchar
);

create table if not exists complexity_correlations (
    score_set varchar not null,
    measure varchar not null,
    other_measure varchar not null,
    corpora integer not null,
    pearson double not null,
    pearson_p double not null,
    spearman double not null,
    spearman_p double not null
);

create table if not exists complexity_components (
    score_set varchar not null,
    scaling varchar not null,
    component integer not null,
    corpora integer not null,
    explained double not null,
    cumulative_explained double not null
);

create table if not exists complexity_loadings (
    score_set varchar not null,
    scaling varchar not null,
    component integer not null,
    measure varchar not null,
    loading double not null
);

create table if not exists complexity_positions (
    score_set varchar not null,
    scaling varchar not null,
    corpus varchar not null,
    own_corpus boolean not null,
    pc1 double not null,
    pc2 double not null
);

create table if not exists complexity_wals (
    score_set varchar not null,
    held_out varchar not null,
    wals_codes varchar not null,
    measure varchar not null,
    corpora integer not null,
    error_reduction double not null
);

create table if not exists wals_values (
    wals_code varchar not null,
    language varchar,
    wals_feature varchar not null,
    wals_value integer not null
);

create table if not exists cell_entropies (
    dataset varchar not null,
    conditional_entropy double,
    cell_pairs integer not null
);
