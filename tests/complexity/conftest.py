from random import Random

import pytest


@pytest.fixture
def conllu(tmp_path):
    """Write sentences of `form lemma UPOS FEATS` words, separated by semicolons, to a CoNLL-U file."""

    def write(*sentences, name="toy.conllu"):
        lines = []
        for sentence in sentences:
            for number, word in enumerate(sentence.split(";"), 1):
                form, lemma, pos, features = [*word.split(), "_", "_", "_"][:4]
                lines.append(f"{number}\t{form}\t{lemma}\t{pos}\t_\t{features}\t0\tdep\t_\t_")
            lines.append("")
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    return write


@pytest.fixture
def regular():
    """Sentences of a language with one suffix for each cell."""
    random = Random(1)
    stems = ["".join(random.choices("ptkaiu", k=5)) for _ in range(60)]
    cells = [("", "NOUN Number=Sing"), ("ler", "NOUN Number=Plur"), ("di", "VERB Mood=Ind|Tense=Past")]
    return [";".join(f"{stem}{ending} {stem} {tags}" for ending, tags in cells) for stem in stems]
