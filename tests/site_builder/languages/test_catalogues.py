"""The catalogues that we ship, and the code that is meant to take all its words from them."""

import ast
import functools
import json
import re

import pytest
from jinja2 import Environment, nodes
from pygments.lexers import TypeScriptLexer
from pygments.token import String
from support.books import REPOSITORY, write_files
from support.pseudo import texts_of

from pycore.languages import FOLDER
from site_builder.chapters.elsewhere import NOUNS
from site_builder.core.catalogue import english, forms_of, load_catalogue, shipped_languages
from site_builder.core.problems import Problems
from site_builder.core.resources import DIST
from site_builder.core.strings import for_pycore
from site_builder.markup.syntax.kinds import STATEMENTS, TITLES
from site_builder.pages.scripts import SCRIPTS_THAT_SPEAK

KEYS = english().entries.keys()
SECTIONS = "|".join({key.partition(".")[0] for key in KEYS})
KEY = re.compile(rf"""(?<!attr\()["']((?:{SECTIONS})\.(?!(?:js|json|html|css)\b)[a-z_\d]+)["']""")
WORD = re.compile("[A-Za-z]{2}")
# A capitalized word, two words, or a word beside the space that a value would fill.
PROSE = re.compile(r"^\W*[A-Z][a-z]+\b|[a-z]{2}[,.:]? [a-z]{2}|^,? [a-z]{2,} ?$|^[a-z]{2,}[,:]? $")
SELECTOR = re.compile(r"(?:^|[ ,(])[.#:][a-z]|\[[a-z]|^(?:[a-z\d]+, )+[a-z\d]+$")
# Only a lecturer or an author sees what these say.
FOR_STAFF = ("src/course/", "src/preview/", "course/marking.html", "course/report.html")
NOT_IN_A_PAGE = ("src/python/shell/", "src/python/overflow/", "src/engine/python.ts")
NEVER_SHOWN = {
    # Faults of ours, or words that the catalogue's replace on their way to the reader.
    *("The page has no ", "This site has no ", "It was not stored.", "Superseded", "Stopped"),
    # Python's and the browser's own.
    *("RecursionError: maximum recursion depth exceeded", "Stack (most recent call first):\\n"),
    *(
        "Python",
        "Enter",
        "Escape",
        "Home",
        "End",
        "Mod-Enter",
        "Shift-Enter",
        "Files",
        "Tab",
        "Backspace",
    ),
    *("fullscreen; clipboard-write", " is not allowed in a formula"),
    # For the lecturer, from `mark`.
    "can be read as a decimal or as thousands",
    "is the answer rounded, but by more than the tolerance",
    "is right if the question asks for a percentage",
    # Names in storage, classes and CSS.
    *("file ", "shrinkage ", " several", " ruled", " outdated", "button primary", "solid block"),
    *(
        "solid block thin",
        "2px solid transparent",
        "0 0 0 2px var(--accent)",
        "@page part-",
        "em, ",
    ),
    *("(prefers-color-scheme: dark)", "background:color-mix(in srgb,var(--"),
}


def sources(*patterns):
    paths = (path for pattern in patterns for path in sorted(REPOSITORY.glob(pattern)))
    return {
        path.relative_to(REPOSITORY).as_posix(): path.read_text("utf-8")
        for path in paths
        if not any(part in path.as_posix() for part in FOR_STAFF + NOT_IN_A_PAGE)
    }


@pytest.mark.parametrize("language", sorted({*shipped_languages()} - {"en"}))
def test_a_shipped_language_has_every_string_with_its_placeholders(language, tmp_path):
    text, problems = (FOLDER / f"{language}.toml").read_text("utf-8"), Problems()
    # As a book's own file, it gets all the checks that those do.
    write_files(tmp_path, {f"languages/{language}.toml": text})
    assert load_catalogue(language, [tmp_path], problems).untranslated == []
    assert list(map(str, problems)) == []
    assert "Model-translated" in text.partition("\n")[0]


def test_the_code_names_every_key_and_no_other():
    code = sources("assets/src/**/*.ts", "assets/templates/**/*.html", "site_builder/**/*.py")
    code |= sources("pycore/browser/*.py", "pycore/sim/*.py")
    named = {key for text in code.values() for key in KEY.findall(text)}
    named |= {*filter(None, TITLES.values()), *(f"name.{kind}" for kind in STATEMENTS)}
    named |= {f"noun.{noun}" for noun in NOUNS}
    assert sorted(KEYS - named) == []
    assert sorted(named - KEYS) == []


