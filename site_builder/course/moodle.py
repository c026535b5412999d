"""A quiz as Moodle XML. Each exercise has a category, from which a quiz can draw at random."""

import base64
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from site_builder.chapters.exercises.asked import Asked
from site_builder.course.elements import decimal, document, tag
from site_builder.course.questions import FILES, Quiz


def moodle_file(quiz: Quiz) -> bytes:
    return document(tag("quiz", *_questions(quiz)))


def _questions(quiz: Quiz) -> Iterator[Element]:
    for question in quiz.questions:
        # With no $course$ in front, it goes into the bank that the lecturer is importing to.
        names = (name.replace("/", "//") for name in (quiz.title, question.chapter, question.name))
        category = tag("category", tag("text", "/".join(["top", *names])))
        yield tag("question", category, type="category")
        for index, asked in enumerate(question.sets):
            yield tag(
                "question",
                tag("name", tag("text", question.title(index))),
                _html(quiz, "questiontext", asked.question),
                _html(quiz, "generalfeedback", asked.solution),
                tag("defaultgrade", decimal(asked.points)),
                *(_numbers(quiz, asked) if asked.answer else _options(quiz, asked)),
                *(_html(quiz, "hint", hint) for hint in asked.hints),
                type="numerical" if asked.answer else "multichoice",
            )


def _numbers(quiz: Quiz, asked: Asked) -> Iterator[Element]:
    right = [(*asked.answer, "")] if asked.answer else []
    for index, (value, tolerance, feedback) in enumerate([*right, *asked.wrong]):
        parts = tag("text", decimal(value)), tag("tolerance", decimal(tolerance))
        yield tag(
            "answer", *parts, _html(quiz, "feedback", feedback), fraction="0" if index else "100"
        )


def _options(quiz: Quiz, asked: Asked) -> Iterator[Element]:
    rights = sum(is_right for _, is_right, _ in asked.options)
    yield tag("single", "true" if rights == 1 else "false")
    yield tag("shuffleanswers", "false")  # reasons may speak of the options by their order
    yield tag("answernumbering", "abc")
    # Where several are right, a wrong tick must cost something, or ticking all would score in full.
    shares = {True: f"{100 / rights:.7g}", False: "0" if rights == 1 else "-100"}
    for words, is_right, reason in asked.options:
        answer = _html(quiz, "answer", words)
        answer.set("fraction", shares[is_right])
        answer.append(_html(quiz, "feedback", reason))
        yield answer


def _html(quiz: Quiz, name: str, html: str) -> Element:
    files = (
        tag("file", base64.b64encode(data).decode(), name=file, path="/", encoding="base64")
        for file, data in quiz.files.items()
        if FILES + file in html
    )
    return tag(name, tag("text", html.replace(FILES, "@@PLUGINFILE@@/")), *files, format="html")
