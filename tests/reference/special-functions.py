"""Writes special-functions.tsv with mpmath 1.3, at 60 digits: python3 special-functions.py

A row is a function, its argument x, its two values, and its shapes. The values are the lower and
the upper tail, or for logGamma the function and its derivative.
"""

from pathlib import Path
from typing import Iterator

import mpmath as mp

mp.mp.dps = 60


def series(top: list[mp.mpf], bottom: mp.mpf, x: mp.mpf) -> mp.mpf:
    return mp.hyper(top, [bottom], x, maxterms=10**6)


def gamma_lower(a: mp.mpf, x: mp.mpf) -> mp.mpf:
    """DLMF 8.5.1"""
    return x**a * mp.exp(-x) / mp.gamma(a + 1) * series([1], a + 1, x)


def beta_lower(a: mp.mpf, b: mp.mpf, x: mp.mpf) -> mp.mpf:
    """DLMF 8.17.8"""
    return x**a * (1 - x) ** b / (a * mp.beta(a, b)) * series([a + b, 1], a + 1, x)


def rows() -> Iterator[tuple]:
    for z in [-37, -20, -5.5, -1e-9, 0.7, 8.5, 30]:
        yield "normal", z, mp.ncdf(z), mp.ncdf(-z)
    for shape, points in {
        0.001: [1e-300, 1e-5, 3],
        0.5: [1e-20, 0.4, 60],
        7.3: [0.001, 7, 45],
        400: [120, 400, 600],
        1e6: [995e3, 1e6, 1006e3],
        2e8: [1.999e8, 2.0003e8],
    }.items():
        for x in points:
            lower = gamma_lower(mp.mpf(shape), mp.mpf(x))
            yield "gamma", x, lower, 1 - lower, shape
    for (a, b), points in {
        (0.002, 0.002): [1e-200, 0.3, 0.999],
        (0.5, 0.5): [1e-12, 0.75],
        (0.5, 2): [4.4e-21],
        (2, 11): [1e-100, 0.2, 0.99],
        (0.1, 5000): [1e-9, 0.004],
        (900, 400): [0.45, 0.7, 0.8],
        (3e4, 7e4): [0.29, 0.3, 0.308],
    }.items():
        for x in points:
            lower = beta_lower(mp.mpf(a), mp.mpf(b), mp.mpf(x))
            yield "beta", x, lower, 1 - lower, a, b
    for x in [1e-300, 0.001, 0.5, 1.000001, 2.5, 171.7, 1e15]:
        yield "logGamma", x, mp.loggamma(x), mp.digamma(x)


lines = ["\t".join([name, *(repr(float(x)) for x in numbers)]) for name, *numbers in rows()]
Path(__file__).with_suffix(".tsv").write_text("\n".join(lines) + "\n")
