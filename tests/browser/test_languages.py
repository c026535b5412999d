"""Uses a book in the pseudo-language, and fails on any English that the page ever holds."""

import json

import pytest
from playwright.sync_api import expect
from support import pseudo
from support.books import build, write_files
from support.screens import PHONE
from support.sims import block_python, figure, settled, type_value

# Statuses come and go, so every change is read as it happens.
LISTEN = """([attributes, unread]) => {
  const told = new Set();
  const tell = (text) => text && !told.has(text) && told.add(text) && window.heard(text);
  const read = (node) => {
    if ((node.closest ? node : node.parentElement)?.closest(unread)) return;
    if (node instanceof Text) return tell(node.data);
    if (!(node instanceof Element)) return;
    if (node.matches("u")) tell("a string became markup");
    for (const name of attributes) tell(node.getAttribute(name));
    node.childNodes.forEach(read);
  };
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      (type === "childList" ? addedNodes : [target]).forEach(read);
    }
  }).observe(document, {
    subtree: true, childList: true, characterData: true, attributeFilter: attributes,
  });
}"""
UNREAD = ", ".join([*pseudo.UNREAD, "noscript", ".katex", ".cm-line", ".snippet"])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    return build(write_files(folder / "book", pseudo.book()), folder / "site")


@pytest.fixture
def heard(page):
    texts = []
    page.expose_function("heard", texts.append)
    page.add_init_script(f"({LISTEN})({json.dumps([pseudo.ATTRIBUTES, UNREAD])})")
    yield texts
    page.evaluate("heard('')")  # all that came before it has then arrived
    assert len(texts) > 10
    assert pseudo.english_in(texts) == []


def press(scope, action):
    scope.locator(f'[data-action="{action}"]').first.click()


def run_code(page, cell, code):
    cell.locator(".cell-code").click()
    cell.locator(".cm-content").fill(code)
    press(cell, "run")
    expect(cell).to_have_attribute("data-running", "")


def test_english_that_a_script_shows_for_a_moment_is_found(page, site, heard):
    page.goto((site / "index.html").as_uri())
    page.evaluate("document.body.appendChild(new Text('Saving')).remove()")
    page.evaluate("document.body.ariaLabel = 'Book'")
    page.evaluate("heard('')")
    assert pseudo.english_in(heard) == ["Book", "Saving"]
    heard.remove("Book"), heard.remove("Saving")


def test_reading_searching_and_slides(page, site, heard):
    page.goto((site / "chapters/first.html").as_uri())
    page.locator("a.ref").first.hover()
    page.locator(".preview").wait_for()
    page.keyboard.press("Escape")
    page.locator("[data-sim-link]").click()
    page.locator(".way-back").click()
    page.keyboard.press("/")
    for query in ("подпись", "яяяя"):
        page.locator(".search input").fill(query)
        expect(page.locator(".search [role=status]")).to_contain_text(query)
    for chapter in ("first", "practice"):
        page.goto((site / f"chapters/{chapter}.html").as_uri())
        page.locator("[data-present]").click()
        press(page.locator(".deck-bar"), "list")
        press(page.locator(".deck-bar"), "list")
        while (
            page.locator('.deck-bar [data-action="next"]').get_attribute("aria-disabled") != "true"
        ):
            press(page.locator(".deck-bar"), "next")
    page.goto((site / "index.html").as_uri())
    expect(page.locator("a.begin")).to_contain_text("Вторая")


