"""A penalty as other books and libraries write it."""

import pycore


def read_penalty(
    convention: str, value: float, mix: float, n: int, linear: bool, y_sd: float
) -> tuple[float, float]:
    """pycore's α and mix, from a strength and a mix in any convention."""
    if convention == "lambda":
        ratio = pycore.from_lambda_mix(mix)
        return pycore.from_lambda(value, n, ratio), ratio
    if convention == "glmnet":
        return pycore.from_glmnet(value, mix, y_sd)
    if convention == "sklearn" and not linear:
        return pycore.from_sklearn("LogisticRegression", n, C=value, l1_ratio=mix)
    if convention == "sklearn" and not mix:
        return pycore.from_sklearn("Ridge", n, alpha=value)
    return value, mix


def calls_for(alpha: float, ratio: float, n: int, family: pycore.Family, y_sd: float) -> str:
    """A line of code for the same fit in pycore, scikit-learn and glmnet."""
    name, arguments = pycore.to_sklearn(alpha, n, ratio, family)
    in_r, mix_in_r = pycore.to_glmnet(alpha, ratio, y_sd)
    mixed_classifier = family == "binomial" and ratio > 0
    written = [f"{key}={given:.6g}" for key, given in arguments.items()]
    written += ['solver="saga"'] * mixed_classifier
    older = ['# Before scikit-learn 1.8, add penalty="elasticnet", or l1_ratio is ignored.']
    lines = [
        f'pycore.fit(X, y, alpha={alpha:.6g}, l1_ratio={ratio:.6g}, family="{family}")',
        f"make_pipeline(StandardScaler(), {name}({', '.join(written)}))",
        *older * mixed_classifier,
        f'glmnet(X, y, family = "{family}", lambda = {in_r:.6g}, alpha = {mix_in_r:.6g})',
    ]
    return "\n".join(lines)