def test_pycore_is_given_what_it_says_and_none_of_it_has_plurals():
    said = {key for text in sources("pycore/[bs][ri]*/*.py").values() for key in KEY.findall(text)}
    assert said and said <= for_pycore(is_for_readers=True).keys()
    assert not any("{count}" in forms_of(english().entries[key])["other"] for key in said)


def test_each_script_that_speaks_is_given_its_strings():
    staged = json.loads((DIST / "manifest.json").read_bytes())
    scripts = {name: DIST / "web" / path for name, path in staged.items() if name.endswith(".js")}
    speaking = {name for name, path in scripts.items() if b"shrinkageStrings" in path.read_bytes()}
    assert speaking == set(SCRIPTS_THAT_SPEAK)


def words_in_template(text):
    tree = Environment().parse(text)
    html = "".join(each.data + " " for each in tree.find_all(nodes.TemplateData))
    constants = (each.value for each in tree.find_all(nodes.Const) if isinstance(each.value, str))
    return [*filter(WORD.search, texts_of(html)), *filter(PROSE.search, {*constants} - NEVER_SHOWN)]


@functools.cache
def kinds():
    """The names of the sim kit's classes, which scripts tell apart by name."""
    import pycore.sim

    return {*pycore.sim.__all__, "Plot", "Frame"}


def words_in_script(text):
    found, before = [], ""
    for kind, token in TypeScriptLexer().get_tokens(text):
        literal = token.strip("\"'") if kind in String and kind not in String.Regex else ""
        is_class = re.search(r"\b(?:class|className|fill|tone)\b[^;{]*$", before.replace("${", ""))
        is_shown = re.search(r"(?:textContent =|aria-label\":|ariaLabel:|title:) ?$", before)
        is_kind = literal in kinds() and re.search(r"(?:=|case|<|\||kind:|first\() ?$", before)
        is_words = PROSE.search(literal) and not SELECTOR.search(literal) and not is_class
        if "<" in literal:
            # A piece of a template may start or end inside a tag.
            found += filter(WORD.search, texts_of(re.sub(r"^[^<]*>", "", literal) + '">'))
        elif (is_words and not is_kind) or (is_shown and WORD.search(literal)):
            found.append(literal)
        before = (before + token)[-120:]
    return [each for each in found if each not in NEVER_SHOWN and not each.startswith("alpha beta")]


def words_in_style(text):
    contents = re.findall(r"(?<![\w-])content:([^;}]*)", text)
    return [
        each for value in contents for each in re.findall(r"""["'].*[A-Za-z]{2}.*["']""", value)
    ]


def words_in_html_of_python(text):
    """The rest of the builder's English is for authors, and a built book shows which is which."""
    found = []
    for node in ast.walk(ast.parse(text)):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        html = " ".join(str(each.value) for each in parts if isinstance(each, ast.Constant))
        if re.match(r"\s*<[a-z]+[ >]", html) and "\\" not in html and "[^" not in html:
            found += filter(WORD.search, texts_of(html.replace("doi:", "")))
    return found


SCANS = [
    (words_in_template, ["assets/templates/**/*.html"]),
    (words_in_script, ["assets/src/**/*.ts"]),
    (words_in_style, ["assets/css/*.css", "assets/src/**/*.css"]),
    (words_in_html_of_python, ["site_builder/chapters/**/*.py", "site_builder/markup/*.py"]),
    (words_in_html_of_python, ["site_builder/sims/*.py", "site_builder/course/**/*.py"]),
]


@pytest.mark.parametrize(("words_in", "patterns"), SCANS)
def test_no_source_has_words_of_its_own(words_in, patterns):
    found = {name: words_in(text) for name, text in sources(*patterns).items()}
    assert found and {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    ("words_in", "planted"),
    [
        (words_in_template, "<p>{{ n }} left</p>"),
        (words_in_template, '<a href="{{ url }}" title="Home"></a>'),
        (words_in_template, '{{ "Appendix" if late else say("name.chapter") }}'),
        (words_in_script, 'show("Try again");'),
        (words_in_script, 'h("option", {}, "Line");'),
        (words_in_script, "show(`${done} of ${all}`);"),
        (words_in_script, 'status.textContent = "done";'),
        (words_in_script, "deck.innerHTML = `<p>Slides</p>`;"),
        (words_in_style, 'a::after { content: " (edited)"; }'),
        (words_in_html_of_python, "f'<span class=\"number\">Figure {number}</span>'"),
    ],
)
def test_the_scans_find_a_planted_bypass(words_in, planted):
    assert words_in(planted)
