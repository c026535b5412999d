"""A glmnet script that repeats the page's analysis from the tidy table.

Whatever came from the file enters it as a JSON string, which R reads as the same text.
"""

import json

from lib.your_data.python_script import NAMES, contest, listed
from lib.your_data.tidy import LEADING, TIDY, indicators
from pycore.analysis import Analysis, Design, Model, by_class

LOSSES = {
    "gaussian": """\
MEASURE <- "RMSE"; shown <- sqrt
loss <- function(score, rows) weighted.mean((y[rows] - score[rows, ])^2, weights[rows])""",
    "poisson": """\
MEASURE <- "deviance"; shown <- identity
loss <- function(score, rows) {
  weighted.mean(poisson()$dev.resids(y[rows], exp(score[rows, ]), 1), weights[rows])
}""",
    "cox": """\
MEASURE <- "partial log-loss, and held-out concordance"; shown <- identity
# Minus the log partial likelihood, with Breslow's rule for ties.
total_loss <- function(score, rows) {
  score <- score[rows, ] - max(score[rows, ])
  at_risk <- rev(cumsum(rev(tapply(weights[rows] * exp(score), y[rows], sum))))
  sum((weights * event)[rows] * (log(at_risk[as.integer(factor(y[rows]))]) - score))
}""",
    "classes": """\
MEASURE <- "log-loss"; shown <- identity
loss <- function(score, rows) {
  own <- match(y, attr(score, "classes"))
  if (ncol(score) == 1) score <- cbind(0, score)
  rows <- rows & !is.na(own)  # A class that did not train cannot be scored.
  score <- score[rows, , drop = FALSE] - apply(score[rows, , drop = FALSE], 1, max)
  right <- score[cbind(seq_len(sum(rows)), own[rows])]
  weighted.mean(log(rowSums(exp(score))) - right, weights[rows])
}""",
}

ERRORS = {
    "rows": """\
cv_error <- function(score, learn, test) loss(score, test)
held_error <- function(score) shown(loss(score, held))""",
    "cox": """\
# What the test rows add to the training rows' loss.
cv_error <- function(score, learn, test) {
  (total_loss(score, learn | test) - total_loss(score, learn)) / sum(weights[test])
}
held_error <- function(score) {
  survival::concordance(survival::Surv(y[held], event[held]) ~ score[held, ],
                        weights = weights[held], reverse = TRUE)$concordance
}""",
}

