# In the project's folder: Rscript tests/analyses/from_r/surveys.R > tests/analyses/from_r/surveys.txt
suppressMessages(library(psych))
cat("# Written by surveys.R, with ", R.version.string, " and psych ", format(packageVersion("psych")), "\n", sep = "")

# A simulated survey: two opinions behind six ratings with gaps, and three sites of unequal spread.
set.seed(7)
n <- 180
site <- rep(c("East", "North", "West"), c(90, 60, 30))
food <- rnorm(n, (site == "West") * 1.3, ifelse(site == "North", 1.4, 0.8))
staff <- 0.45 * food + rnorm(n, 0, 0.9)
rate <- function(z, middle) pmin(5, pmax(1, round(middle + z + rnorm(n, 0, 0.7))))
items <- data.frame(
  Taste = rate(food, 3.8), Freshness = rate(food, 3.2), Variety = rate(food, 2.6),
  Courtesy = rate(staff, 3.9), Speed = rate(staff, 2.8), Advice = rate(staff, 3.3)
)
complete <- 1:100
for (j in 1:6) items[sample(101:n, 12), j] <- NA
recommend <- pmin(10, pmax(0, round(7 + 1.5 * food + rnorm(n, 0, 1.5))))
weight <- round(runif(n, 0.4, 2.5), 2)
travel <- sample(c("Bus", "Car", "Train", NA), n, TRUE, c(0.3, 0.45, 0.2, 0.05))
write.csv(cbind(items, Recommend = recommend, Site = site, Travel = travel, Weight = weight),
          "tests/analyses/from_r/diners.csv", row.names = FALSE, na = "", quote = FALSE)

show <- function(call, values, rows = seq_len(nrow(values))) {
  cat("\n", call, "\n", sep = "")
  for (i in seq_along(rows)) cat(rows[i], ": ", paste(sprintf("%.10g", values[i, ]), collapse = " "), "\n", sep = "")
}
signed <- function(loadings) {
  loadings <- unclass(loadings)[, order(-colSums(loadings^2))]
  sweep(loadings, 2, sign(colSums(loadings)), "*")
}
ratings <- "items=Taste:Advice"

welch <- t(sapply(items, function(x) with(oneway.test(x ~ site), c(statistic, parameter, p.value))))
show(sprintf('SURVEY_SEGMENT_TESTS(diners[:, :], None, "%s; by=Site")', ratings),
     cbind(welch, p.adjust(welch[, 4], "holm")))

by_site <- function(x, w = rep(1, n)) {
  sapply(list(TRUE, site == "East", site == "North", site == "West"),
         function(own) weighted.mean(x[own], w[own], na.rm = TRUE))
}
show(sprintf('SURVEY_SEGMENTS(diners[:, :], None, None, "%s; by=Site; weights=Weight")', ratings),
     t(sapply(items, by_site, weight)))
show(sprintf('SURVEY_SEGMENT_TOP_TWO(diners[:, :], None, "%s; by=Site")', ratings),
     t(sapply(items, function(x) by_site(x >= 4))))

answers <- names(sort(-table(travel)))
show('SURVEY_FREQUENCIES(diners[:, :], None, "by=Site; weights=Weight")',
     t(sapply(answers, function(a) c(sum(travel == a, na.rm = TRUE), by_site(travel == a, weight)))))

crossed <- function(counts) with(chisq.test(counts), c(statistic, parameter, p.value, sqrt(statistic / sum(counts) / 2)))
show('SURVEY_CHOICE_TESTS(diners[:, :], None, "by=Site")', rbind(crossed(table(travel, site))))
sizes <- tapply(weight[!is.na(travel)], site[!is.na(travel)], function(w) sum(w)^2 / sum(w^2))
effective <- sweep(prop.table(xtabs(weight ~ travel + site), 2), 2, sizes, "*")
show('SURVEY_CHOICE_TESTS(diners[:, :], None, "by=Site; weights=Weight")', rbind(crossed(effective)))

net <- function(own, w) {
  x <- recommend[own]
  w <- w[own]
  up <- weighted.mean(x >= 9, w)
  down <- weighted.mean(x <= 6, w)
  size <- sum(w)^2 / sum(w^2)
  adjusted <- (size * c(up, down) + 3 / 4) / (size + 3)
  centre <- adjusted[1] - adjusted[2]
  margin <- qnorm(0.975) * sqrt((sum(adjusted) - centre^2) / (size + 3))
  c(length(x), up, 1 - up - down, down, 100 * c(up - down, centre - margin, centre + margin))
}
groups <- list(TRUE, site == "East", site == "North", site == "West")
show('SURVEY_NPS(diners[:, :], None, "by=Site") within 1e-6', t(sapply(groups, net, rep(1, n))))
show('SURVEY_NPS(diners[:, :], None, "by=Site; weights=Weight") within 1e-6', t(sapply(groups, net, weight)))

alphas <- function(options, rows) {
  found <- alpha(items[rows, ])
  call <- sprintf('SURVEY_ALPHA(diners[:, 0:6], "%s")', options)
  show(call, cbind(found$total$raw_alpha), 1)
  show(call, cbind(found$alpha.drop$raw_alpha, found$item.stats$r.drop), 2:7)
}
alphas("missing=drop", complete.cases(items))
alphas("missing=impute", TRUE) # pair by pair, as psych does

pearson <- cor(items, use = "pairwise")
two_step <- function(x) suppressWarnings(polychoric(x, global = FALSE, correct = 0, progress = FALSE))$rho
latent <- two_step(items)
show(sprintf('SURVEY_PARALLEL(diners[:, :], None, "%s")', ratings), cbind(eigen(pearson)$values[1:4]))
show(sprintf('SURVEY_PARALLEL(diners[:, :], None, "%s; correlation=polychoric") within 1e-3', ratings),
     cbind(eigen(latent)$values[1:4]))

two <- function(r) with(eigen(r), vectors[, 1:2] %*% diag(sqrt(values[1:2])))
sorted <- function(l) l[order(apply(abs(l), 1, which.max), -apply(abs(l), 1, max)), ]
oblique <- promax(varimax(two(pearson), eps = 1e-14)$loadings)
show(sprintf('SURVEY_LOADINGS(diners[:, :], None, 2, "%s; rotation=promax") within 1e-5', ratings),
     sorted(signed(oblique$loadings)))
turn <- solve(oblique$rotmat)
show(sprintf('SURVEY_COMPONENT_CORRELATIONS(diners[:, :], None, 2, "%s; rotation=promax") within 1e-5', ratings),
     abs(turn %*% t(turn)))

ml <- factanal(covmat = pearson, factors = 2, rotation = "none", control = list(opt = list(factr = 1)))
show(sprintf('SURVEY_LOADINGS(diners[:, :], None, 2, "%s; extraction=ml") within 1e-3', ratings),
     sorted(signed(promax(varimax(ml$loadings, eps = 1e-14)$loadings)$loadings)))
axes <- fa(pearson, 2, fm = "pa", rotate = "none", min.err = 1e-12, max.iter = 5000)
show(sprintf('SURVEY_LOADINGS(diners[:, :], None, 2, "%s; extraction=principal_axis; rotation=varimax") within 1e-3', ratings),
     sorted(signed(varimax(axes$loadings, eps = 1e-14)$loadings)))

latent <- two_step(items[complete, ])
show('PCA_LOADINGS(diners[0:100, 0:6], 2, True, "correlation=polychoric") within 1e-3', two(latent)[, 1, drop = FALSE] * sign(sum(two(latent)[, 1])))
