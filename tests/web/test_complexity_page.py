import shutil


def test_with_no_scores_the_page_says_how_to_get_some(explorer, reference_db):
    client = explorer(reference_db)
    assert "No scores are stored yet" in client.page("/complexity")
    assert "Are larger paradigms harder" in client.page("/complexity", of="paradigms")


def test_a_users_corpus_is_marked_among_the_published(explorer, reference_db, mirror, cli, tmp_path):
    db = shutil.copy(reference_db, tmp_path / "own.duckdb")
    (file,) = mirror.glob("UniversalDependencies/UD_Greek-GDT/*/*dev.conllu")
    measures = ("--measure", "ttr", "msp", "ws", "wh", "lh", "is", "mfh", "pos_entropy")
    cli("complexity", file, "--name", "<b>$mine$", "--samples", 2, "--db", db, *measures)
    client = explorer(db)
    page = client.page("/complexity", measure="msp")
    assert "&lt;b&gt;$mine$</bdi> (yours)" in page
    assert page.index("Old Church Slavonic") < page.index("(yours)") < page.index("Korean-Kaist")
    assert all(figure in page for figure in (">0.92<", ">0.85<", "52.2", "0.322"))
    assert "91.6" in client.page("/complexity", scaling="unscaled")
    assert "&lt;b&gt;$mine$" in client.page("/complexity", download="positions.svg")
    assert "Correlations need" in client.page("/complexity", scores="measured")
    assert client.get("/complexity", scores="nothing").status_code == 404
