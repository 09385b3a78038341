# In the project's folder: Rscript tests/analyses/from_r/validation.R > tests/analyses/from_r/validation.txt
suppressMessages(library(pls))
set.seed(1)
cat("# Written by validation.R, with ", R.version.string, " and pls ", format(packageVersion("pls")), "\n", sep = "")

fit <- function(family, file, y, x, ncomp, scale) {
  data <- read.csv(file.path("xlpls/samples", paste0(file, ".csv")))
  Y <- data[[y]]
  X <- as.matrix(data[x])
  method <- c(PLS = "kernelpls", PCR = "svdpc")[[family]]
  model <- mvr(Y ~ X, ncomp, method = method, scale = scale, validation = "LOO")
  model$family <- family
  model$arguments <- sprintf(
    '%s[:, :], %s[:, :], %d, %s, "y=%s; x=%s; cv=loo"', file, file, ncomp,
    if (scale) "True" else "False", y, if (length(x) > 3) paste0(x[1], ":", rev(x)[1]) else paste(x, collapse = ",")
  )
  model
}

show <- function(model, formula, values, rows = seq_len(NROW(values))) {
  cat(sprintf("\n%s_%s(%s)\n", model$family, formula, model$arguments))
  for (i in rows) cat(i, ": ", paste(sprintf("%.10g", as.matrix(values)[i, ]), collapse = " "), "\n", sep = "")
}

# The randomization rule is kept only where no luck of the draw could change its answer at alpha = 0.01.
counts <- function(model) {
  flips <- function(alpha) selectNcomp(model, "randomization", nperm = 49999, alpha = alpha)
  least <- which.min(RMSEP(model, "CV")$val) - 1
  sure <- flips(0.003)
  c(least, selectNcomp(model, "onesigma"), if (sure == flips(0.022)) sure)
}

flowers <- names(iris)[1:4]
for (family in c("PLS", "PCR")) for (scale in c(FALSE, TRUE)) {
  for (y in flowers) {
    model <- fit(family, "iris", y, setdiff(flowers, y), 3, scale)
    show(model, "NCOMP", counts(model))
  }
  for (y in c("Y1", "Y2")) {
    model <- fit(family, "tutorial_distractors", y, paste0("X", 1:10), 10, scale)
    show(model, "NCOMP", counts(model))
  }
}

# Standardised models, whose scaling is redone in each fold.
for (family in c("PLS", "PCR")) {
  model <- fit(family, "tutorial_distractors", "Y1", paste0("X", 1:10), 3, TRUE)
  show(model, "FITTED", fitted(model)[, 1, 3], c(1, 20, 51))
  show(model, "CV_FITTED", model$validation$pred[, 1, 3], c(1, 20, 51))
  show(model, "RMSEP", t(RMSEP(model, c("train", "CV", "adjCV"))$val[, 1, ]))
}
