"""Timing on a noisy machine: contestants take turns, and each keeps its best."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence


def best_times(
    contestants: Mapping[str, Callable[[], object]], seconds: float = 1.0
) -> dict[str, float]:
    """Each one's shortest time over at least three rounds. Call each once before, to warm it."""
    best = dict.fromkeys(contestants, float("inf"))
    deadline, rounds = time.perf_counter() + seconds, 0
    while rounds < 3 or time.perf_counter() < deadline:
        for name, contestant in contestants.items():
            # Something far behind will not catch up, and need not be waited for again.
            if rounds and best[name] > 0.5 and best[name] > 2 * sorted(best.values())[1]:
                continue
            began = time.perf_counter()
            contestant()
            best[name] = min(best[name], time.perf_counter() - began)
        rounds += 1
    return best


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def ratio(value: float, goal: float) -> str:
    return f"{value:.1f}×" + ("" if value >= goal else f" (goal {goal:g}×)")


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row at a time as the rows are measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