def test_a_sim_and_its_tools(page, site, heard):
    page.goto((site / "sims/whole.html").as_uri())
    sim = figure(page)
    for typed in ("что", "9", "1.2"):
        type_value(sim, "a", typed)
        sim.locator(".sim-status .problem").wait_for()
    sim.locator(".play").click()
    sim.locator(".play").click()
    sim.locator('[name="flag"]').check()
    sim.locator('[name="tags"]').first.uncheck()
    settled(sim, "python")
    for tool, sign in {"numbers": "table", "embed": ".snippet", "export": "[data-offer]"}.items():
        sim.locator(f'[data-tool="{tool}"]').click()
        sim.locator(f".sim-drawer {sign}").first.wait_for()
    sim.locator('[data-offer="Скрипт"]').click()
    sim.locator('[data-code="copy"]').click()
    sim.locator('[name="mode"]').select_option("broken")
    press(sim, "back")
    sim.locator('[data-tool="reset"]').click()
    sim.locator('[data-action="undo"]').wait_for()
    sim.locator('[data-tool="source"]').click()
    sim.locator(".cm-content").press("#")
    sim.locator('[data-source-action="run"]').click()
    expect(sim).to_have_attribute("data-source", "python")
    sim.locator('[data-tool="link"]').click()
    sim.locator(".copy-note").wait_for()
    sim.locator(".cm-content").focus()
    generated = "(each, side) => getComputedStyle(each, side).content"
    for selector, side in {
        '[data-tool="source"]': "::after",
        ".cm-focused": "::after",
        "[data-lead]": "::before",
    }.items():
        assert "<u>" in sim.locator(selector).evaluate(generated, side)


def test_a_readers_file(page, site, heard):
    page.goto((site / "sims/file.html").as_uri())
    sim = figure(page)
    for data in (b"", b"1" * 2**21, b"PK\x03\x04", b"\xff\xfe\0\0"):
        before = sim.locator(".sim-status").inner_text()
        sim.locator("[type=file]").set_input_files(
            {"name": "а.csv", "mimeType": "", "buffer": data}
        )
        expect(sim.locator(".sim-status .problem")).not_to_have_text(before)
    sim.locator("textarea").fill("1\n2")
    sim.locator("textarea").blur()
    expect(sim.locator(".view")).to_contain_text("Строк: 2.")
    sim.locator("[data-aside]").click()
    sim.locator(".shortcuts").wait_for()


def test_cells_exercises_and_progress(page, site, heard, tmp_path):
    page.goto((site / "chapters/practice.html").as_uri())
    first, second = page.locator(".cell").all()[:2]
    for code in (
        "input()",
        "import нет",
        "raise SystemExit(2)",
        "print('я' * 60000)",
        "def ф(): ф.я",
    ):
        run_code(page, first, code)
    run_code(page, second, "ф()")
    expect(second.locator(".cell-error")).to_contain_text("AttributeError")
    press(first, "reset")
    number = page.locator('[data-exercise="number"]')
    for typed in ("", "-2.5", "2.4", "2.5%", "7", "2.5"):
        number.locator("[type=text]").fill(typed)
        press(number, "check")
    press(number, "renew")
    choice = page.locator('[data-exercise="choice"]')
    for box in choice.locator("[type=checkbox]").all():
        press(choice, "check")
        box.check()
    guess = page.locator('[data-exercise="guess"]')
    press(guess, "check")
    guess.locator("textarea").fill("Так")
    press(guess, "check")
    exercise = page.locator('[data-exercise="code"]')
    for code, result in {"def ф(х): return х": "wrong", "def ф(х): return 2 * х": "right"}.items():
        run_code(page, exercise.locator(".cell"), code)
        expect(exercise.locator(".exercise-feedback")).to_have_attribute("data-result", result)

    page.goto((site / "index.html").as_uri())
    with page.expect_download() as download:
        press(page, "export")
    status = page.locator("[data-progress] [role=status]")
    for file in (download.value.path(), site / "search.json"):
        before = status.inner_text()
        page.locator("[data-progress] input").set_input_files(file)
        expect(status).not_to_have_text(before)
    press(page, "clear")
    status.locator("button").first.click()


