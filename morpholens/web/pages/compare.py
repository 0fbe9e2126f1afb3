"""/compare: how the loaded languages mark one feature, shown by minimal pairs."""

from collections import defaultdict
from typing import Any

from morpholens.lexicon.contrasts import CONTRASTS, PAIRS, clearest, patterns
from morpholens.lexicon.glosses import gloss, glosses
from morpholens.store.connection import Row
from morpholens.text.bundles import has_features
from morpholens.web.names import loaded_datasets, open_lexicon
from morpholens.web.visit import NotFound, Visit

TOPICS = {"PL": "Plural", "Case": "Case", "Possession": "Possession", "PST": "Past tense", "NEG": "Negation"}
PAGE_SIZE = 12
REFERENCES_SHOWN = 3
TAGS = """
    select coalesce(dimension, 'Other') as dimension, tag, coalesce(meaning, tag) as meaning
    from (select distinct tag from tag_validity where status <> 'anomaly') left join glossary using (tag)
    where dimension is distinct from 'Part of speech' order by 1, position, tag"""


def page(visit: Visit) -> dict[str, Any]:
    datasets, tags = loaded_datasets(visit), visit.rows(TAGS)
    topic = _topic(visit.arg("feature", "PL"), tags)
    chosen = list(dict.fromkeys(open_lexicon(visit, name).name for name in visit.args("dataset")))
    attested = {row["language"] for row in datasets.values() if not row["made"]}
    compared = chosen or [name for name, row in datasets.items() if not row["made"] or row["language"] not in attested]
    paging = visit.paging(compared, PAGE_SIZE)
    lexicons = {row["language"]: name for name, row in datasets.items() if row["kind"] == "reference"}
    contrasts = _contrasts(visit, list(dict.fromkeys([*paging.rows, *lexicons.values()])), topic)
    languages = []
    for name in paging.rows:
        language = datasets[name]["language"]
        source = name if name in contrasts else lexicons.get(language, name)
        found = contrasts.get(source, [])
        references = [] if found else _references(visit, language, topic)
        languages.append(
            {"dataset": datasets[name], "source": datasets[source], "contrasts": found, "references": references}
        )
    return {
        "datasets": datasets,
        "chosen": chosen,
        "topics": TOPICS,
        "tags": tags,
        "topic": topic,
        "title": TOPICS.get(topic) or (gloss(topic).meaning if topic.isupper() or topic.isdigit() else topic),
        "languages": languages,
        "paging": paging,
    }


def _topic(wanted: str, tags: list[Row]) -> str:
    """A tag or a dimension, by its name or its meaning."""
    known = {label.lower(): topic for topic, label in TOPICS.items()} | {topic.lower(): topic for topic in TOPICS}
    for column, target in (("meaning", "tag"), ("dimension", "dimension"), ("tag", "tag")):
        known |= {row[column].lower(): row[target] for row in tags}
    if wanted.lower() not in known:
        raise NotFound(f"No loaded dataset uses the feature “{wanted}”.")
    return known[wanted.lower()]


def _contrasts(visit: Visit, datasets: list[str], topic: str) -> dict[str, list[Row]]:
    chosen = clearest(visit.rows(CONTRASTS, datasets=datasets, topic=topic), topic) if datasets else []
    if not chosen:
        return {}
    lists = {f"{column}s": [row[column] for row in chosen] for column in ("dataset", "cell", "base_cell")}
    pairs = defaultdict(list)
    for pair in visit.table("pairs", PAIRS, **lists).rows:
        pairs[pair["dataset"], pair["cell"], pair["base_cell"]].append(pair)
    contrasts = defaultdict(list)
    for row in chosen:
        contrasts[row["dataset"]].append(
            row | {"patterns": patterns(pairs[row["dataset"], row["cell"], row["base_cell"]])}
        )
    return contrasts


def _references(visit: Visit, language: str | None, topic: str) -> list[Row]:
    return [
        row
        for row in visit.rows("from reference_segmentations where language = $language", language=language)
        if has_features(row["bundle"], topic)
        or any(each.dimension == topic and each.position for each in glosses(row["bundle"]))
    ][:REFERENCES_SHOWN]
