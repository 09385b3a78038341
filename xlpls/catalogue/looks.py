"""The colours and number formats that sheets and charts are declared with."""

INK, MUTED, RULE, PAPER, WARNING = "#1F3552", "#5F6B7A", "#C9D1DB", "#E8EDF3", "#B3261E"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#7A6A00", "#808080")
GUIDE, VARIABLE = "#98A2B0", "#A3282A"  # lines of reference, and arrows among rows
NEGATIVE, POSITIVE = "#F0A868", "#79B0DC"

PERCENT, WHOLE, FIXED = "0.0%", "#,##0", "0.000"
P_VALUE = '[<0.001]"< 0.001";0.000'
