"""Which scenario comes next."""

from collections import Counter

from app.rules.state import Match


def next_draw(match: Match) -> tuple[int, int] | None:
    """The draw's index and its revision, or None when every scenario has been skipped."""
    for index in _undone_draws(match):
        answer = match.draws[index].answer
        if answer is None or answer.team is match.turn.team:
            return index, match.draws[index].revision
    revision = _least_dealt(match, match.skipped)
    return None if revision is None else (len(match.draws), revision)


def replacement(match: Match, revision: int) -> int | None:
    return _least_dealt(match, match.skipped | {revision})


def _standing_draws(match: Match) -> list[int]:
    """The draws that have not been undone, latest first."""
    return [move.draw for move in match.position.standing_moves() if move.draw is not None]


def _undone_draws(match: Match) -> list[int]:
    dealt = _standing_draws(match)
    latest = match.draws[dealt[0]].revision if dealt else None
    choice_left = len(set(match.setup.deck) - match.skipped) > 1
    return [
        index
        for index, draw in enumerate(match.draws)
        if index not in dealt
        and draw.revision not in match.skipped
        and not (choice_left and draw.revision == latest)
    ]


def _least_dealt(match: Match, left_out: frozenset[int]) -> int | None:
    times = Counter(draw.revision for draw in match.draws)
    earlier = [index for index in _standing_draws(match) if index != match.turn.draw]
    latest = match.draws[earlier[0]].revision if earlier else None
    revealed = {match.draws[i].revision for i in _undone_draws(match) if match.draws[i].answer}
    return min(
        (revision for revision in match.setup.deck if revision not in left_out),
        key=lambda revision: (revision == latest, revision in revealed, times[revision]),
        default=None,
    )
