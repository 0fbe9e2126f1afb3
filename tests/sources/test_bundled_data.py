import json

import yaml

import morpholens
from morpholens.sources.bundled import glossary
from morpholens.sources.catalogue import pinned_group
from morpholens.sources.download import fetch


def test_the_glossary_marks_exactly_the_tags_of_the_two_published_lists(mirror):
    schema, canonical = (fetch(pin).read_text(encoding="utf-8-sig") for pin in pinned_group("schema"))
    lists = [*json.loads(schema).values(), *yaml.load(canonical, yaml.BaseLoader)["categories"].values()]
    assert {tag for tag, row in glossary().items() if row["in_schema"] == "yes"} == {
        tag for tags in lists for tag in tags
    }


def test_the_reference_lexicon_agrees_with_tur_2021_where_they_overlap(real_db):
    query = """
        select ours.form, bool_or(ours.form = theirs.form) from records as ours
        join records as theirs using (lemma, cell)
        where ours.dataset = 'tur-reference' and theirs.dataset = 'tur-2021' group by lemma, cell, ours.form"""
    overlap = morpholens.connect(real_db).execute(query).fetchall()
    assert len(overlap) > 300
    # tur-2021 has kanata here, without the voicing that the stem has before a vowel.
    assert [form for form, agrees in overlap if not agrees] == ["kanada"]


def test_each_pattern_is_labelled_and_says_whether_unimorph_stores_it(real_db, reference_db):
    query = """
        select form, stored from reference_patterns
        where form in ('evler', 'لڑکوں', 'гэтэйкыԓин') and label like '%model-labelled%'"""
    assert dict(morpholens.connect(real_db).execute(query).fetchall()) == {
        "evler": False,
        "لڑکوں": True,
        "гэтэйкыԓин": True,
    }
    assert {stored for _, stored in morpholens.connect(reference_db).execute(query).fetchall()} == {None}