def test_homework_and_saving_for_offline(page, host, site, heard):
    page.goto(host(site).url + "chapters/hw.html")
    page.locator(".hand-in button").click()
    page.locator("[name=student]").fill("123")
    page.locator("[name=student]").press("Enter")
    page.locator(".exercise-number input").fill("много")
    with page.expect_download():
        page.locator(".hand-in button").click()
    for state in ("saved", "unsaved"):
        page.locator("[data-offline] button").click()
        expect(page.locator("[data-offline]")).to_have_attribute("data-offline", state)


def test_when_nothing_more_can_be_loaded(page, watch, host, site, heard):
    watch.allow("Failed to load resource")
    page.goto(host(site).url + "chapters/first.html")
    block_python(page)
    page.route("**/assets/*.js", lambda route: route.abort())
    sim = figure(page)
    sim.locator('[name="tags"]').first.uncheck()
    sim.locator('[data-action="retry"]').wait_for()
    sim.locator('[data-tool="numbers"]').click()
    expect(sim.locator(".sim-drawer")).not_to_have_text("")
    page.locator("[data-present]").click()
    page.locator(".chapter-tools [role=alert]").wait_for()
    page.keyboard.press("/")
    expect(page.locator(".search [role=status]")).not_to_have_text("")


def test_in_a_sandboxed_frame(page, watch, host, site, heard):
    watch.allow(r"\.woff2")  # this host does not let such a frame have fonts
    url = host(site).url
    page.goto(url + "index.html")
    page.evaluate(
        "(src) => document.body.prepend(Object.assign(document.createElement('iframe'),"
        " { sandbox: 'allow-scripts', width: 900, height: 700, src }))",
        url + "sims/whole.html",
    )
    sim = figure(page.frame_locator("iframe"))
    for tool, sign in {"export": "[data-offer]", "screen": ".own-page"}.items():
        sim.locator(f'[data-tool="{tool}"]').dispatch_event("click")
        sim.locator(f".sim-drawer {sign}").first.wait_for()


SEARCHES = {
    "de": (
        "Kleinste Quadrate",
        "Fünf Schätzungen großer Modelle",
        ["die Modellen", "5 Schatzung grossen"],
    ),
    "fr": ("Moindres carrés", "Une régression régularisée", ["les regressions", "régularisations"]),
    "es": ("Mínimos cuadrados", "La matriz de penalización", ["las matrices", "penalizaciones"]),
    "pt": ("Mínimos quadrados", "A função de uma variável", ["as funções", "variaveis"]),
    "zh": ("最小二乘", "用五折交叉验证选择惩罚参数", ["交叉验证", "5折", "惩罚 选择"]),
}


@pytest.mark.parametrize("language", SEARCHES)
def test_search_knows_the_forms_of_the_languages_words(page, build_book, language):
    other, text, queries = SEARCHES[language]
    chapter = f"# 1\n\n## {other}\n\n证交验叉\n\n## 2\n\n{text}\n"
    site = build_book(
        {"book.toml": f'title = "T"\nlanguage = "{language}"', "chapters/01-first.md": chapter}
    )
    page.goto((site / "index.html").as_uri())
    page.keyboard.press("/")
    for query in queries:
        page.get_by_role("combobox").fill(query)
        expect(page.locator(".search [role=status]")).to_contain_text(query)
        assert page.locator(".search-snippet").all_inner_texts()[:1] == [text], query


@pytest.mark.parametrize("language", ["de", "fr", "es", "pt", "zh"])
def test_no_language_overflows_a_phone(new_page, tmp_path, language):
    site = build(write_files(tmp_path / "book", pseudo.book(language)), tmp_path / "site")
    page = new_page(**PHONE)
    for path in ("index", "chapters/first", "chapters/practice", "chapters/hw", "sims/file"):
        page.goto((site / f"{path}.html").as_uri())
        beyond = """[...document.querySelectorAll("a, button, summary, label")]
          .filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > 375)
          .map((each) => each.textContent)"""
        assert page.evaluate(beyond) == [], path
        for fold in page.locator(".more-controls > summary").all():
            assert fold.evaluate("(fold) => fold.scrollWidth <= fold.clientWidth"), path
