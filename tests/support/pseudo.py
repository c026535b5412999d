"""A book that uses every feature, in a pseudo-language.

Neither the book nor its catalogue has a word in Latin letters, so any such word that a reader
meets has bypassed the catalogue.
"""

import json
import re
import string
from html.parser import HTMLParser

from site_builder.core.catalogue import english, forms_of
from support.notebooks import code, notebook, picture, shown, text
from support.tiny import SVG

# Every string has this, so a page with a <u> has taken a string for markup.
MARKUP = "<u>\"&'"
ATTRIBUTES = ("alt", "aria-description", "aria-label", "aria-valuetext", "placeholder", "title")
ATTRIBUTES += ("data-running-head",)
UNREAD = ("script", "style", "code", "math")
_CYRILLIC = "абцдефгхийклмнопярстужвьыз"
_DISGUISE = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
# Addresses, files, formats, and what Python itself says.
_NO_LANGUAGE = re.compile(
    r"https?://\S+|[\w./-]+\.(?:csv|js|json|py)\b|\b(?:SVG|PNG|UTC|NumPy|Python|numpy|pycore)\b"
    r"|\b(?:utf|windows|iso|euc)-[\w-]+|macintosh|shift_jis|gb18030|big5"
    r"|\b(?:Attribute|Name|ModuleNotFound)Error: [\w' ]+|\w+Error|SystemExit|, in (?:<module>|ф)"
    r"|\b(?:def|raise|import|input)\b"
)


def english_in(texts):
    """Those that have a word in Latin letters."""
    return sorted({each for each in texts if re.search("[A-Za-z]{2}", _NO_LANGUAGE.sub("", each))})


def texts_of(html):
    """All that a page shows or speaks, less its code and its formulas."""
    reader = _Reader()
    reader.feed(html)
    return reader.texts


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._unread = [], 0

    def handle_starttag(self, tag, attrs):
        self._unread += tag in UNREAD
        self.texts += ["a string became markup"] * (tag == "u")
        self.texts += [value or "" for name, value in attrs if name in ATTRIBUTES]

    def handle_endtag(self, tag):
        self._unread -= tag in UNREAD

    def handle_data(self, data):
        self.texts += [data] * (not self._unread)


def catalogue():
    def disguised(entry):
        pieces = re.split(r"(\{\w+\})", forms_of(entry)["other"])
        words = (each if at % 2 else each.translate(_DISGUISE) for at, each in enumerate(pieces))
        return "".join(words) + MARKUP

    entries = {key: disguised(entry) for key, entry in english().entries.items()}
    entries["format.date"] = "EEEE d MMMM y, HH:mm"
    return "".join(
        f"{key} = {json.dumps(each, ensure_ascii=False)}\n" for key, each in entries.items()
    )


