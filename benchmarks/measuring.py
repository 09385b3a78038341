"""Data to measure on, timing, and the printed tables."""

import time
from statistics import geometric_mean

import numpy as np

NCOMP = 10
TURNS = 3


def problem(rows, columns, responses=1, seed=0):
    """y and x driven by 15 factors of falling strength, with noise, offsets and mixed units."""
    rng = np.random.default_rng(seed)
    factors = rng.standard_normal((rows, 15)) * 0.85 ** np.arange(15)
    x = factors @ rng.standard_normal((15, columns)) + 0.1 * rng.standard_normal((rows, columns))
    y = factors @ rng.standard_normal((15, responses)) + 0.3 * rng.standard_normal(
        (rows, responses)
    )
    return y + 5, x * rng.uniform(0.5, 20, columns) + rng.uniform(-50, 50, columns)


def as_cells(values, letter="x"):
    return [[f"{letter}{j + 1}" for j in range(values.shape[1])], *values.tolist()]


def timed(work, budget=0.3):
    """The best time of as many runs as fit the budget, and the result. A slow job runs once."""
    best, spent, runs = np.inf, 0.0, 0
    while not runs or spent < budget or (runs < 3 and spent < 5 * budget):
        start = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - start
        best, spent, runs = min(best, seconds), spent + seconds, runs + 1
    return best, result


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def header(*columns):
    line(*columns)
    line(*["---"] * len(columns))


def line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


class Comparison:
    """A table of races, each against the fastest of several peers."""

    def __init__(self):
        self.ratios = []
        header("Work", "xlpls", "Fastest peer", "Its time", "Ratio")

    def race(self, name, ours, peers, tolerance=1e-8):
        """Every contestant returns numbers, which must agree to `tolerance` of the largest."""
        own_time, own = timed(ours)
        times = {}
        for peer, work in peers.items():
            times[peer], theirs = timed(work)
            if theirs is not None:
                limit = tolerance * np.abs(theirs).max()
                np.testing.assert_allclose(np.ravel(own), np.ravel(theirs), 0, limit, err_msg=peer)
        fastest = min(times, key=times.get)
        # Taking turns keeps a busy moment of the machine from falling on one side alone.
        for _ in range(TURNS if times[fastest] < 1 else 0):
            own_time = min(own_time, timed(ours, budget=0.1)[0])
            times[fastest] = min(times[fastest], timed(peers[fastest], budget=0.1)[0])
        self.ratios.append(times[fastest] / own_time)
        line(name, duration(own_time), fastest, duration(times[fastest]), f"{self.ratios[-1]:.1f}×")

    def summarise(self):
        print(
            f"\nGeometric mean {geometric_mean(self.ratios):.1f}×, least {min(self.ratios):.1f}×."
        )
