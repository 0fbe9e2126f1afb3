import csv
import html
import io
import re
from concurrent.futures import ThreadPoolExecutor, wait
from xml.etree import ElementTree

import pytest

import morpholens
from morpholens.store.writing import write
from morpholens.web.plugin import PAGES, respond


def text(page):
    content = re.sub(r"<(?:/?(?:bdi|mark|a|strong|code|wbr)\b)[^>]*>", "", page.partition("<main")[2])
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", content)).split())


def test_a_record_has_its_source_and_an_interpretation(real):
    page = real.page("/explore", dataset="ron", q="caselor")
    shown = text(page)
    assert "Exact match. caselor has 2 analyses" in shown
    assert shown.index("casă caselor N;GEN/DAT;PL;DEF") < shown.index("casă caselor N;VOC;PL")
    assert re.search(r"github.com/unimorph/ron/blob/[0-9a-f]{40}/ron#L\d+", page)
    for part in ("UniMorph record", "CC BY-SA 3.0", "has not verified", "case + lor medium", "casă ~ case-"):
        assert part in shown
    for part in ("genitive or dative", "One form for 2 cells", "allomorphy · heuristic"):
        assert part in shown


@pytest.mark.parametrize(
    ("dataset", "word", "expected"),
    [
        ("ron", "cainelui", ["Loose match", "câinelui"]),
        ("ron", "casa", ["⚑ flagged tagged PL, but -a marks SG"]),
        ("ron", "casă", ["It is also a lemma"]),
        ("ron", "caselorx", ["Not attested", "80,262 triples", "proves nothing", "caselor 1 edit"]),
        ("tur", "evler", ["Not attested", "tur-2021", "model-labelled", "ev-ler"]),
        ("", "caselor", ["Exact match", "Romanian"]),
        ("evn", "bi", ["Ambiguity"]),
    ],
)
def test_a_search_says_what_it_found(real, dataset, word, expected):
    shown = text(real.page("/explore", dataset=dataset, q=word))
    assert [part for part in expected if part not in shown] == []


def test_a_lemma_gets_its_grid(toy, markup):
    page = toy.page("/explore", dataset="field", q=markup)
    assert "Lemma match" in page
    assert '<table class="paradigm' in page


def test_a_reference_pattern_is_never_called_a_record_of_unimorph(toy):
    shown = text(
        toy.page("/explore", dataset="tur-reference", q="evlerimizden")
        + toy.page("/explore", dataset="tur-reference", q="evler")
    )
    assert "not attested records" in shown
    assert "Segmentation ev-ler" in shown
    assert "UniMorph record" not in shown


def test_a_grid_marks_syncretism_variants_gaps_and_flags(toy):
    page = toy.page("/paradigm", dataset="field", lemma="kitap")
    hues = re.findall(r'--hue: (\d+)"><bdi[^>]*>(\w+)<', page)
    assert len({hue for hue, _ in hues}) == len({form for _, form in hues}) == len(set(hues)) < len(hues)
    assert page.count('class="variants"') == 1
    assert "No form is stored for N;ABL;SG" in page
    assert page.count('aria-label="flagged"') == 1
    latex = toy.get("/paradigm", dataset="field", lemma="kitap", download="paradigm.tex").text
    assert r"ablative & --- & kitaplardan \\" in latex


def test_gaps_are_filled_only_from_a_cached_model_and_marked(explorer, db, cli, tmp_path):
    stems = [first + last for first in ("ta", "ku", "mi", "so") for last in "pln"]
    lines = [f"{stem}\t{stem}{ending}\tN;{tag}" for stem in stems for ending, tag in (("", "SG"), ("ri", "PL"))]
    (tmp_path / "t.tsv").write_text("\n".join(lines[:-1]))
    cli("add", tmp_path / "t.tsv", "--name", "t")
    client = explorer(db)
    assert "No model of t is cached" in client.page("/paradigm", dataset="t", lemma="son", generate=1)
    pytest.importorskip("torch")
    (made,) = morpholens.open("t", db).inflect("son", "N;PL", effort="low")
    marked = r'class="generated" title[^>]*><bdi[^>]*>(\w*)</bdi><small>\d+%'
    assert re.findall(marked, client.page("/paradigm", dataset="t", lemma="son")) == []
    assert re.findall(marked, client.page("/paradigm", dataset="t", lemma="son", generate=1)) == [made["form"]]
    unknown = client.page("/paradigm", dataset="t", lemma="pan", generate=1)
    assert len(re.findall(marked, unknown)) == 2
    assert "no form below is a record" in unknown


def test_compare_uses_no_flagged_record(real):
    pairs = list(csv.DictReader(io.StringIO(real.get("/compare", feature="Case", download="pairs.csv").text)))
    query = "select dataset, lemma, form, cell from flags join bundles using (dataset, bundle)"
    flagged = {tuple(row.values()) for row in real.datasette.snapshots.current().rows(query)}
    used = {
        (row["dataset"], row["lemma"], row[f"{side}form"], row[f"{side}cell"])
        for row in pairs
        for side in ("", "base_")
    }
    assert {"ron", "urd", "evn", "tur-2021"} <= {row["dataset"] for row in pairs}
    assert flagged
    assert not used & flagged


def test_a_reference_pattern_stands_in_only_without_an_example(toy):
    plural, negation = (text(toy.page("/compare", feature=feature)) for feature in ("plural", "NEG"))
    assert "-ler" in plural
    assert "model-labelled" not in plural
    assert "field has no usable pair, so these come from tur-reference" in negation


