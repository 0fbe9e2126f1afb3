"""A linguist's visit, in real Chromium against the real command."""

import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH: `apt-get install chromium`")


@pytest.fixture(scope="module")
def page(server, toy_db):
    with server(toy_db) as address, playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page(base_url=address)
        faults = []
        page.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request.url))
        page.on("response", lambda response: response.status < 400 or faults.append(response.url))
        page.on("pageerror", lambda error: faults.append(error))
        expect.set_options(timeout=30_000)
        yield page
        assert faults == []


def test_search_by_keyboard_then_open_and_filter_the_paradigm(page):
    page.goto("/")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # skips the navigation
    page.keyboard.press("Tab")
    page.keyboard.type("KİTAPLARDA\n")
    expect(page.locator("#match")).to_contain_text("Exact match")
    expect(page.locator(".interpretation")).to_contain_text("kitap + larda")
    page.get_by_role("link", name="Whole paradigm").click()
    expect(page.locator("table.paradigm").get_by_text("kitapta", exact=True)).to_be_visible()
    page.get_by_text("Filter by feature").click()
    page.get_by_role("combobox", name="Number").select_option("PL")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#summary")).to_contain_text("with plural")
    assert "features=PL" in page.url
    forms = page.locator("table.paradigm .word").all_inner_texts()
    assert "kitaplarda" in forms
    assert all(form.startswith("kitaplar") for form in forms)


def test_follow_a_record_to_its_table(page):
    page.goto("/explore?dataset=field&q=kitaplarda")
    page.get_by_role("link", name="Open in the records table").click()
    expect(page.locator("td.col-form")).to_have_text(["kitaplarda"])
    expect(page.get_by_role("navigation", name="Site").get_by_role("link", name="Compare")).to_be_visible()


def test_read_an_experiment(page):
    page.goto("/experiments?experiment=toy")
    expect(page.locator(".findings")).to_contain_text("atomic-rules")
    page.locator("figure img").first.scroll_into_view_if_needed()
    assert page.locator("figure img").first.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    page.get_by_role("link", name="variant-aware").click()
    expect(page.get_by_role("link", name="variant-aware")).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="Browse the errors").click()
    expect(page.locator("#predictions")).to_contain_text("wrong")


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    for url in ("/", "/explore?q=kitap", "/paradigm?dataset=field&lemma=gelmek", "/compare", "/datasets", "/errors"):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, url
