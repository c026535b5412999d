"""The converted pieces of a page, and how those of an exercise come together."""

import re
from dataclasses import dataclass, field

from site_builder.importing.context import Context
from site_builder.importing.spelling import anchor_for, block

_FENCE = re.compile(r"(?ms)^(?P<margin> *)(?P<ticks>`{3,})(?P<info>[^\n]*)\n.*?^\1\2$")


@dataclass
class Piece:
    text: str
    kind: str = ""  # exercise, solution or hidden, which may end in -start or -end
    label: str = ""  # the exercise's, as the source has it
    title: str = ""
    own_label: str = ""  # a solution's
    held: list["Piece"] = field(default_factory=list)


def joined(context: Context, pieces: list[Piece]) -> str:
    texts, pieces = [], _gated(context, pieces)
    taken: Piece | None = None
    for at, piece in enumerate(pieces):
        if piece is taken or piece.kind == "hidden":
            continue
        if piece.kind == "exercise":
            taken = _solution_among(pieces[at + 1 :], piece)
            whole = _exercise(context, piece, taken) if taken else _question(context, piece)
            texts.append(f"\n{whole}\n")
        elif piece.kind == "solution":
            label = piece.own_label and context.define(piece.own_label, "", "the solution")
            texts.append(f"\n{block('solution', piece.text, piece.title, label, '???')}\n")
        else:
            texts.append(piece.text)
    return "\n".join(texts)


def _gated(context: Context, pieces: list[Piece]) -> list[Piece]:
    """All between a start and its end is the body of the start."""
    stack = [Piece("")]

    def close() -> None:
        ended = stack.pop()
        ended.kind = ended.kind.removesuffix("-start")
        ended.text = f"{ended.text}\n\n{joined(context, ended.held)}".strip("\n")
        stack[-1].held.append(ended)

    for piece in pieces:
        if piece.kind.endswith("-start"):
            stack.append(piece)
        elif not piece.kind.endswith("-end"):
            stack[-1].held.append(piece)
        elif len(stack) > 1:
            close()
    while len(stack) > 1:
        close()
    return stack[0].held


def _solution_among(later: list[Piece], exercise: Piece) -> Piece | None:
    """Only one that comes straight after it."""
    after = next((each for each in later if each.kind or each.text.strip()), Piece(""))
    return after if after.kind == "solution" and after.label in ("", exercise.label) else None


def _question(context: Context, piece: Piece) -> str:
    noun = context.whole.say("name.exercise")
    title = f"{noun}: {piece.title}" if piece.title else noun
    label = piece.label and context.define(piece.label, "", piece.title or "this exercise")
    return block("question", piece.text, title, label)


def _exercise(context: Context, question: Piece, solution: Piece) -> str:
    given = question.label or f"{context.page.name}-{len(context.labels)}"
    name = re.sub(r"[^\w-]", "-", given, flags=re.ASCII)
    label = context.define(given, "Exercise", question.title or "this exercise", "ex", name)
    mark = anchor_for(context, solution.own_label, "the solution")
    body = f"{_in_exercise(question.text)}\n\nSolution: {mark}\n\n{_in_exercise(solution.text)}"
    return block(f"exercise {label.removeprefix('ex:')}", body, question.title)


def _in_exercise(text: str) -> str:
    """None of its words may pass for our keywords, and what its cells set is the chapter's."""

    def without_keywords(words: str) -> str:
        return re.sub(r"(?m)^( {0,3}[A-Za-z]+(?: \d+)?):", r"\1\\:", words)

    pieces, position = [], 0
    for fence in _FENCE.finditer(text):
        code = fence[0]
        if fence["info"] == "python show":
            code = code.replace("\n", f"\n{fence['margin']}#| keep: true\n", 1)
        pieces += [without_keywords(text[position : fence.start()]), code]
        position = fence.end()
    return "".join([*pieces, without_keywords(text[position:])]).strip("\n") or "&nbsp;"
