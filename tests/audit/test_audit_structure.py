def test_a_merged_cell_is_one_finding_that_names_the_missing_cell(nouns, audited, cli):
    merged = [(lemma, nouns.pop((lemma, bundle)), "N;DAT;SG") for lemma, bundle in list(nouns) if bundle == "N;DAT;PL"]
    (finding,) = audited(nouns, *merged)
    assert (finding["check"], finding["expected"], finding["records"]) == ("merged_cell", "N;DAT;PL", 2 * len(merged))
    assert "Number" in finding["cause"]
    assert cli("sql", "from flags where dataset = 'mine'", "--format", "json").stdout == "[]\n"


def test_a_merged_cell_in_layered_bundles(nouns, audited):
    layered = {(lemma, f"N;{bundle[2:5]}({bundle[6:]})"): form for (lemma, bundle), form in nouns.items()}
    merged = [(key[0], layered.pop(key), "N;DAT(SG)") for key in list(layered) if key[1] == "N;DAT(PL)"]
    assert [finding["expected"] for finding in audited(layered, *merged)] == ["N;DAT(PL)"]


def test_regular_variants_in_a_whole_paradigm_are_no_merger(nouns, audited):
    variants = [(lemma, form + "ki", bundle) for (lemma, bundle), form in nouns.items() if bundle == "N;DAT;SG"]
    assert audited(nouns, *variants) == []


def test_faulty_bundles(nouns, audited):
    faulty = {
        "N;NOM;SG;PL": ("conflicting_tags", None),
        "DAT;PL": ("missing_pos", "N;DAT;PL"),
        "N;DTA;PL": ("misspelt_tag", "N;DAT;PL"),
        "N;DAT:PL": ("misspelt_tag", "N;DAT;PL"),
        "V.PCTP;PST": ("misspelt_tag", "V.PTCP;PST"),
        "N;WHATEVER": ("anomalous_tag", None),
    }
    sound = ["N;NOM;SG/PL", "V;PST;RMT", "V;NOM(1,SG);ACC(3,PL)", "N;IN;ABL", "N;LGSPEC12"]
    found = audited(nouns, *(("ev", "evler", bundle) for bundle in [*faulty, *sound]))
    assert len(found) == len(faulty)
    assert {finding["bundle"]: (finding["check"], finding["expected"]) for finding in found} == faulty


def test_debris_and_foreign_letters(nouns, audited):
    odd = {
        "—": "placeholder",
        "{{{2}}}": "debris",
        "ev#Etymology_2": "debris",
        "*evler": "debris",
        "ev\u200eler": "debris",
        "evler / evlar": "debris",
        "evl3r": "debris",
        "Plural": "debris",
        "\u0435vler": "look_alike",
        "evlжr": "mixed_script",
        "дом": "mixed_script",
    }
    words = ["na", "null", "none", "ev-ler", "ev'ler", "ev\u200cler"]
    found = audited(nouns, *(("ev", form, "V;PST") for form in [*odd, *words]))
    assert {finding["form"]: finding["check"] for finding in found} == odd
    assert {finding["expected"] for finding in found} == {None, "evler"}


def test_a_look_alike_used_throughout_is_one_finding(nouns, audited):
    cyrillic = str.maketrans("bdegiklmnprst", "бдегиклмнпрст")
    (finding,) = audited(
        {(key[0].translate(cyrillic), key[1]): form.translate(cyrillic) for key, form in nouns.items()}
    )
    assert finding["cause"] == "Latin a (U+0061) stands for Cyrillic а (U+0430) throughout"
    assert finding["records"] == sum("a" in form for form in nouns.values())