ANALYSIS = f"""\
# A gap, or a category that these rows lack, gets their mean.
encoded <- function(indicators, rows) {{
  columns <- lapply(seq({len(LEADING) + 1}, ncol(table)), function(position) {{
    cells <- table[[position]]
    categories <- indicators[[as.character(position)]]
    name <- names(table)[position]
    if (is.null(categories)) return(matrix(as.numeric(cells), dimnames = list(NULL, name)))
    own <- outer(replace(cells, !cells %in% cells[rows], NA), categories, "==") * 1
    colnames(own) <- sprintf("%s: %s", name, categories)
    own
  }})
  apply(do.call(cbind, columns), 2, function(x) replace(x, is.na(x), mean(x[rows], na.rm = TRUE)))
}}

spread <- function(x, w) sqrt(weighted.mean((x - weighted.mean(x, w))^2, w))

scaled <- function(X, rows) {{
  apply(X, 2, function(x) {{
    if (all(x[rows] == x[rows][1])) return(0 * x)
    (x - weighted.mean(x[rows], weights[rows])) / spread(x[rows], weights[rows])
  }})
}}

# For each alpha, a matrix: the intercept and then the coefficients, with a column for each class.
trained <- function(Z, rows, alphas, mix) {{
  Z <- Z[rows, , drop = FALSE]; w <- weights[rows]; target <- y[rows]
  if (FAMILY == "gaussian" && mix == 0) {{  # Exactly, and of minimum norm with no penalty.
    parts <- svd(Z * sqrt(w / sum(w)))
    aim <- crossprod(parts$u, (target - weighted.mean(target, w)) * sqrt(w / sum(w)))
    d <- parts$d
    return(lapply(alphas, function(alpha) {{
      inverse <- ifelse(d > 1e-10 * d[1], d / (d^2 + alpha), 0)
      rbind(weighted.mean(target, w), parts$v %*% (inverse * aim))
    }}))
  }}
  # glmnet calls the strength lambda and the mix alpha, and it rescales a Gaussian y.
  k <- if (FAMILY == "gaussian") mix + spread(target, w) * (1 - mix) else 1
  if (grepl("nomial", FAMILY)) target <- outer(target, sort(unique(target)), "==") * 1
  if (FAMILY == "cox") target <- survival::Surv(target + 1, event[rows])  # It refuses a time of 0.
  settings <- list(thresh = 1e-14, maxit = 1e7)
  if (packageVersion("glmnet") >= "5.0") settings <- list(control = settings, cox.ties = "breslow")
  if (FAMILY == "poisson") settings$offset <- offset[rows]
  model <- do.call(glmnet, c(list(cbind(Z, 0), target, FAMILY, weights = w, alpha = mix / k,
                                  lambda = k * alphas, standardize = FALSE), settings))
  each <- coef(model)
  if (!is.list(each)) each <- list(if (FAMILY == "cox") rbind(0, each) else each)
  lapply(pmin(seq_along(alphas), ncol(each[[1]])), function(i) {{
    sapply(each, function(path) path[seq_len(1 + ncol(Z)), i])
  }})
}}

scores <- function(X, learn, alphas, mix) {{
  Z <- scaled(X, learn)
  lapply(trained(Z, learn, alphas, mix), function(b) {{
    structure(cbind(1, Z) %*% b + offset, classes = sort(unique(y[learn])))
  }})
}}

# The chosen alpha, and its cross-validated loss.
tuned <- function(X, alphas, mix) {{
  each <- rbind(sapply(FOLDS, function(k) {{
    learn <- training & (if (FORWARD) fold < k else fold != k)
    sapply(scores(X, learn, alphas, mix), cv_error, learn, fold == k)
  }}))
  sizes <- sapply(FOLDS, function(k) sum(weights[fold == k]))
  mean <- apply(each, 1, weighted.mean, sizes)
  se <- apply(each, 1, spread, sizes) / sqrt(length(FOLDS) - 1)
  best <- which(mean <= min(mean) + if (RULE == "1se") se[which.min(mean)] else 0)[1]
  c(alphas[best], mean[best])
}}

X <- encoded(INDICATORS, training)
ESTIMATORS <- c(list("No features" = list(mix = 1, alphas = 1e30)), ESTIMATORS)
results <- t(sapply(ESTIMATORS, function(each) {{
  best <- tuned(X, each$alphas, each$mix)
  path <- scores(X, training, each$alphas[each$alphas >= best[1]], each$mix)
  c(alpha = best[1], CV = shown(best[2]), "held out" = held_error(path[[length(path)]]))
}}))
cat("The chosen penalties, and their ", MEASURE, ":\\n", sep = "")
print(results, digits = 8)

everything <- rep(TRUE, nrow(table))
X <- encoded(FINAL_INDICATORS, everything)
alphas <- with(ESTIMATORS[[CHOSEN]], alphas[alphas >= results[CHOSEN, "alpha"]])
path <- trained(scaled(X, everything), everything, alphas, ESTIMATORS[[CHOSEN]]$mix)
per_sd <- path[[length(path)]][-1, , drop = FALSE]
rownames(per_sd) <- colnames(X)
cat(CHOSEN, "on all the rows, per standard deviation:\\n")
print(per_sd)

# The gap is a share of the largest coefficient.
gap <- max(abs(per_sd - ON_THE_PAGE)) / max(abs(ON_THE_PAGE), 1e-300)
cat("Largest gap from the page's coefficients:", gap, "\\n")
"""


def _indicators(design: Design) -> str:
    parts = (
        f'"{position + 1}" = as.character(c({json.dumps(categories)[1:-1]}))'
        for position, categories in indicators(design).items()
    )
    return "list(" + ",\n  ".join(parts) + ")"


def r_script(analysis: Analysis, rule: str, estimator: str, model: Model) -> str:
    study = analysis.study
    grids = ",\n".join(
        f'  "{name}" = list(mix = {mix!r}, alphas = c({listed(alphas)}))'
        for name, (mix, alphas) in contest(analysis, rule).items()
    )
    return f"""\
# Repeats the page's analysis: the tuning, the held-out scores, and the refit to all the rows.
# Download the page's tidy table, and run this beside it. It needs glmnet 4.1 or later.
library(glmnet)

PATH <- "{TIDY}"
if (!file.exists(PATH)) stop("There is no ", PATH, " here. Download the page's tidy table.")

FAMILY <- "{study.family}"
FOLDS <- c({", ".join(map(str, study.folds.tested))})
FORWARD <- {str(study.folds.forward).upper()}  # If so, a fold learns from earlier ones.
CHOSEN <- "{NAMES[estimator]}"
RULE <- "{rule}"

# By a column's position, its categories that have an indicator: in training, and in all the rows.
INDICATORS <- {_indicators(analysis.design)}
FINAL_INDICATORS <- {_indicators(model.design)}

# Each estimator's l1_ratio, and the values of the book's alpha to try.
ESTIMATORS <- list(
{grids})

ON_THE_PAGE <- c({listed(value for coef in by_class(model.fit.coef_std) for value in coef)})

table <- read.csv(PATH, colClasses = "character", na.strings = NULL, check.names = FALSE,
                  encoding = "UTF-8")
training <- table[[2]] == "training"
held <- table[[2]] == "held out"
fold <- as.numeric(table[[3]])
weights <- as.numeric(table[[4]])
offset <- log(as.numeric(table[[5]]))
y <- {"log" if study.outcome.kind == "log" else ""}(as.numeric(table[[6]]))
event <- as.numeric(table[[7]])

{LOSSES["classes" if study.classes else study.family]}
{ERRORS["cox" if study.family == "cox" else "rows"]}

{ANALYSIS}"""
