"""How the class did, for the report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from site_builder.chapters.keys import Question
from site_builder.course.homework.scores import Paper, Score

_MOST_MISTAKES = 5
_BANDS = 10


@dataclass(frozen=True)
class Summary:
    question: Question
    mean: float | None
    bars: list[tuple[str, int]]
    mistakes: list[tuple[str, int]]  # each as HTML, with how many made it


def summary_of(question: Question, papers: Sequence[Paper]) -> Summary:
    scores = [score for paper in papers for score in paper.scores if score.question is question]
    points = [score.points for score in scores if score.points is not None]
    bands = Counter(map(_band, scores))
    labels = ["Full points", "Some points", "No points", "No answer", "Still to mark"]
    bars = [(label, bands[label]) for label in labels if bands[label] or label in labels[:3:2]]
    mistakes = [each for score in scores for each in _mistakes_in(score)]
    words = dict(reversed(mistakes))
    commonest = Counter(kind for kind, _ in mistakes).most_common(_MOST_MISTAKES)
    mean = sum(points) / len(points) if points else None
    return Summary(question, mean, bars, [(words[kind], count) for kind, count in commonest])


def totals_in_bands(papers: Sequence[Paper], worth: float) -> list[tuple[str, int]]:
    """From the top down, of those whose marking is finished."""
    shares = (paper.total / worth for paper in papers if worth and not paper.to_mark)
    bands = Counter(min(int(share * _BANDS + 1e-9), _BANDS - 1) for share in shares)
    width = 100 // _BANDS
    return [
        (f"{band * width} to {(band + 1) * width - (band < _BANDS - 1)}%", bands[band])
        for band in reversed(range(_BANDS))
    ]


def _band(score: Score) -> str:
    if score.points is None:
        return "Still to mark"
    if score.points >= score.question.points:
        return "Full points"
    return "Some points" if score.points else "No answer" if score.is_blank else "No points"


def _mistakes_in(score: Score) -> Sequence[tuple[str, str]]:
    if score.points is None or score.points >= score.question.points:
        return ()
    if not (score.by_eye and score.by_eye.ticks):
        return score.verdict.mistakes
    ticks, criteria = score.by_eye.ticks, score.asked.criteria
    if score.asked.has_levels:
        return [(str(at), words) for at, (_, words) in enumerate(criteria) if at in ticks]
    return [
        (str(at), f"Missed: {words}") for at, (_, words) in enumerate(criteria) if at not in ticks
    ]
