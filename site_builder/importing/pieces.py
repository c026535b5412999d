"""Our blocks as text, and how the pieces of an exercise come together."""

import re
import textwrap
from dataclasses import dataclass, field

from site_builder.book.notebooks.reading import fenced
from site_builder.importing.context import Context

_FENCE = re.compile(r"(?ms)^( *)(`{3,})([^\n]*)\n.*?^\1\2$")


@dataclass
class Piece:
    text: str
    kind: str = ""  # exercise or solution, which may end in -start or -end
    label: str = ""  # the exercise's, as the source has it
    title: str = ""
    is_folded: bool = True
    own_label: str = ""
    held: list["Piece"] = field(default_factory=list)


def block(kind: str, body: str, title: str = "", label: str = "", marker: str = "!!!") -> str:
    words = " ".join(title.split())
    opener = (
        f"{marker} {kind}" + (f' "{words}"' if words else "") + (f" {{#{label}}}" if label else "")
    )
    return f"{opener}\n" + textwrap.indent(body.strip("\n") if body.strip() else "&nbsp;", "    ")


def captioned(kind: str, content: str, caption: str, label: str) -> str:
    return block(
        kind, f"{content or '&nbsp;'}\n\n{' '.join(caption.split()) or '&nbsp;'}", label=label
    )


def left_over(context: Context, line: int, what: str, typed: str) -> str:
    context.note(line, f"{what} has no counterpart here, and is shown as it was typed")
    return block("todo", fenced(typed, "text"), "Not carried over")


def anchor(label: str) -> str:
    return f'<span id="{label}"></span>'


def joined(context: Context, pieces: list[Piece]) -> str:
    texts, pieces = [], _gated(context, pieces)
    for at, piece in enumerate(pieces):
        after = next(
            (each for each in pieces[at + 1 :] if each.kind or each.text.strip()), Piece("")
        )
        if (
            piece.kind == "exercise"
            and after.kind == "solution"
            and after.label in ("", piece.label)
        ):
            texts.append(_exercise(context, piece, after))
            after.kind = "used"
        elif piece.kind == "exercise":
            title = f"Exercise: {piece.title}" if piece.title else "Exercise"
            label = piece.label and context.define(piece.label, "", piece.title or "this exercise")
            texts.append(f"\n{block('question', piece.text, title, label)}\n")
        elif piece.kind == "solution":
            label = piece.own_label and context.define(piece.own_label, "", "the solution")
            marker = "???" if piece.is_folded else "!!!"
            texts.append(f"\n{block('solution', piece.text, piece.title, label, marker)}\n")
        elif piece.kind not in ("used", "hidden"):
            texts.append(piece.text)
    return "\n".join(texts)


def _gated(context: Context, pieces: list[Piece]) -> list[Piece]:
    """All between a start and its end is the body of the start."""
    stack = [Piece("")]
    for piece in [*pieces, *[Piece("", "-end")] * 2]:
        if piece.kind.endswith("-start"):
            stack.append(piece)
        elif not piece.kind.endswith("-end"):
            stack[-1].held.append(piece)
        elif len(stack) > 1:
            ended = stack.pop()
            ended.kind = ended.kind.removesuffix("-start")
            ended.text = f"{ended.text}\n\n{joined(context, ended.held)}".strip("\n")
            stack[-1].held.append(ended)
    return stack[0].held


def _exercise(context: Context, question: Piece, solution: Piece) -> str:
    given = question.label or f"{context.page.name}-{len(context.labels)}"
    name = re.sub(r"[^\w-]", "-", given, flags=re.ASCII)
    name = context.define(given, "Exercise", question.title or "this exercise", "ex", name)[3:]
    mark = solution.own_label and anchor(context.define(solution.own_label, "", "the solution"))
    asked, answered = (_in_exercise(each.text) or "&nbsp;" for each in (question, solution))
    body = f"{asked}\n\nSolution: {mark}\n\n{answered}"
    return "\n" + block(f"exercise {name}", body, question.title) + "\n"


def _in_exercise(text: str) -> str:
    """None of its words may pass for our keywords, and what its cells set is the chapter's."""

    def words(part: str) -> str:
        return re.sub(r"(?m)^( {0,3}[A-Za-z]+(?: \d+)?):", r"\1\\:", part)

    pieces, position = [], 0
    for fence in _FENCE.finditer(text):
        kept = fence[0].replace("\n", f"\n{fence[1]}#| keep: true\n", 1)
        pieces += [
            words(text[position : fence.start()]),
            kept if fence[3] == "python show" else fence[0],
        ]
        position = fence.end()
    return "".join([*pieces, words(text[position:])]).strip("\n")
