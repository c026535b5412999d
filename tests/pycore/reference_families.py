"""The Poisson, multinomial and Cox families, against glmnet."""

import json
from pathlib import Path

from reference_tools import assert_close

import pycore


def family_cases(folder):
    cases = json.loads(Path(folder, "families.json").read_text(encoding="utf-8"))["cases"]
    return {f"{case['family']}-{case['l1_ratio']}": case for case in cases}


def check_family(folder, case):
    text = Path(folder, "data", f"{case['data']}.csv").read_text(encoding="utf-8")
    table, family = pycore.read_table(text, decimal="."), case["family"]
    y = table.names[-2:] if family == "cox" else table.names[-1]
    settings = {"family": family, "l1_ratio": case["l1_ratio"]}
    path = pycore.fit_path(table, y, alphas=[1, 0.3, 0.2], **settings)
    for fit in (pycore.fit(table, y, case["alpha"], **settings), path.at(case["alpha"])):
        got = {"coef": fit.coef, "intercept": fit.intercept}
        got["probabilities"] = [fit.predict(table)[row] for row in (0, 69, -29)]
        expected = {key: case[key] for key in got if key in case}
        assert_close(got, expected, {"abs": 1e-5, "zeros": "exact"})
        assert fit.converged
