import json
import random

import pytest

ENDINGS = {
    "N;NOM;SG": "",
    "N;NOM;PL": "lAr",
    "N;DAT;SG": "gA",
    "N;DAT;PL": "lArgA",
    "N;ABL;SG": "dAn",
    "N;ABL;PL": "lArdAn",
}


@pytest.fixture
def nouns():
    """Forms by lemma and bundle, in an invented language with vowel harmony. Three lemmas are for tests to name."""
    generator = random.Random(0)
    stems = ["kitap", "semet", "balat"]
    for vowel in "ae" * 20:
        stems.append("".join(generator.choice("bdkmnst") + vowel for _ in range(3)) + generator.choice("pt"))
    return {
        (stem, bundle): stem + ending.replace("A", stem[-2]) for stem in stems for bundle, ending in ENDINGS.items()
    }


@pytest.fixture
def add(db, cli, tmp_path):
    """Load forms by lemma and bundle, and further triples, as the dataset `mine`."""

    def load(forms, *more):
        triples = [*((lemma, form, bundle) for (lemma, bundle), form in forms.items()), *more]
        path = tmp_path / "mine.tsv"
        path.write_text("".join("\t".join(triple) + "\n" for triple in triples), encoding="utf-8")
        cli("add", path, "--name", "mine", "--columns", "lemma,form,bundle")

    return load


@pytest.fixture
def audited(add, cli):
    def findings(forms, *more):
        add(forms, *more)
        return json.loads(cli("audit", "mine", "--format", "json").stdout)

    return findings
