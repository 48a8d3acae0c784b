"""The geometry of a line chart. Its marks stand at percentages, so it fits any width."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

MOST_POINTS = 400  # more than a phone has pixels for


@dataclass(frozen=True)
class Line:
    colour: int
    name: str
    values: Sequence[float]  # one for each point of the chart
    summary: str  # what it shows, for those who cannot see it


@dataclass(frozen=True)
class DrawnLine:
    colour: int
    name: str
    summary: str
    path: str


@dataclass(frozen=True)
class Gridline:
    y: str
    label: str


@dataclass(frozen=True)
class Link:
    url: str
    title: str


@dataclass(frozen=True)
class Dot:
    colour: int
    x: str
    y: str
    link: Link


@dataclass(frozen=True)
class Tap:
    """The upright strip that leads to a point."""

    x: str
    link: Link


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    note: str
    estimate: bool
    lines: list[DrawnLine]
    grid: list[Gridline]
    goal: str  # the height of the dashed line, if there is one
    dots: list[Dot]
    taps: list[Tap]
    tap_width: str

    @property
    def in_words(self) -> str:
        return " ".join([f"{self.title}.", *(line.summary for line in self.lines)])


@dataclass(frozen=True)
class Plot:
    """The values that a chart is drawn from."""

    lines: Sequence[Line]
    top: float
    step: float  # between gridlines
    label: Callable[[float], str]
    link: Callable[[int], Link]  # where a tap on a point leads
    dots: Sequence[tuple[int, int]] = ()  # the line and the point of each
    goal: float | None = None

    def draw(self, *, id: str, title: str, note: str, estimate: bool = False) -> Chart:
        points = self._points()
        width = 100 / max(1, len(points) - 1)
        levels = (index * self.step for index in range(floor(self.top / self.step + 1e-9) + 1))
        return Chart(
            id=id,
            title=title,
            note=note,
            estimate=estimate,
            lines=[
                DrawnLine(line.colour, line.name, line.summary, self._path(line, points))
                for line in self.lines
            ],
            grid=[Gridline(f"{self._y(level):.2f}%", self.label(level)) for level in levels],
            goal=f"{self._y(self.goal):.2f}%" if self.goal else "",
            dots=[self._dot(self.lines[line], point) for line, point in self.dots],
            taps=[Tap(f"{self.x(point) - width / 2:.2f}%", self.link(point)) for point in points],
            tap_width=f"{width:.2f}%",
        )

    def x(self, point: int) -> float:
        return 100 * point / self._last if self._last else 50

    def _y(self, value: float) -> float:
        return 100 - 100 * value / self.top

    @property
    def _last(self) -> int:
        return len(self.lines[0].values) - 1

    def _points(self) -> list[int]:
        return [*range(0, self._last, ceil(self._last / MOST_POINTS) or 1), self._last]

    def _path(self, line: Line, points: list[int]) -> str:
        heights = [f"{self._y(line.values[point]):.1f}" for point in points]
        corners = (
            f"{self.x(point):.1f},{heights[i]}"
            for i, point in enumerate(points)
            if i == 0 or heights[i - 1 : i + 2] != [heights[i]] * 3
        )
        return "M" + " ".join(corners)

    def _dot(self, line: Line, point: int) -> Dot:
        x, y = self.x(point), self._y(line.values[point])
        return Dot(line.colour, f"{x:.2f}%", f"{y:.2f}%", self.link(point))


def round_step(top: float) -> int:
    """Choose a round distance between gridlines, which gives at most five spaces."""
    unit = int(10 ** max(0, floor(log10(top / 5))))
    steps = (unit, 2 * unit, 5 * unit // 2, 5 * unit, 10 * unit)
    return next(step for step in steps if top <= 5 * step)
