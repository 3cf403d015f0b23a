"""The report and the server's form, in Chromium."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.outside


@pytest.fixture
def page():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(120_000)
        page.expect, page.requests, errors = expect, [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: page.requests.append(request.url))
        yield page
        browser.close()
    assert errors == []


@pytest.fixture
def server(program):
    with subprocess.Popen([program, "serve", "--port", "0"], stdout=subprocess.PIPE) as process:
        yield process.stdout.readline().decode().strip()
        process.kill()


@pytest.fixture
def report(page, run):
    run("report dhfr.a3m --native dhfr.pdb -o r.html")
    page.goto(Path("r.html").absolute().as_uri())
    return page


def test_a_click_on_the_map_gives_the_pairs_rules_with_no_network(report, run):
    report.expect(report.locator("#expected")).to_have_text("0.92")
    canvas = report.locator("#map")
    cell = (canvas.bounding_box()["width"] - 114) / 158
    canvas.click(position={"x": 74 + 111.5 * cell, "y": 70 + 5.5 * cell})
    report.expect(report.locator("#claim")).to_have_text("A6 and L112")
    strongest = run("explain dhfr.a3m 6 112").split(" if ")[1].splitlines()[0]
    report.expect(report.locator("#rules tr").first).to_contain_text(strongest)
    report.expect(report.locator("#verdict")).to_contain_text("of the structure touch")
    assert [url for url in report.requests if not url.startswith(("file:", "data:"))] == []


def test_the_keyboard_alone_filters_zooms_chooses_and_sorts(report, run):
    def press(*keys):
        for key in keys:
            report.keyboard.press(key)

    press("Tab", *["PageUp"] * 4)
    threshold = report.locator("#threshold-value").inner_text()
    assert float(threshold) > 0.8
    pairs = run(f"predict dhfr.a3m --format csv --threshold {threshold}").splitlines()[1:]
    report.expect(report.locator("#count")).to_have_text(f"{len(pairs)} pairs")

    press(*["Tab"] * 4, "+", "n", "ArrowRight")
    report.expect(report.locator("#map")).to_have_attribute("data-span", "79")
    i, j = pairs[1].split(",")[:2]
    assert [name[1:] for name in report.locator("#claim").inner_text().split(" and ")] == [
        i,
        str(int(j) + 1),
    ]

    report.get_by_role("button", name="Separation").focus()
    press("Enter", "Enter")
    widest = max(int(row.split(",")[1]) - int(row.split(",")[0]) for row in pairs)
    report.expect(report.locator("#list tbody tr td").nth(3)).to_have_text(str(widest))


def test_a_name_stays_text(page, program):
    name = '<img src=x onerror="throw 1"><!--<script>'
    shutil.copy(Path(__file__).parents[2] / "crates/contactrules/models/mecomap.model", name)
    subprocess.run(
        [program, "-q", "report", "dhfr.a3m", "--model", name, "-o", "r.html"], check=True
    )
    page.goto(Path("r.html").absolute().as_uri())
    page.expect(page.locator("#summary")).to_contain_text(name)


def test_dropped_files_give_the_report_the_residues_and_the_downloads(page, server, run):
    page.goto(server)
    files = page.evaluate_handle(
        """(texts) => {
            const transfer = new DataTransfer();
            for (const [name, text] of texts) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [[name, Path(name).read_text()] for name in ("dhfr.a3m", "dhfr.pdb")],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    page.get_by_role("button", name="Predict").click()
    page.expect(page.locator("#status")).to_have_text("Done: dhfr")
    page.reload()
    page.expect(page.frame_locator("#report").locator("#measured")).to_contain_text("of 32 are")
    page.expect(page.locator("#residues tbody tr")).to_have_count(158)
    with page.expect_download() as download:
        page.get_by_role("link", name="CASP RR").click()
    assert download.value.suggested_filename == "dhfr.rr"
    assert Path(download.value.path()).read_text() == run("predict dhfr.a3m")


def test_a_pasted_mistake_is_shown_as_text_and_a_sequence_then_works(page, server):
    page.goto(server)
    page.fill("#pasted", "><b>a</b>\nMKV-W\n><i>b</i>\nMK-\n")
    page.check("[name=as]")
    page.get_by_role("button", name="Predict").click()
    page.expect(page.locator("#error")).to_contain_text("<i>b</i>")
    page.fill("#pasted", "MTYKLILNGKTLKGETTTEAVDAATAEKVF\nKQYANDNGVDGEWTYDDATKTFTVTE")
    page.uncheck("[name=as]")
    page.get_by_role("button", name="Predict").click()
    page.expect(page.frame_locator("#report").locator("#title")).to_have_text("query, 56 residues")
