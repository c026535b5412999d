"""A whole analysis in four steps, of the reader's own table or else of a synthetic example.

The statistics are in `pycore.analysis`. Each step draws some of what that finds.
"""

from lib.estimators import ESTIMATORS, estimator_menu
from lib.your_data.example import EXAMPLES, example_text, new_flats
from lib.your_data.fitting import PENALTY, fit_step
from lib.your_data.judging import judge_step
from lib.your_data.layout import laid_out
from lib.your_data.looking import look_step, unread_step
from lib.your_data.using import use_step
from lib.your_data.workflow import Request, look_at, tuned
from pycore import InputError, portion
from pycore.sim import Menu, MultiSelect, NewSample, Slider, Upload, Uploaded, View, Work, sim
from pycore.table import MOST_MEGABYTES

STEPS = {"look": "Look", "fit": "Fit", "judge": "Judge", "use": "Use"}
SPLITS = {
    "proposed": "As proposed",
    "random": "At random",
    "last": "The last rows",
    "first": "The first rows",
    "column": "As the file marks them",
}
ON_ARRIVAL = {"step": "look", "split": "proposed", "penalty": 1, "new": ""}


@sim(
    "Your data",
    caption=r"Your file is read in this page and sent nowhere. Until you bring one, the figure "
    r"shows synthetic flats. The penalty is $\alpha$, on standardized columns, and the elastic "
    r"net is an even mix once the target is standardized. The slider moves the coefficients but "
    r"not the later steps.",
    controls=[
        PENALTY,
        Upload("file", "Your table", MOST_MEGABYTES, sets=ON_ARRIVAL),
        Menu("example", "Example", EXAMPLES),
        Menu("decimal", "Decimal mark"),
        Menu("target", "Target"),
        Menu("kind", "Predict it as"),
        Menu("event", "The event"),
        MultiSelect("uses", "Columns"),
        Menu("page", "Columns on show"),
        Menu("rows", "Training rows"),
        Menu("split", "Hold out", SPLITS, "random"),
        Slider("held", "Share held out", 10, 50, 25, step=5, whole=True, unit="%"),
        Menu("gaps", "Missing values", {"drop": "Leave the row out", "fill": "Fill them in"}),
        estimator_menu(),
        Menu("rule", "Choose α by", {"min": "Lowest CV error", "1se": "One standard error"}),
        NewSample(label="New split"),
        Menu("step", "Step", STEPS, "fit", steps=True),
        Upload("new", "Rows to predict", MOST_MEGABYTES),
    ],
    presets={
        "Too good to be true": {"example": "leak", "step": "look"},
        "Predict the future": {"example": "drift", "split": "last", "step": "judge"},
    },
    precompute=["estimator"],
)
def view(
    penalty: float,
    file: Uploaded,
    example: str,
    decimal: str | None,
    target: str | None,
    kind: str | None,
    event: str | None,
    uses: tuple[str, ...] | None,
    page: str | None,
    rows: str | None,
    split: str,
    held: int,
    gaps: str,
    estimator: str,
    rule: str,
    seed: int,
    step: str,
    new: Uploaded,
) -> Work[View]:
    asked = Request(decimal, target, kind, event, uses or (), split, held, gaps, seed)
    method = ESTIMATORS[estimator]
    try:
        work = look_at(file or example_text(example), asked, is_example=not file)
        look = yield from portion(work, 0.0, 1.0 if step == "look" else 0.05)
    except InputError as error:
        return laid_out(unread_step(error, asked), "look", file, example)
    if step == "look" or not look.study:
        return laid_out(
            look_step(look, asked, page, file.filename), "look", file, example, look.study
        )

    analysis = yield from portion(tuned(look.study, rows), 0.05, 1.0 if step == "fit" else 0.8)
    if isinstance(analysis, View):  # It asks whether to wait, or says what went wrong.
        return laid_out(analysis, "asking", file, example)
    if step == "fit":
        drawing = fit_step(look, analysis, method, rule, penalty)
    elif step == "judge":
        drawing = judge_step(look, analysis, method, rule)
    else:
        drawing = use_step(look, analysis, method, rule, file, new or ("" if file else new_flats()))
    return laid_out((yield from portion(drawing, 0.8, 1.0)), step, file, example, look.study)