def test_datasets(real):
    shown = text(real.page("/datasets"))
    for part in ("10,171 of 22,943", "2,822 of 4,398", "PSSRS (451)", "expected 3 fields"):
        assert part in shown


def test_experiments_switch_their_scoring_and_claim_nothing_of_a_demonstration(toy):
    page = toy.page("/experiments", experiment="toy")
    findings = page[page.index('class="findings"') :].partition("</ul>")[0]
    assert "field" in findings
    assert "tur-reference" not in findings
    assert "demonstration" in page
    for scoring, column in (("strict", "accuracy"), ("variant-aware", "variant_accuracy")):
        assert f"{column}+as+accuracy" in toy.page("/experiments", experiment="toy", scoring=scoring)


@pytest.mark.parametrize(
    "url",
    [
        *("/", "/explore?dataset=field&q=kitap", "/paradigm?dataset=field&lemma=kitap", "/compare"),
        *("/datasets?dataset=field", "/experiments", "/errors?show=systems+disagree"),
    ],
)
def test_every_table_and_chart_links_to_its_sql_and_its_data(toy, url):
    blocks = re.findall(r'<p class="sources">(.*?)</p>', toy.page(url), re.DOTALL)
    assert blocks
    for block in blocks:
        sql, data, other = map(html.unescape, re.findall(r'href="([^"]+)"', block))
        queried, downloaded = (
            list(csv.reader(io.StringIO(toy.get(link).text))) for link in (sql.replace("?", ".csv?", 1), data)
        )
        assert (queried[0], len(queried)) == (downloaded[0], len(downloaded))
        if other.endswith(".svg"):
            assert ElementTree.fromstring(toy.get(other).text).tag.endswith("svg")
        else:
            assert r"\bottomrule" in toy.get(other).text


def test_markup_stays_text(toy, markup):
    for path, arguments in (
        ("/explore", {"dataset": "field", "q": f"={markup}"}),
        ("/explore", {"q": f"{markup} not stored"}),
        ("/explore", {"dataset": markup}),
        ("/paradigm", {"dataset": "field", "lemma": markup}),
        ("/paradigm", {"dataset": "field", "lemma": "kitap", "features": markup, markup: markup}),
        ("/compare", {"feature": markup}),
        ("/datasets", {"dataset": "field"}),
        ("/experiments", {"experiment": markup}),
        ("/errors", {"experiment": markup}),
        ("/morpholens", {"sql": markup}),
    ):
        response = toy.get(path, **arguments)
        assert response.status_code < 500
        assert "&lt;X-X&gt;" in response.text
        assert "<X-X>" not in response.text
    assert "&lt;X-X&gt;" in toy.get("/experiments", experiment=markup, download="scores.svg").text
    assert r"\textless{}X-X\textgreater{}" in toy.get("/experiments", experiment=markup, download="scores.tex").text
    assert r"\&\%\_\$x\textasciicircum{}\$" in toy.get("/experiments", experiment=markup, download="scores.tex").text
    assert "'=<X-X>" in toy.get("/paradigm", dataset="field", lemma=markup, download="paradigm.csv").text


@pytest.mark.parametrize(
    ("url", "status", "advice"),
    [
        ("/explore?dataset=feild&q=ev", 404, "Did you mean one of field"),
        ("/datasets?dataset=fin", 404, "morpholens add fin"),
        ("/explore?q=" + "a" * 501, 400, "the limit is 500"),
        ("/explore?dataset=field&q=%00%ff", 200, "Not attested"),
        ("/paradigm?dataset=field&lemma=none", 404, "not a lemma of field"),
        ("/paradigm?dataset=field&lemma=kitap&features=PST", 200, "No cell of this paradigm"),
        ("/paradigm?dataset=field&lemma=kitap&features=" + "A(" * 9, 400, "nests deeper"),
        ("/paradigm", 400, "needs a dataset and a lemma"),
        ("/experiments?experiment=none", 404, "toy"),
        ("/experiments?download=none.svg", 404, "no such table"),
        ("/errors?page=-1&seed=x", 200, "items"),
        ("/nowhere", 404, "no page at this address"),
    ],
)
def test_a_mistake_gets_a_helpful_page(toy, url, status, advice):
    response = toy.get(url)
    assert response.status_code == status
    assert advice in text(response.text)


def test_an_empty_database_says_how_to_fill_it(explorer, tmp_path):
    with write(tmp_path / "empty.duckdb"):
        pass
    client = explorer(tmp_path / "empty.duckdb")
    assert all(client.get(path).status_code < 500 for path in PAGES)
    for url in ("/", "/explore?q=ev", "/compare", "/datasets"):
        assert "morpholens build" in client.page(url)
    assert "morpholens-run" in client.page("/experiments")


def test_readers_are_undisturbed_by_writes(explorer, db, cli, tmp_path):
    snapshots = explorer(db).datasette.snapshots
    (tmp_path / "t.tsv").write_text("ev\tevler\tN;PL\n")
    with ThreadPoolExecutor(9) as pool:
        writing = pool.submit(cli, "add", tmp_path / "t.tsv", "--name", "t")

        def read(_):
            statuses = {respond(snapshots, "/explore", "dataset=tur-reference&q=evler").status}
            while not wait([writing], timeout=0.2).done:
                statuses.add(respond(snapshots, "/explore", "dataset=tur-reference&q=evde").status)
            return statuses | {respond(snapshots, "/explore", "dataset=t&q=evler").status}

        assert list(pool.map(read, range(8))) == [{200}] * 8
