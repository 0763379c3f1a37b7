"""Draws the chart of head starts for the benchmarks' README."""

from collections.abc import Iterator, Mapping, Sequence

_COLOURS = {1: "#14634a", 2: "#1565d8", 3: "#b8480c", 4: "#7a3e9d"}
_TOP, _BOTTOM, _WIDTH = 56, 276, 290


def head_start_chart(cards: Sequence[int], shares: Mapping[tuple[str, int], Sequence[float]]) -> str:
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 360"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="760" height="360" rx="12" fill="#fdf9f0"/>',
        _text(380, 26, "Games won by the slower player, by their head start in cards", 'font-size="16"'),
    ]
    for left, game in ((60, "spit"), (440, "speed")):
        parts += _panel(left, game, cards, {apart: shares[game, apart] for apart in _COLOURS})
    for index, (apart, colour) in enumerate(_COLOURS.items()):
        parts.append(
            _text(155 + 150 * index, 338, f"● {apart} level{'s' * (apart > 1)} slower", f'fill="{colour}"')
        )
    return "\n".join([*parts, "</svg>\n"])


def _panel(left: int, game: str, cards: Sequence[int], lines: Mapping[int, Sequence[float]]) -> Iterator[str]:
    across = [left + _WIDTH * count / cards[-1] for count in cards]
    yield _text(left + _WIDTH / 2, _TOP - 6, game.title(), 'font-weight="bold"')
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield f'<path d="M{left} {_up(share)}h{_WIDTH}" stroke="{"#535e63" if share == 0.5 else "#d9d0ba"}"/>'
        yield _text(left - 26, _up(share) + 4, f"{share:.0%}")
    for x, count in zip(across, cards, strict=True):
        yield _text(x, _BOTTOM + 22, str(count))
    for apart, line in lines.items():
        points = " ".join(f"{x:.0f},{_up(share)}" for x, share in zip(across, line, strict=True))
        yield f'<polyline points="{points}" fill="none" stroke="{_COLOURS[apart]}" stroke-width="2.5"/>'


def _up(share: float) -> int:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share)


def _text(x: float, y: float, words: str, look: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}" text-anchor="middle" {look}>{words}</text>'
