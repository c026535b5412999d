"""From a reader's file to the exported script, in a book that holds only `your-data`."""

import csv
import datetime
import io

import openpyxl
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from support.own_data import PAGE, TABLES, book_files, numeric_table, run_script, with_categories
from support.sims import block_python, figure, settled

from pycore import finish

NAME = "<img src=x>"
ROWS = [
    f"{20 + i * 7 % 31},5;{'Süd' if i % 3 else 'Nord'};{i * 7 % 31 + 3 * (i % 5)}"
    for i in range(40)
]
GERMAN = "\r\n".join(["Wohnungen", f"Größe;{NAME};=Miete", *ROWS, ""])


@pytest.fixture(scope="module")
def site(build_book):
    return build_book(book_files())


@pytest.fixture
def sim(page, site):
    page.goto((site / PAGE).as_uri())
    return figure(page)


def bring(sim, data, name="mine.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    sim.locator("input[type=file]").set_input_files(file)
    expect(sim.locator(".filename")).to_have_text(name)


def press(sim, label):
    settled(sim).get_by_role("button", name=label, exact=True).click()
    return settled(sim).locator(".view")


def download(sim, label):
    with sim.page.expect_download() as started:
        settled(sim).locator(".view").get_by_role("button", name=label).click()
    return started.value.path().read_text(encoding="utf-8-sig")


def test_a_windows_file_goes_through_the_four_steps_to_a_script_that_repeats_them(
    page, sim, tmp_path
):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    bring(sim, GERMAN.encode("cp1252"))
    view = settled(sim, "python").locator(".view")
    expect(view).to_contain_text("separated by semicolons, with decimal commas")
    expect(view).to_contain_text("We guessed that the target is =Miete")
    assert sim.locator(".plot").count() == 0
    sim.get_by_label("Target", exact=True).select_option("Größe")
    expect(view).to_contain_text("Linear regression for Größe")
    expect(view).not_to_contain_text("We guessed")

    expect(press(sim, "Fit")).to_contain_text(f"{NAME}: Nord")
    assert sim.locator("img").count() == 0
    shown = press(sim, "Judge").get_by_role("row", name="Lasso").inner_text()
    press(sim, "Use")
    bring(sim, f"=miete,{NAME}\n7,süd\nviel,Nord\n".encode(), "new.csv")
    expect(view).to_contain_text("Line 3: =Miete is 'viel', not a number")
    first, second = csv.DictReader(download(sim, "Predictions").splitlines())
    assert 20 < float(first["Predicted Größe"]) < 30 and not second["Predicted Größe"]

    (tmp_path / "tidy.csv").write_text(download(sim, "Tidy table"), encoding="utf-8")
    ran = run_script(download(sim, "scikit-learn script"), tmp_path)
    assert f"{ran['found']['Lasso']['held out']:.3f}" in shown and ran["gap"] < 1e-6
    assert "Miete" not in page.url and "e%C3" not in page.url
    assert all(url.startswith(("file:", "data:", "blob:")) for url in requests)

    page.set_content(download(sim, "Report"))
    assert page.locator("img").count() == 0
    assert len(PdfReader(io.BytesIO(page.pdf(format="Letter"))).pages) == 1


def test_encodings_are_found_and_questions_are_asked(sim):
    view = sim.locator(".view")
    few_accents = "région;durée;prix\n" + "\n".join(ROWS).replace("ü", "u")
    late_accent = "a,b\n" + "1,x\n2,y\n" * 1500 + "3,é\n" * 3999 + "4,É\n"
    for name, data, found in [
        ("a.csv", few_accents.encode(), "durée"),
        ("b.csv", GERMAN.encode("utf-16"), "Größe"),
        ("f.csv", ("\ufeff" + GERMAN.replace("Größe", "Höhe")).encode("utf-16-be"), "Höhe"),
        ("g.txt", (TABLES / "unicode-text.txt").read_bytes(), "Linear regression for price"),
        ("h.csv", b"\xef\xbb\xbf" + GERMAN.encode().replace(b"Wohn", b"\xe4"), "Größe"),
        ("c.csv", late_accent.encode(), "is read as 'é'"),
        ("e.csv", numeric_table(9, 13).replace("x0", "Maße").encode("cp1252"), "Maße"),
        ("d.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel workbook"),
    ]:
        bring(sim, data, name)
        expect(view).to_contain_text(found)

    press(sim, "Put aside")
    pasted = "x\ty\n" + "".join(f"{i}\t{1 + i % 4}.{100 + i}\n" for i in range(12))
    sim.get_by_label("Paste the text").fill(pasted)
    sim.get_by_label("Paste the text").blur()
    expect(view).to_contain_text("Line 2 has '1.100' in column 'y'")
    view.get_by_role("button", name="Comma").click()
    expect(view).to_contain_text("Numbers, 1,100 to 4,111")


def test_a_workbook_is_read_by_a_script_that_comes_only_then(page, site, host):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the data"])
    for name, rows in (("2023", 40), ("2024", 30)):
        sheet = book.create_sheet(name)
        for row in (["A title"], [], ["sold on", 'the "kind", if any', "share", "price"]):
            sheet.append(row)
        for i in range(rows):
            day = datetime.date(int(name), 1, 1) + datetime.timedelta(i)
            sheet.append([day, "ab"[i % 2], None if i == 5 else 1.125 + i % 7 / 8, i * i % 13])
    book.save(file := io.BytesIO())
    server = host(site)
    page.goto(server.url + PAGE)
    sim = figure(page)
    bring(sim, GERMAN.encode())
    assert not any("workbook" in request for request in server.requests)

    bring(sim, file.getvalue(), "sales.xlsx")
    view = sim.locator(".view")
    for words in (
        "40 rows and 4 columns",
        "line 9, lacking share",
        "rows by sold on",
        "1.125 to 1.875",
    ):
        expect(view).to_contain_text(words)
    expect(sim.get_by_label('Use of the "kind", if any')).to_have_value("category")
    sim.get_by_label("Sheet").select_option("2024")
    expect(view).to_contain_text("30 rows and 4 columns")

    broken = {"name": "x.xlsx", "mimeType": "text/csv", "buffer": file.getvalue()[:900]}
    sim.locator("input[type=file]").set_input_files(broken)
    expect(sim.locator(".sim-status")).to_contain_text("damaged workbook")
    expect(settled(sim).locator(".filename")).to_have_text("sales.xlsx")


def test_a_dropped_file_and_its_switches_outlast_reset_and_a_preset(sim):
    drop = """(zone, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.csv"));
      zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    sim.locator(".view").evaluate(drop, numeric_table(40, 13))
    expect(sim.locator(".filename")).to_have_text("dropped.csv")
    view = press(sim, "Leave all out")
    expect(view).to_contain_text("No column is a feature")
    expect(sim.get_by_role("button", name="Fit")).to_be_disabled()
    sim.get_by_label("Use of x2").select_option("Number")
    sim.get_by_label("Hold out", exact=True).select_option("first")
    expect(view).to_contain_text("on 1 feature. The first 10 rows")
    expect(press(sim, "Too good to be true")).to_contain_text("Deposit may give the target away")
    expect(sim.locator(".filename")).to_be_empty()
    expect(press(sim, "Back to dropped.csv")).to_contain_text("on 1 feature. The first 10 rows")
    press(sim, "Fit")
    expect(press(sim, "Reset")).to_contain_text("on 1 feature. 10 rows are held out at random")
    expect(press(sim, "Undo reset")).to_contain_text("keeps")


def test_each_step_fits_a_phone_s_width_and_starts_at_its_top(new_page, site):
    page = new_page(folded=True, viewport={"width": 375, "height": 667}, has_touch=True)
    page.goto((site / PAGE).as_uri())
    sim = figure(page)
    bring(sim, numeric_table(90, 20).replace("x0", "A_long_name_" * 6).encode())
    expect(settled(sim).get_by_role("button", name="Fit")).to_be_in_viewport(ratio=1)
    for step in ("Fit", "Judge", "Use"):
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        view = press(sim, step)
        expect(sim.get_by_role("radio", name=step)).to_be_in_viewport()
        assert view.bounding_box()["height"] < 2 * 667


def test_numpy_comes_only_for_a_large_table_and_gives_the_same_fit(page, site, host, book_sim):
    server = host(site)
    page.goto(server.url + PAGE)
    sim = figure(page)
    bring(sim, numeric_table(200, 5).encode(), "small.csv")
    expect(press(sim, "Fit")).to_contain_text("of 5 columns")
    assert not any("numpy" in request for request in server.requests)

    text = numeric_table(700, 6, "binomial").replace("-", "")
    with page.expect_request(lambda request: "numpy" in request.url):  # before Fit is pressed
        bring(sim, text.encode(), "large.csv")
    sim.get_by_label("Use of x5").select_option("Weight")
    expect(sim.locator(".view")).to_contain_text("each row weighted by x5")
    sim.get_by_role("radio", name="Use").check()
    rows = csv.DictReader(download(sim, "Coefficients").splitlines())
    ours = [float(row["Coefficient"]) for row in rows if row["Fitted to"] == "all"]
    state = {"file": text, "uses": ["weight:x5"], "step": "use"}
    fit = finish(book_sim("your-data").run(state)).facts["model"].fit
    assert ours == pytest.approx([fit.intercept, *fit.coef], abs=1e-9)


def test_a_long_fit_is_estimated_shows_progress_and_can_be_cancelled(sim):
    bring(sim, ("é" + with_categories(numeric_table(24_000, 3, "binomial"), 3)).encode())
    view = press(sim, "Fit")
    view.get_by_role("button", name="All 18,000 rows").click()
    expect(sim.locator(".sim-status progress")).to_be_visible()
    sim.get_by_role("button", name="Cancel").click()
    expect(settled(sim).locator(".view")).to_contain_text("will take about")

    # The file has to reach the new worker, in the encoding now chosen.
    sim.locator('[name="file-encoding"]').select_option("windows-1252")
    expect(view).to_contain_text("Ã©kind0")
    expect(view).to_contain_text("24,000 rows and 7 columns")


def test_an_encoding_chosen_while_python_is_down_holds_after_a_retry(page, watch, site, host):
    watch.allow("ERR_FAILED")
    block_python(page)
    page.goto(host(site).url + PAGE)
    sim = figure(page)
    bring(sim, GERMAN.encode("cp1252"))
    expect(sim).to_have_attribute("data-state", "error")
    sim.locator('[name="file-encoding"]').select_option("windows-1251")
    page.context.unroute("**/runtime/**")
    sim.get_by_role("button", name="Retry").click()
    expect(sim.locator(".view")).to_contain_text("GrцЯe")
