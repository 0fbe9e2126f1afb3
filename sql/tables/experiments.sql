-- Experiments, their splits and their predictions. metadata.yml describes each column.
create table if not exists experiments (
    experiment varchar not null,
    description varchar,
    settings varchar not null,
    version varchar not null
);

create table if not exists experiment_datasets (
    experiment varchar not null,
    dataset varchar not null,
    source_dataset varchar,
    blobs varchar[] not null,
    demonstration boolean not null,
    raw boolean not null
);

create table if not exists split_items (
    experiment varchar not null,
    dataset varchar not null,
    task varchar not null,
    split varchar not null,
    seed integer not null,
    part varchar not null,
    item integer not null,
    lemma varchar not null,
    form varchar not null,
    bundle varchar not null,
    source_form varchar,
    source_bundle varchar
);

create table if not exists runs (
    experiment varchar not null,
    dataset varchar not null,
    task varchar not null,
    split varchar not null,
    train_size integer,
    system varchar not null,
    seed integer not null,
    seconds double,
    cpu_seconds double,
    error varchar
);

create table if not exists predictions (
    experiment varchar not null,
    dataset varchar not null,
    task varchar not null,
    split varchar not null,
    train_size integer,
    system varchar not null,
    seed integer not null,
    item integer not null,
    lemma varchar not null,
    bundle varchar not null,
    source_form varchar,
    gold varchar not null,
    prediction varchar,
    probability double,
    correct boolean not null,
    variant_correct boolean not null,
    edit_distance integer not null,
    feature_f1 double,
    accepted_answers integer not null,
    lemma_seen boolean,
    bundle_seen boolean,
    rarest_feature_count integer
);

create table if not exists intervals (
    experiment varchar not null,
    dataset varchar not null,
    task varchar not null,
    split varchar not null,
    train_size integer,
    system varchar not null,
    ci_low double not null,
    ci_high double not null,
    variant_ci_low double not null,
    variant_ci_high double not null
);

create table if not exists comparisons (
    experiment varchar not null,
    dataset varchar not null,
    task varchar not null,
    split varchar not null,
    train_size integer,
    system varchar not null,
    baseline varchar not null,
    difference double not null,
    ci_low double not null,
    ci_high double not null,
    p_value double not null,
    item_ci_low double not null,
    item_ci_high double not null,
    item_p_value double not null,
    variant_difference double not null,
    variant_ci_low double not null,
    variant_ci_high double not null,
    variant_p_value double not null
);
