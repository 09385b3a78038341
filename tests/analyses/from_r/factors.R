# In the project's folder: Rscript tests/analyses/from_r/factors.R > tests/analyses/from_r/factors.txt
suppressMessages(library(psych))
cat("# Written by factors.R, with ", R.version.string, " and psych ", format(packageVersion("psych")), "\n", sep = "")

show <- function(call, values, tolerance = "0.0001") {
  cat("\n", call, " within ", tolerance, "\n", sep = "")
  for (i in seq_len(nrow(values))) cat(i, ": ", paste(sprintf("%.7g", values[i, ]), collapse = " "), "\n", sep = "")
}
# The largest factor first, each with a positive sum.
arranging <- function(pattern) {
  turn <- diag(ncol(pattern))[, order(-colSums(pattern^2)), drop = FALSE]
  sweep(turn, 2, sign(colSums(pattern %*% turn)), "*")
}
rotated <- function(loadings, oblique) {
  pattern <- unclass(varimax(unclass(loadings), eps = 1e-14)$loadings)
  turn <- if (oblique) promax(pattern)$rotmat else diag(ncol(pattern))
  turn <- turn %*% arranging(pattern %*% turn)
  list(pattern = pattern %*% turn, phi = solve(crossprod(turn)), shared = rowSums(pattern^2))
}
ml <- function(...) factanal(..., rotation = "none", control = list(opt = list(factr = 10)))

x <- as.matrix(read.csv("xlpls/samples/loyalty.csv")[, 3:19])
fit <- ml(x, 4)
r <- rotated(fit$loadings, TRUE)
show("FACTOR_LOADINGS(loyalty[:, 2:], 4)", cbind(r$pattern, r$shared, fit$uniquenesses), "0.002")
show("FACTOR_CORRELATIONS(loyalty[:, 2:], 4)", r$phi, "0.002")
show("FACTOR_STRUCTURE(loyalty[:, 2:], 4)", (r$pattern %*% r$phi)[1:3, ], "0.002")
show("FACTOR_SCORES(loyalty[:, 2:], 4)", factor.scores(x, r$pattern, r$phi, method = "Thurstone")$scores[1:4, ], "0.002")
psych_fit <- fa(x, 4, fm = "ml", rotate = "none")
# psych's own RMSEA divides χ² by n, and not by Steiger and Lind's n - 1.
rmsea <- sqrt((fit$STATISTIC / fit$dof - 1) / (nrow(x) - 1))
show("FACTOR_FIT(loyalty[:, 2:], 4)", cbind(c(fit$STATISTIC, fit$dof, fit$PVAL, rmsea, psych_fit$TLI, psych_fit$rms)))

axes <- fa(x, 4, fm = "pa", rotate = "none", min.err = 1e-12, max.iter = 5000)
r <- rotated(axes$loadings, FALSE)
show('FACTOR_LOADINGS(loyalty[:, 2:], 4, "extraction=principal_axis; rotation=varimax")', cbind(r$pattern, r$shared))
variances <- colSums(r$pattern^2)
show('FACTOR_VARIANCE(loyalty[:, 2:], 4, "extraction=principal_axis; rotation=varimax")', cbind(variances, variances / 17, cumsum(variances) / 17))

# With the first rating as a weight.
weighted <- ml(covmat = cov.wt(x[, -1], x[, 1], cor = TRUE)$cor, factors = 3)
r <- rotated(weighted$loadings, FALSE)
show('FACTOR_LOADINGS(loyalty[:, 2:], 3, "weights=quality1; rotation=varimax")', cbind(r$pattern, r$shared))

# A Heywood case: petal length reaches the least uniqueness.
flowers <- factanal(iris[, 1:4], 1)
show("FACTOR_LOADINGS(iris[:, :], 1)", cbind(flowers$loadings %*% arranging(flowers$loadings), 1 - flowers$uniquenesses), "0.001")
