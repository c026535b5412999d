import json
import re
import shutil
import zipfile
from io import BytesIO
from xml.etree import ElementTree

import pytest
from support import pseudo
from support.books import write_files
from support.marking import hand_in, mark, shown_to
from support.tiny import FIRST, LINE_SIM, TinyBook

from site_builder.build import make_site
from site_builder.core.catalogue import load_catalogue
from site_builder.core.problems import Problems
from site_builder.core.strings import activate, say
from site_builder.course.moodle import moodle_file
from site_builder.course.qti import qti_file
from site_builder.course.questions import quiz_of
from site_builder.publish import paper
from site_builder.summary import notes_on


def settings(language, more=""):
    return {"book.toml": f'title = "Tiny"\nlanguage = "{language}"\n{more}'}


def speak(language, *roots):
    problems = Problems()
    activate(load_catalogue(language, roots, problems))
    problems.raise_if_any()


@pytest.mark.parametrize(
    ("language", "word"),
    [
        *[("de", "Kapitel 1"), ("DE-at", "Kapitel 1"), ("pt-BR", "Capítulo 1")],
        *[("zh-CN", "第 1 章"), ("zh-Hans", "第 1 章"), ("en-GB", "Chapter 1")],
    ],
)
def test_a_region_falls_back_on_its_language(tiny, language, word):
    built = tiny.make(settings(language))
    assert f'<p class="chapter-number">{word}</p>' in tiny.page("chapters/first.html")
    assert not any("English" in note for note in notes_on(built))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["0 points", "1 point", "1.5 points", "2 points"]),
        ("de", ["0 Punkte", "1 Punkt", "1,5 Punkte", "2 Punkte"]),
        ("fr", ["0 point", "1 point", "1,5 point", "2 points"]),
        ("pt-BR", ["0 ponto", "1 ponto", "1,5 ponto", "2 pontos"]),
        ("pt-PT", ["0 pontos", "1 ponto", "1,5 pontos", "2 pontos"]),
        ("zh", ["0 分", "1 分", "1.5 分", "2 分"]),
    ],
)
def test_counts_follow_the_language(language, expected):
    speak(language)
    assert [say("exercise.points", count=count) for count in (0, 1.0, 1.5, 2)] == expected


def test_a_book_adds_a_language_and_what_it_lacks_keeps_english_plurals(tmp_path):
    forms = '{ one = "{count} балл", few = "{count} балла", other = "{count} баллов" }'
    speak("ru", write_files(tmp_path, {"languages/ru.toml": f"exercise.points = {forms}"}))
    assert [say("exercise.points", count=n) for n in (21, 3, 11)] == [
        "21 балл",
        "3 балла",
        "11 баллов",
    ]
    assert say("progress.cells", count=21) == "21 cells"


@pytest.mark.parametrize(
    ("language", "due"),
    [
        ("de", "Abgabe bis Freitag, 14. Februar 2031, 17:00 Uhr (Ortszeit Wien)"),
        ("zh", "截止时间：2031年2月14日星期五 17:00（维也纳时间）"),
        ("sw", "Due Friday 14 February 2031, 17:00 (Vienna time)"),
    ],
)
def test_dates_follow_the_interface(tiny, language, due):
    sheet = {FIRST: "---\ndue: 2031-02-14 17:00 Europe/Vienna\n---\n# First"}
    tiny.make(settings(language, 'withhold = ["first"]') | sheet)
    assert due in "".join(pseudo.texts_of(tiny.page("chapters/first.html")))


def test_a_language_that_we_lack_is_english_with_a_note(tiny):
    note, unused = notes_on(tiny.make(settings("sw") | {"languages/swahili.toml": ""}))
    assert "to languages/sw.toml" in note and re.search(r"copy \S+en\.toml", note)
    assert unused == "Left out languages/swahili.toml: the book's language is 'sw'."
    assert "Chapter 1" in tiny.page("chapters/first.html")
    [note, _] = notes_on(tiny.make({"languages/sw.toml": 'name.chapter = "Sura {number}"'}))
    assert "strings in English" in note and "Sura 1" in tiny.page("chapters/first.html")


