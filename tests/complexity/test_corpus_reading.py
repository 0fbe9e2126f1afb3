import gzip
import unicodedata

import pytest

from morpholens.complexity import treebanks
from morpholens.complexity.corpus import read_corpus
from morpholens.errors import MorphoLensError

SENTENCES = """\
# sent_id = 1
# text = Vámonos al 2 mar.
1-2	Vámonos	_	_	_	_	_	_	_	_
1	Vamos	ir	VERB	_	Mood=Imp|Number=Plur	0	root	_	_
2	nos	nosotros	PRON	_	Case=Acc,Dat	1	obj	_	_
2.1	va	ir	VERB	_	_	_	_	1:conj	_
3	2	2	NUM	_	_	1	dep	_	_
4	dos	dos	NUM	_	_	1	dep	_	_
5	.	.	PUNCT	_	_	1	punct	_	_

1	Hà Nội	Hà Nội	PROPN	_	_	0	root	_	_
2	#	#	SYM	_	_	1	dep	_	_
3	_	_	SYM	_	_	1	dep	_	_
4	etc	etc	X	_	_	1	dep	_	_
"""
KEPT = [["vamos", "nos", "dos"], ["hà nội", "#"]]


def sentences(path, encoding=None):
    corpus = read_corpus([path], encoding)
    forms = [corpus.types[token].form for token in corpus.tokens]
    starts = list(corpus.sentence_starts)
    return [forms[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", SENTENCES.encode()),
        ("named-wrongly.txt", SENTENCES.encode()),
        ("windows.conllu", SENTENCES.replace("\n", "\r\n").encode("utf-8-sig")),
        ("wide.conllu", SENTENCES.encode("utf-16")),
        ("decomposed.conllu", unicodedata.normalize("NFD", SENTENCES).encode()),
        ("joined.conllu", SENTENCES.replace("\n\n", "\n").encode()),
        ("a.conllu.gz", gzip.compress(SENTENCES.encode(), mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_the_recipes_syntactic_words_are_kept(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert sentences(tmp_path / name) == KEPT


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tobj\t_\t_", "\tobj", "line 5: CoNLL-U has 10 tab-separated columns, and this line has 8"),
        ("Case=Acc,Dat", "ACC;DAT", "line 5: FEATS is 'ACC;DAT'"),
        ("\tnosotros", "\t", "line 5: LEMMA is empty"),
        ("2.1", "two", "line 6: the ID 'two'"),
        ("# sent_id = 1", "# global.columns = ID FORM UPOS", "line 1: this is CoNLL-U Plus"),
        ("\t", " ", "More lines are malformed"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, old, new, message):
    (tmp_path / "bad.conllu").write_text(SENTENCES.replace(old, new), encoding="utf-8")
    with pytest.raises(MorphoLensError, match=r"bad\.conllu, line") as caught:
        read_corpus([tmp_path / "bad.conllu"])
    assert message in str(caught.value)


def test_another_encoding_must_be_named(tmp_path):
    (tmp_path / "old.txt").write_bytes("un\ncafé noir".encode("cp1252"))
    with pytest.raises(MorphoLensError, match=r"line 2: not UTF-8.*--encoding"):
        sentences(tmp_path / "old.txt")
    assert sentences(tmp_path / "old.txt", "cp1252") == [["un"], ["café", "noir"]]


def test_plain_text_keeps_marks_and_inner_punctuation(tmp_path):
    (tmp_path / "a.txt").write_text("“Don't,” she—said 12 times. हिन्दी भाषा। می‌روم well-known", encoding="utf-8")
    assert sentences(tmp_path / "a.txt") == [
        ["don't", "she", "said", "times"],
        ["हिन्दी", "भाषा"],
        ["می‌روم", "well-known"],
    ]


def test_text_without_punctuation_still_comes_in_pieces(tmp_path):
    (tmp_path / "a.txt").write_text("word " * 250)
    assert list(map(len, sentences(tmp_path / "a.txt"))) == [100, 100, 50]


def test_words_without_a_lemma_go_only_where_most_have_one(conllu):
    assert sentences(conllu("a a NOUN; b b NOUN; c _ NOUN")) == [["a", "b"]]
    assert sentences(conllu("a a NOUN; b _ NOUN; c _ NOUN")) == [["a", "b", "c"]]


def test_folders_and_names(conllu, tmp_path):
    first, _, other = (
        conllu("a", name=name) for name in ("Greek-GDT/train.conllu", "Greek-GDT/x.conllu", "b/train.conllu")
    )
    assert [(each.name, len(each.paths)) for each in treebanks.find(str(tmp_path))] == [("my-Greek-GDT", 2), ("b", 1)]
    assert [each.name for each in treebanks.find_all([str(first), str(other), str(first)])] == [str(first), str(other)]
    assert treebanks.find("ud_turkish-imst")[0].name == "Turkish-IMST"
    with pytest.raises(MorphoLensError, match="Did you mean Finnish-FTB, Finnish-TDT"):
        treebanks.find("finnish")
