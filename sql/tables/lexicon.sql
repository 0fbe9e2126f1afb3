-- Inflection data and where it comes from. metadata.yml describes each column.
create table if not exists morpholens_schema (schema_version integer not null, version varchar not null);

create table if not exists datasets (
    dataset varchar not null,
    language varchar,
    language_name varchar,
    kind varchar not null,
    status varchar not null,
    records bigint not null,
    lemmas bigint,
    cells bigint,
    lines bigint,
    duplicates bigint,
    blank_lines bigint,
    rejected bigint,
    licence varchar not null,
    repository varchar,
    "commit" varchar,
    upstream varchar,
    settings varchar,
    problem varchar
);

create table if not exists dataset_files (
    dataset varchar not null,
    file varchar not null,
    blob varchar,
    lines bigint not null,
    url varchar
);

create table if not exists records (
    dataset varchar not null,
    file varchar not null,
    line integer not null,
    lemma varchar not null,
    form varchar not null,
    bundle varchar not null,
    pos varchar,
    cell varchar not null,
    frequency bigint,
    text varchar not null,
    segments varchar not null,
    alignment_confidence varchar not null,
    alternation varchar,
    form_key varchar not null,
    form_loose_key varchar not null,
    lemma_key varchar not null,
    lemma_loose_key varchar not null
);

create table if not exists rejected_lines (
    dataset varchar not null,
    file varchar not null,
    line integer not null,
    text varchar not null,
    reason varchar not null
);

create table if not exists bundles (
    dataset varchar not null,
    bundle varchar not null,
    cell varchar not null,
    pos varchar,
    features varchar[] not null,
    tags varchar[] not null,
    records bigint not null
);

create table if not exists glossary (
    tag varchar not null,
    dimension varchar not null,
    meaning varchar not null,
    in_schema boolean not null,
    position integer not null
);

create table if not exists reference_segmentations (
    language varchar not null,
    lemma varchar not null,
    form varchar not null,
    bundle varchar not null,
    cell varchar not null,
    morphemes varchar not null,
    gloss varchar not null,
    difficulty varchar,
    label varchar not null
);
