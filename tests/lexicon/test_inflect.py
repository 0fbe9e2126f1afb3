import json

import pytest

pytest.importorskip("torch")

NOUNS = ["bal", "gol", "dam", "tas", "kum", "pil", "sen", "yol", "mat", "fil", "zar", "kin"]


@pytest.fixture
def inflect(db, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("MORPHOLENS_CACHE", str(tmp_path / "cache"))
    lines = [f"{noun}\t{noun}\tN;SG\n{noun}\t{noun}ko\tN;PL\n" for noun in NOUNS]
    (tmp_path / "toy.tsv").write_text("".join(lines))
    cli("add", tmp_path / "toy.tsv", "--name", "toy")

    def run(*arguments):
        result = cli("inflect", "toy", *arguments, "--effort", "low", "--format", "json")
        return json.loads(result.stdout), result.stderr

    return run


def test_a_stored_form_needs_no_model(inflect, tmp_path):
    (row,), _ = inflect("BAL", "pl")
    assert (row["form"], row["origin"], row["confidence"]) == ("balko", "stored", None)
    assert not (tmp_path / "cache" / "models").exists()


def test_a_model_is_trained_once_and_again_if_its_file_is_damaged(inflect, tmp_path):
    (made,), notes = inflect("sal", "N;PL")
    assert "Training" in notes
    assert (made["form"], made["origin"]) == ("salko", "generated") and 0.5 < made["confidence"] <= 1
    assert made["similar"][0] == {"lemma": "bal", "form": "balko"}

    (model,) = (tmp_path / "cache" / "models").iterdir()
    model.write_bytes(model.read_bytes()[:1000])
    again, notes = inflect("sal", "N;PL")
    assert again == [made] and "damaged" in notes

    paradigm, notes = inflect("sal")
    assert {row["form"] for row in paradigm} == {"sal", "salko"} and not notes

    (tmp_path / "requests.csv").write_text("Lemma,Features\nsal,n;pl\ngol,n;pl\nsal,N;DU\n")
    rows, notes = inflect("--file", tmp_path / "requests.csv")
    assert [row["origin"] for row in rows] == ["generated", "stored", "generated"]
    assert "never uses DU" in notes
