"""Which columns are ratings, and on which scales.

`groups` finds the columns that share their answers, and `fitting` weighs the evidence on each
group. Each source of evidence has one module:

    known            wordings that answers.toml lists, with `spelling` for near ones
    intensity_words  "very", "a little" and "not" within other wordings
    rates            "twice a month", and amounts such as "1-2 hours"
    printed          codes beside the words
    neighbours       which answers go together in a grid
    ends             where a scale of bare numbers starts and stops
"""