WHOLE_SIM = r"""
from pycore.sim import *

X, Y = Axis("икс", 0, 10), Axis("игрек", 0, 10)


@sim(
    "Всё",
    caption="Подпись.",
    controls=[
        Slider("a", "Наклон", 0, 4, 2, step=1, snaps=True, play=True, landmarks={"три": 3}),
        Menu("mode", "Вид", {"plain": "Простой", "broken": "Сломанный"}),
        Toggle("flag", "Флаг"),
        MultiSelect("tags", "Метки", {str(n): str(n) for n in range(13)}),
        NewSample(),
        Draggable("points", "Точки", [(1, 1)], (0, 10), (0, 10)),
        MultiSelect("uses", "Роли"),
    ],
    presets={"Четыре": {"a": 4}},
)
def view(a, mode, flag, tags, seed, points, uses):
    if mode == "broken" and flag:
        raise ValueError("беда")
    marks = [
        Heat([[0, 1], [1, 0]]),
        Line([0, 10], [0, a]),
        Line([0, 10], [1, a], color="blue", dashed=True),
        Band([0, 10], [0, 1], [2, 3]),
        Segments([1], [1], [2], [2]),
        Histogram([1, 2], 1),
        Pixels(0, 0, [[1]]),
        Rule(x=a, label="Черта"),
        Handle(x=points[0][0], y=points[0][1], point=("points", 0)),
    ]
    switch = Switch("Столбец", "Текст", [1, 2], {"in": "Да", "out": "Нет"}, "in")
    panels = [
        Chart(X, Y, marks),
        Chart(Axis.hidden(0, 1), Axis.hidden(0, 1), [Points([0.5], [0.5], names=["Одна"])]),
        Bars(["раз"], [Series("Размер", [a])], X),
        Table(["Имя", "Число"], [[str(n), n] for n in range(251)] if flag else [["раз", a]]),
        Readouts([Readout("Наклон", a)]),
        Equation(r"a = \live{a}", {"a": a}),
        Note("Осторожно.", tone="caution"),
        Switches("uses", [switch]),
    ]
    return View(panels, exports=[Export("Скрипт", "a.py", lambda: "1")], idle=["seed"] * flag)
"""
FILE_SIM = """
from pycore.sim import *


@sim("Файл", caption="Подпись.", controls=[Upload("file", "Файл", 1)])
def view(file):
    return View([Sentence(f"Строк: {len(file.splitlines())}.")])
"""
TEXT = r"""# Первая

!!! goals
    Цели.

## Раздел {#sec:one}

Текст[^1] [@one; @many], @fig-dot, @sec:one, @tbl:sizes, @thm:big и [ссылка](sim:whole?a=1).
Смотри \ref{sec:gone} и \ref{eq:gone}.

[^1]: Сноска.

$$x = 1 \label{eq:x}$$

![Точка](dot.svg){#fig-dot}

!!! table sizes
    | Имя |
    |---|
    | раз |

    Подпись.

!!! theorem {#thm:big}
    Текст.

??? note ""
    Текст.

!!! picture {#fig:line}
    `Chart(Axis("икс", 0, 1), Axis("игрек", 0, 1), [Line([0, 1], [0, 1])])`

    Подпись.

!!! tour whole
    - `a=1` Шаг.
    - `a=3` Шаг.

!!! excerpt whole
    `a=4` Слова.

!!! moved
    - `#old` 02-practice.md

```python show
#| code-fold: true
import matplotlib.pyplot as plt
plt.plot([0, 1], label="Линия")
plt.xlabel("икс")
plt.ylabel("игрек")
plt.show()
```

```python notebook
matches_page(1, 1)
```
"""
PRACTICE = r"""# Вторая

```python run
а = 1
print(а)
```

```python run
print(а + 1)
```

!!! exercise number "Число"
    Given: a = pick(10, 20)

    (a) Сколько будет \py{a} / 4?

        Points: 2.5
        Answer: a / 4
        Hint: Раз.
        Hint: Два.

    (b) Почему?

        Solution: Потому.

!!! exercise choice
    Какие?

    - [x] Два
    - [ ] Три
    - [x] Четыре

!!! exercise guess
    Что будет?

    Reveal: [Это](sim:whole?a=3).

!!! exercise code
    Удвойте.

    ```python starter
    def ф(х):
        return х
    ```

    ```python tests
    assert ф(1) == ф(2) - 2
    ```

    ```python solution
    def ф(х):
        return 2 * х
    ```

```python notebook
1
```
"""
HOMEWORK = r"""---
due: 2031-02-14 17:00 Europe/Berlin
---
# Задание

!!! note "Заметка"
    !!! tip
        Совет 7.

!!! exercise sum "Сумма"
    Given: a = pick(10, 20, 30)

    Как на @fig-dot:

    !!! warning
        Осторожно.

    ```python run
    print(1)
    ```

    (a) Сколько будет \py{a} / 4?

        Points: 1.5
        Answer: a / 4 within 0.1
        Wrong: a * 4 -> Делите.

    (b) Какие?

        - [x] Два [@one]
        - [ ] Три
        - [x] Четыре

!!! exercise double
    Удвойте.

    ```python starter
    def ф(х): ...
    ```

    ```python examples
    assert ф(0) == 0
    ```

    ```python tests
    assert ф(0) == 0
    assert ф(1) == 2
    ```

    ```python solution
    def ф(х):
        return 2 * х
    ```

!!! exercise why
    Почему?

    !!! picture
        `Bars(["раз"], [Series("Размер", [1])], Axis("икс", 0, 1))`

        Подпись.

    Rubric:
    - 2: Верно.
"""
BIBLIOGRAPHY = """
@book{one, author = {Иванов, Иван and Петров, Пётр}, title = {Книга}, edition = {2}}
@article{many, author = {Орлов, Олег and others}, title = {Статья}, year = 2001}
"""
FOLDED = {"metadata": {"tags": ["hide-cell"]}}
NOTEBOOK = notebook(
    text("# Тетрадь"),
    text("Текст.", **FOLDED),
    code("1", shown(image_png=picture()), **FOLDED),
    code("2", shown(text_html="<script></script>")),
)


def book(language="ru"):
    """An edition, for the words that only those have. Its source is in a folder of its own."""
    settings = f"""
        title = "Книга"
        id = "pseudo"
        language = "{language}"
        url = "https://example.org/"
        extends = "../source"
        bibliography = "refs.bib"
        chapters = ["first", "practice", "hw", "notebook"]
        withhold = ["hw"]
        parts = {{ "Начало" = "first" }}
    """
    return {
        "book.toml": settings,
        "refs.bib": BIBLIOGRAPHY,
        "languages/ru.toml": catalogue(),
        "sims/whole.py": WHOLE_SIM,
        "sims/file.py": FILE_SIM,
        "chapters/01-first.md": TEXT,
        "chapters/02-practice.md": PRACTICE,
        "chapters/hw.md": HOMEWORK,
        "chapters/notebook.ipynb": NOTEBOOK,
        "chapters/dot.svg": SVG,
        "../source/book.toml": 'title = "Исток"\nauthors = ["Автор"]\n',
        "../source/chapters/gone.md": "# Нет\n\n## Там {#sec:gone}\n\n$$y \\label{eq:gone}$$\n",
    }
