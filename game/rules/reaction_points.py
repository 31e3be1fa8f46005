"""Choosing a point of a paused move."""

from game.geometry.stretches import Stretches


def points_worth_trying(stretches: Stretches, count: int = 4) -> list[float]:
    """Points spread evenly through the stretches, clear of their ends."""
    total = sum(end - start for start, end in stretches)
    points = [stretches[-1][1]] if not total else []
    for index in range(count if total else 0):
        wanted = total * (index + 0.5) / count
        for start, end in stretches:
            if wanted <= end - start:
                points.append(min(start + wanted, end))
                break
            wanted -= end - start
    return points
