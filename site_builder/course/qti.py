"""A quiz as a QTI 1.2 package, in the form that Canvas reads."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from site_builder.chapters.exercises.asked import Asked
from site_builder.core.archive import pack
from site_builder.core.cache import digest
from site_builder.core.strings import say_html
from site_builder.course.elements import decimal, document, tag
from site_builder.course.questions import FILES, Question, Quiz

_RESPONSE = "response1"
_DECIMALS = 4


def canvas_objection(asked: Asked) -> str:
    """Canvas rounds what a student types, which can take a right answer out of its range."""
    value, tolerance = asked.answer or (0, 0)
    if abs(round(value, _DECIMALS) - value) <= tolerance:
        return ""
    fix = "ask for it in other units"
    return f"Canvas rounds to {_DECIMALS} decimals, and so cannot take {value:.6g}; {fix}"


def qti_file(quiz: Quiz) -> bytes:
    # Canvas replaces a quiz that it has imported under the same identifier.
    identity = _identifier(quiz.identity, *(question.name for question in quiz.questions))
    section = tag(
        "section", *(_group(identity, each) for each in quiz.questions), ident="root_section"
    )
    assessment = tag("assessment", section, ident=identity, title=quiz.title)
    items = tag("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    main = f"{identity}/{identity}.xml"
    images = {f"images/{name}": data for name, data in quiz.files.items()}
    resources = [
        tag("resource", tag("file", href=main), identifier=identity, type="imsqti_xmlv1p2")
    ]
    resources += [
        tag(
            "resource",
            tag("file", href=path),
            identifier=_identifier(path),
            type="webcontent",
            href=path,
        )
        for path in images
    ]
    manifest = tag(
        "manifest",
        tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3")),
        tag("organizations"),
        tag("resources", *resources),
        identifier=f"{identity}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    return pack({"imsmanifest.xml": document(manifest), main: document(items), **images})


def _group(quiz: str, question: Question) -> Element:
    """Each student draws one of an exercise's sets of numbers."""
    items = [
        _item(_identifier(quiz, question.name, str(index)), question.title(index), asked)
        for index, asked in enumerate(question.sets)
    ]
    if len(items) == 1:
        return items[0]
    points = tag("selection_extension", tag("points_per_item", decimal(question.sets[0].points)))
    one = tag("selection_ordering", tag("selection", tag("selection_number", "1"), points))
    return tag("section", one, *items, ident=_identifier(quiz, question.name), title=question.name)


def _item(identity: str, title: str, asked: Asked) -> Element:
    is_single = sum(is_right for _, is_right, _ in asked.options) == 1
    kind = "numerical" if asked.answer else "multiple_choice" if is_single else "multiple_answers"
    facts = {"question_type": f"{kind}_question", "points_possible": decimal(asked.points)}
    fields = (
        tag("qtimetadatafield", tag("fieldlabel", k), tag("fieldentry", v))
        for k, v in facts.items()
    )
    # Canvas takes every number that has a condition for a right answer, so these cannot have one.
    usual = "".join(
        f"<p>{say_html('quiz.if_you_got', value=f'{value:.4g}')}</p>{words}"
        for value, _, words in asked.wrong
    )
    feedback = {"general_fb": asked.solution, "general_incorrect_fb": usual + "".join(asked.hints)}
    feedback |= {f"{at + 1}_fb": reason for at, (_, _, reason) in enumerate(asked.options)}
    feedback = {name: html for name, html in feedback.items() if html}
    score = tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return tag(
        "item",
        tag("itemmetadata", tag("qtimetadata", *fields)),
        tag("presentation", _material(asked.question), _response(asked, is_single)),
        tag("resprocessing", tag("outcomes", score), *_conditions(asked, is_single, feedback)),
        *(
            tag("itemfeedback", tag("flow_mat", _material(html)), ident=name)
            for name, html in feedback.items()
        ),
        ident=identity,
        title=title,
    )


def _response(asked: Asked, is_single: bool) -> Element:
    if asked.answer:
        blank = tag("render_fib", tag("response_label", ident="answer1"), fibtype="Decimal")
        return tag("response_str", blank, ident=_RESPONSE, rcardinality="Single")
    labels = (
        tag("response_label", _material(words), ident=str(at))
        for at, (words, _, _) in enumerate(asked.options, 1)
    )
    how_many = "Single" if is_single else "Multiple"
    return tag(
        "response_lid", tag("render_choice", *labels), ident=_RESPONSE, rcardinality=how_many
    )


def _conditions(asked: Asked, is_single: bool, feedback: dict[str, str]) -> Iterator[Element]:
    def showing(name: str, test: Element) -> Iterator[Element]:
        if name in feedback:
            shown = tag("displayfeedback", feedbacktype="Response", linkrefid=name)
            yield tag("respcondition", tag("conditionvar", test), shown, **{"continue": "Yes"})

    yield from showing("general_fb", tag("other"))
    for at in range(1, len(asked.options) + 1):
        yield from showing(f"{at}_fb", _is("varequal", at))
    full_marks = tag("setvar", "100", action="Set", varname="SCORE")
    right = tag("conditionvar", _is_right(asked, is_single))
    yield tag("respcondition", right, full_marks, **{"continue": "No"})
    yield from showing("general_incorrect_fb", tag("other"))


def _is_right(asked: Asked, is_single: bool) -> Element:
    if asked.answer:
        value, tolerance = asked.answer
        within = tag("and", _is("vargte", value - tolerance), _is("varlte", value + tolerance))
        return tag("or", _is("varequal", value), within)
    ticks = [
        (_is("varequal", at), is_right) for at, (_, is_right, _) in enumerate(asked.options, 1)
    ]
    if is_single:
        return next(tick for tick, is_right in ticks if is_right)
    return tag("and", *(tick if is_right else tag("not", tick) for tick, is_right in ticks))


def _is(relation: str, value: float) -> Element:
    return tag(relation, decimal(value), respident=_RESPONSE)


def _material(html: str) -> Element:
    html = html.replace(FILES, "%24IMS-CC-FILEBASE%24/images/")
    return tag("material", tag("mattext", html, texttype="text/html"))


def _identifier(*names: str) -> str:
    return f"i{digest(*names)[:24]}"
