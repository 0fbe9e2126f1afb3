-- What `morpholens audit` found. metadata.yml describes each column.
create table if not exists audits (
    dataset varchar not null,
    records bigint not null,
    forms_judged bigint not null,
    flagged bigint not null,
    version varchar not null
);

create table if not exists audit_findings (
    dataset varchar not null,
    file varchar not null,
    line integer not null,
    lemma varchar not null,
    form varchar not null,
    bundle varchar not null,
    "check" varchar not null,
    cause varchar not null,
    evidence varchar not null,
    expected varchar,
    strength double not null,
    records bigint not null
);