def test_an_edition_overrides_its_source_and_that_overrides_ours(tiny):
    source = {
        "../source/book.toml": 'title = "Source"\nlanguage = "pt-BR"',
        "../source/chapters/02-second.md": "# Second",
        "../source/languages/pt_BR.toml": '[page]\nnext = "Adiante"\ncontents = "Índice"',
    }
    own = {"languages/pt.toml": '[page]\ncontents = "<i>Tudo</i>"'}
    tiny.make(source | own | {"book.toml": 'title = "T"\nextends = "../source"'})
    words = pseudo.texts_of(tiny.page("chapters/first.html"))
    assert {"Adiante", "<i>Tudo</i>", "Buscar"} <= set(words) and "Índice" not in words


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ('[cell]\nrunn = "Los"', "3: unknown string 'cell.runn'; did you mean 'cell.run'?"),
        ('run_tests = "Los"', "2: unknown string 'run_tests'; did you mean 'cell.run_tests'?"),
        ('[tool]\nreset = "A"\n[cell]\nreset = 3', "5: 'cell.reset' cannot be 3; write its"),
        (
            'name.figure = "Abb. {nummer}"',
            "2: 'name.figure' has no placeholder {nummer}; did you mean '{number}'?",
        ),
        ('[name]\nfigure = "Abb."', "3: 'name.figure' lacks the placeholder {number}"),
        ('[cell]\nrun = "{x}"', "3: 'cell.run' has no placeholder {x}; it takes none"),
        ('[cell]\nrun.one = "Los"', "3: 'cell.run' depends on no count"),
        (
            '[exercise.points]\nfew = "{count}"',
            "2: 'exercise.points' has a form 'few' that this language lacks; use one of: one,",
        ),
        ('exercise.points.one = "Ein Punkt"', "2: 'exercise.points' lacks the form 'other'"),
        ('format.date = "dddd"', "2: 'format.date' is no date pattern"),
        ("[cell]\nrun = Los", "3: this is not valid TOML"),
    ],
)
def test_a_mistake_in_a_books_strings_has_its_line_and_a_fix(tiny, written, message):
    [mistake] = tiny.mistakes(settings("de") | {"languages/de.toml": f"# Ours\n{written}\n"})
    assert mistake.startswith(f"de.toml:{message}")


def test_a_script_carries_only_its_own_strings_in_the_books_language(tiny):
    names = tiny.make(settings("de")).build.site.names
    script = tiny.page(names["page.js"])
    assert "Nicht ganz." in script
    assert not any(words in script for words in ("Not quite", "Pas tout", "Nächste Folie"))


def test_a_false_claim_is_explained_to_the_author_in_english(tiny):
    [mistake] = tiny.mistakes(settings("de") | {FIRST: "# First\n\n\\claim{abs(1) > 2}"})
    assert "does not hold, where abs(1) is 1" in mistake


def test_a_glossary_and_an_edition_are_read_in_the_books_language(tiny):
    row = "| Lasso | Auch genannt: die Leine oder Seil. |"
    glossary = f"!!! glossary\n    | A | B |\n    |-|-|\n    {row}"
    files = {
        FIRST: f"# Eins\n\nSiehe Abschnitt \\ref{{sec:weg}}.\n\n{glossary}",
        "../source/book.toml": 'title = "Quelle"',
        "../source/chapters/weg.md": "# Fort\n\n## Weg {#sec:weg}",
    }
    more = 'extends = "../source"\nchapters = ["first"]'
    [chapter] = tiny.make(settings("de", more) | files).chapters
    assert "Siehe Abschnitt „Weg“." in "".join(pseudo.texts_of(chapter.body))
    assert chapter.terms[0].other_names == ["Leine", "Seil"]


@pytest.mark.slow
def test_a_rebuild_in_another_language_or_with_other_strings_equals_a_cold_build(tiny):
    sim = LINE_SIM.replace("step=1)]", "step=1), NewSample()]").replace("(slope)", "(slope, seed)")
    chapter = "# First\n\n!!! note\n    A.\n\n!!! sim line\n\n!!! excerpt line\n    `slope=2` B.\n"
    tiny.build({"sims/line.py": sim.replace("Line, ", "Line, NewSample, "), FIRST: chapter})
    own = 'control.new_sample = "Würfeln"\ncallout.note = "Merke"\nfigure.axes = "{y} über {x}"'
    for change in (settings("de"), {"languages/de.toml": own}):
        tiny.build(change)
        rebuilt = tiny.snapshot()
        for folder in (tiny.out, tiny.made.build.cache.folder):
            shutil.rmtree(folder)
        tiny.build()
        assert rebuilt == tiny.snapshot()
    assert {"Würfeln", "Merke", "y über x"} <= {*pseudo.texts_of(tiny.page("chapters/first.html"))}


