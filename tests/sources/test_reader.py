import csv
import io
import lzma

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from morpholens.errors import MorphoLensError
from morpholens.sources.reader import ReadOptions, read_table

TRIPLES = [
    ("ev", "evler", "N;NOM;PL"),
    ("ev", "=ki", "N;LOC;SG"),
    ("nan", "null", "N;ACC;SG"),
    ("göz", 'gö"z, gözü', "N;ABL(PL;PSS(2,PL))"),
    ("gelmek", "geliyor musun", "V;PRS;2;SG"),
]
PLAIN = TRIPLES[:3] + TRIPLES[4:]
HEADER = ("Lemma", "Form", "Features")


def tsv(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def saved_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, ReadOptions(**options))

    return read


def triples(table):
    return [(entry.lemma, entry.form, entry.bundle) for entry in table.entries]


@pytest.mark.parametrize(
    "content",
    [
        tsv(TRIPLES),
        tsv((lemma, bundle, form) for lemma, form, bundle in TRIPLES),
        tsv((str(number), *row, "a note") for number, row in enumerate(TRIPLES)),
        tsv((f" {lemma}", f"{form} ", bundle.lower().replace(";", "; ")) for lemma, form, bundle in TRIPLES),
        tsv(
            [("Tags", "Gloss", "Word form", "Lexeme"), *((bundle, "x", form, lemma) for lemma, form, bundle in TRIPLES)]
        ),
        tsv([("Lexem", "Wortform", "Merkmale"), *TRIPLES]),
        "\ufeff" + tsv(TRIPLES).replace("\n", "\r\n\r\n"),
        tsv(TRIPLES).encode("utf-16"),
        saved_csv(TRIPLES),
        saved_csv(TRIPLES, delimiter="\t"),
        saved_csv(TRIPLES, delimiter="\t", quoting=csv.QUOTE_ALL),
        saved_csv([("My notes, 2026", "", ""), ("", "", ""), HEADER, *TRIPLES, ("", "", "")], delimiter=";"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_records(read, content):
    assert triples(read(content)) == TRIPLES


@pytest.mark.parametrize("order", [(0, 1, 2), (0, 2, 1)])
@pytest.mark.parametrize("header", [[], [HEADER]])
def test_bundles_typed_without_quotes_between_semicolons(read, order, header):
    content = "".join(";".join(row[index] for index in order) + "\n" for row in header + PLAIN)
    assert triples(read(content)) == PLAIN


def test_a_workbook_and_a_compressed_file(read):
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    for row in [("Field notes",), (), HEADER, *TRIPLES]:
        workbook.active.append(row)
    workbook.save(stream)
    assert triples(read(stream.getvalue(), "notes.xlsx")) == TRIPLES
    assert triples(read(lzma.compress(tsv(TRIPLES).encode()), "slk.xz")) == TRIPLES


def test_unreadable_lines_are_kept_with_their_reasons(read):
    table = read("# dialect\n" + tsv(TRIPLES) + "a  b\tN;PL\na\t\tN;PL\n\t\t\na\tb\tN;PLc\td\tN;SG\n")
    assert [(line.line, line.reason.partition(":")[0]) for line in table.rejected] == [
        (1, "comment"),
        (7, "expected 3 fields, found 2"),
        (8, "empty form"),
        (10, "a second bundle"),
    ]
    assert (triples(table), table.blank) == (TRIPLES, 1)


@pytest.mark.parametrize(
    ("content", "advice", "options"),
    [
        (
            tsv((lemma, "gloss", form, bundle) for lemma, form, bundle in PLAIN),
            "--columns",
            {"columns": "lemma,-,form,bundle"},
        ),
        (tsv(("é" + form, "ev", bundle) for _, form, bundle in PLAIN), "as forms do", {"columns": "form,lemma,bundle"}),
        (tsv([("été", "étés", "N;PL")] * 4).encode("cp1252"), "--encoding", {"encoding": "cp1252"}),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, content, advice, options):
    with pytest.raises(MorphoLensError, match=advice):
        read(content)
    assert len(read(content, **options).entries) == 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("just some words\n", "no column of feature bundles"),
        (tsv(TRIPLES) + "x" * 10_001, "line 6: longer than the limit"),
        (tsv([*TRIPLES, ("a", "b", "A(" * 9 + ")" * 9)]), "line 6: the bundle nests deeper"),
    ],
)
def test_bad_files_are_refused_by_cause(read, content, message):
    with pytest.raises(MorphoLensError, match=message):
        read(content)


def test_counts_as_spreadsheets_write_them(read):
    counts = ["1200", "1,200", "1.200", "1 200", "1200.0", "1.2E3", "n/a"]
    table = read(tsv([(*HEADER, "Freq"), *((*TRIPLES[0], count) for count in counts)]))
    assert [entry.frequency for entry in table.entries] == [1200] * 6 + [None]


def test_clause_tasks_files(read):
    (pair,) = read("IND;PST;NOM(1,SG)\tI ran.\tIND;FUT;NOM(2,SG)\tyou will run.\n").entries
    assert (pair.source_form, pair.form, pair.bundle) == ("I ran.", "you will run.", "IND;FUT;NOM(2,SG)")
    assert triples(read("yardım ettim.\tyardım etmek IND;NOM(1,SG)\n")) == [
        ("yardım etmek", "yardım ettim.", "IND;NOM(1,SG)")
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('ab\t ;,"#\u2028', max_size=10), max_size=5))
def test_no_line_vanishes(read, noise):
    table = read(tsv(TRIPLES * 3) + "".join(line + "\n" for line in noise), columns="lemma,form,bundle")
    kept = sum(row.text.count("\n") + 1 for row in table.entries + table.rejected)
    assert kept + table.blank == 15 + len(noise)


def test_a_quoted_line_break_is_one_row_and_stray_quotes_swallow_nothing(read):
    table = read('a,"b\nc",N;SG\nd,"e,N;PL\nf,g,N;DU\nh,i",N;PL\n')
    assert [entry.form for entry in table.entries] == ["b c", '"e', "g", 'i"']


def test_a_column_of_remarks_is_not_taken_for_forms_and_does_not_change_the_separator(tmp_path):
    path = tmp_path / "requests.csv"
    path.write_text("lemma,features,status\n" + "".join(f"{lemma},N;DAT;SG,checked\n" for lemma in "abcde"))
    entries = read_table(path, need_form=False).entries
    assert [(entry.lemma, entry.form, entry.bundle) for entry in entries] == [(x, "", "N;DAT;SG") for x in "abcde"]
    with pytest.raises(MorphoLensError, match="no column of forms"):
        read_table(path)


def test_a_title_that_names_some_columns_does_not_hide_the_header(read):
    table = read("Lemma,features,and more\nform,lemma,features\nevler,ev,N;PL\nkediler,kedi,N;PL\n")
    assert triples(table) == [("ev", "evler", "N;PL"), ("kedi", "kediler", "N;PL")]