@pytest.fixture(scope="module")
def disguised(tmp_path_factory):
    return TinyBook(tmp_path_factory.mktemp("pseudo"))


@pytest.mark.slow
def test_fingerprints_and_anchors_are_the_same_in_every_language(disguised):
    def lasting(language):
        built = disguised.make(pseudo.book(language))
        ids = [(each.title_anchor, re.findall(' id="(.*?)"', each.body)) for each in built.chapters]
        return [(part, entry) for part, entry, _ in shown_to(built, "s1")], ids

    in_english = lasting("en")
    assert lasting("ru") == lasting("zh") == in_english
    # Students' hand-ins hold these, so no release may change them.
    released = ["149daf16ee", "4fa07f8bca", "5f780ae0d9", "3af706bae1"]
    assert [entry["asked"][:10] for _, entry in in_english[0]] == released


@pytest.mark.slow
def test_no_built_page_or_notebook_has_english(disguised):
    built = disguised.make(pseudo.book())
    built.pages.add("publish/pdf.html", "chapters/_pdf.html", "Книга", "", unplaced=[""])
    texts = []
    for path in built.build.site.files:
        if path.endswith(".html"):
            texts += pseudo.texts_of(disguised.page(path))
    for entry in json.loads(disguised.page("search.json")):
        texts += [entry["title"], entry["place"]]
    for name in ("first", "practice"):
        for cell in json.loads(disguised.page(f"notebooks/{name}.ipynb"))["cells"]:
            source = "".join(cell["source"])
            if cell["cell_type"] == "code":
                compile(source, name, "exec")
                texts += re.findall(r'(?:print\(|    "")"(.{9})', source)
            else:
                prose = re.sub(r"(?s)`{3,}.*?`{3,}|\$\$.*?\$\$|\\<", "", source)
                texts += pseudo.texts_of(prose)
    assert pseudo.english_in(texts) == []


@pytest.mark.slow
def test_no_exam_handout_or_quiz_has_english(disguised, monkeypatch):
    built = disguised.make(pseudo.book())
    monkeypatch.setattr(paper, "print_pages", lambda build, paths: [*map(build.site.read, paths)])
    printer = paper.Printer(built.build, built.pages, built.with_answers[2])
    pages = [*printer.exam().values(), printer.handout(with_key=True)]
    texts = [text for page in pages for text in pseudo.texts_of(page.decode())]

    quiz = quiz_of(make_site(disguised.root, disguised.out, answers=True, preview=True), [])
    package = zipfile.ZipFile(BytesIO(qti_file(quiz)))
    for file, place in [
        (moodle_file(quiz), ".//*[@format='html']/text"),
        (package.read(package.namelist()[0]), ".//{*}mattext"),
    ]:
        found = ElementTree.fromstring(file).findall(place)
        assert found
        texts += [text for each in found for text in pseudo.texts_of(each.text or "")]
    assert pseudo.english_in(texts) == []


@pytest.mark.slow
def test_no_students_feedback_has_english(disguised, tmp_path):
    built = disguised.build(pseudo.book())
    works = [
        {"sum/a": lambda *numbers: -numbers[-2] / 4, "sum/b": "0", "double": "def ф(х): return 0"},
        {"sum/a": "?", "sum/b": "9", "double": "1 / ничто", "why": "Так."},
        {"double": "def ф(х):\n    while х: pass\n    return 0"},
    ]
    late = "2031-02-15T12:00:00+01:00"
    files = {f"{at}.json": hand_in(built, f"{at}1", work, late) for at, work in enumerate(works)}
    rows = mark(disguised, files, seconds=1, late_penalty=0.1, feedback=tmp_path, solutions=True)
    assert "by the student's own clock" in rows[0]["late"]
    pages = [page.read_text("utf-8") for page in tmp_path.glob("*.html")]
    assert len(pages) == len(works)
    texts = [
        text for page in pages for text in pseudo.texts_of(re.sub("(?s)<pre.*?</pre>", "", page))
    ]
    assert pseudo.english_in(texts) == []
