"""What the reader can change. Each control checks a value and reads one from a link."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from pycore.languages import say
from pycore.sim.axis import Axis

LOG_STEPS = 80
LINEAR_STEPS = 50
LARGEST_SEED = 999_999


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a number") from None


def _within(value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        raise ValueError(f"{value:g} is outside {low:g} to {high:g}")
    return value


def _whole(value: float) -> int:
    if value != int(value):
        raise ValueError(f"{value:g} is not a whole number")
    return int(value)


def _option(value: str, options: Mapping[str, str]) -> str:
    if options and value not in options:
        raise ValueError(f"{value!r} is not one of {', '.join(options)}")
    return value


@dataclass(frozen=True)
class Slider:
    """A number. The track stops on a grid; unless it `snaps`, a value may lie between stops."""

    name: str
    label: str
    low: float
    high: float
    default: float
    _: KW_ONLY
    step: float | None = None
    log: bool = False
    stops: Sequence[float] = ()
    whole: bool = False
    snaps: bool = False
    unit: str = ""
    play: bool = False
    landmarks: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise ValueError(f"slider {self.name!r} needs its low end below its high end")
        if self.log and self.low <= 0:
            raise ValueError(f"slider {self.name!r} is logarithmic, so its low end must be above 0")
        if self.step is not None and self.step <= 0:
            raise ValueError(f"slider {self.name!r} needs a step above 0")

    @property
    def axis(self) -> Axis:
        """For a chart that runs along the slider."""
        return Axis(self.label, self.low, self.high, log=self.log)

    def grid(self) -> list[float]:
        """The stops, in order. They always take in both ends and the default."""
        if self.stops:
            stops = list(self.stops)
        elif self.log:
            ratio = (self.high / self.low) ** (1 / LOG_STEPS)
            stops = [float(f"{self.low * ratio**k:.3g}") for k in range(1, LOG_STEPS)]
        else:
            step = self.step or (1 if self.whole else (self.high - self.low) / LINEAR_STEPS)
            steps = round((self.high - self.low) / step)
            # Round relative to the step, or a stop meant for zero lands on 1e-17.
            stops = [round(self.low / step + k, 9) * step for k in range(1, steps)]
            stops = [float(f"{stop:.12g}") for stop in stops]
        if self.whole:
            stops = [round(stop) for stop in stops]
        return sorted(
            {self._in_range(stop) for stop in (self.low, self.high, self.default, *stops)}
        )

    def check(self, value: Any) -> float:
        taken = self._in_range(value)
        # A tie goes upwards, as it does in the page.
        return min(self.grid()[::-1], key=lambda stop: abs(stop - taken)) if self.snaps else taken

    def _in_range(self, value: Any) -> float:
        _within(value, self.low, self.high)
        return _whole(value) if self.whole else float(value)

    def parse(self, text: str) -> float:
        return self.check(_number(text))


@dataclass(frozen=True)
class Menu:
    """One of several options, given as {value: label}. The first is the default.

    With no options it is open: its value is None until the reader picks from the options
    that the view supplies in `View.controls`. With `steps` it heads the figure, as a row of steps.
    """

    name: str
    label: str
    options: Mapping[str, str] = field(default_factory=dict)
    default: str | None = None
    steps: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.default is None:
            object.__setattr__(self, "default", next(iter(self.options), None))

    def check(self, value: Any) -> str | None:
        return None if value is None and not self.options else _option(value, self.options)

    def parse(self, text: str) -> str | None:
        return self.check(text)


@dataclass(frozen=True)
class MultiSelect:
    """Any of several options, all by default. It may be open, as a `Menu` may."""

    name: str
    label: str
    options: Mapping[str, str] = field(default_factory=dict)
    default: Sequence[str] | None = None

    def __post_init__(self) -> None:
        if self.options:
            chosen = self.options if self.default is None else self.default
            object.__setattr__(self, "default", self.check(chosen))

    def check(self, value: Any) -> tuple[str, ...] | None:
        if not self.options:
            return None if value is None else tuple(value)
        chosen = {_option(item, self.options) for item in value}
        return tuple(option for option in self.options if option in chosen)

    def parse(self, text: str) -> tuple[str, ...] | None:
        return self.check(text.split(",") if text else ())


@dataclass(frozen=True)
class Toggle:
    name: str
    label: str
    default: bool = False

    def check(self, value: Any) -> bool:
        return bool(value)

    def parse(self, text: str) -> bool:
        if text.lower() not in ("0", "1", "false", "true"):
            raise ValueError(f"{text!r} is not 0 or 1")
        return text.lower() in ("1", "true")


@dataclass(frozen=True)
class NewSample:
    """A button that steps a seed, so that a link can bring back the same sample."""

    name: str = "seed"
    label: str = field(default_factory=lambda: say("control.new_sample"))
    default: int = 0

    def check(self, value: Any) -> int:
        return _whole(_within(value, 0, LARGEST_SEED))

    def parse(self, text: str) -> int:
        return self.check(_number(text))


@dataclass(frozen=True)
class Draggable:
    """Points that the reader moves through `Handle`s, within the ranges `x` and `y`."""

    name: str
    label: str
    default: Sequence[tuple[float, float]]
    x: tuple[float, float]
    y: tuple[float, float]

    def check(self, value: Any) -> tuple[tuple[float, float], ...]:
        if len(value) != len(self.default):
            raise ValueError(f"it needs {len(self.default)} points, not {len(value)}")
        return tuple((float(_within(x, *self.x)), float(_within(y, *self.y))) for x, y in value)

    def parse(self, text: str) -> tuple[tuple[float, float], ...]:
        numbers = [_number(part) for part in text.split(",")]
        if len(numbers) % 2:
            raise ValueError("it needs an x and a y for each point")
        return self.check(list(zip(numbers[::2], numbers[1::2], strict=True)))


class Uploaded(str):
    """A file's text. Its `encoding` is a web browser's name for it. Pasted text has neither."""

    filename = ""
    encoding = ""


@dataclass(frozen=True)
class Upload:
    """The text of a file that the reader chooses, drops or pastes; empty until then.

    `sets` are the values that other controls take when a file comes.
    """

    name: str
    label: str
    megabytes: int = 20
    sets: Mapping[str, object] = field(default_factory=dict)
    default: str = field(default="", init=False)

    def check(self, value: Any) -> Uploaded:
        return value if isinstance(value, Uploaded) else Uploaded(value)

    def parse(self, text: str) -> str:
        raise ValueError("a link cannot hold a file")


Control = Slider | Menu | MultiSelect | Toggle | NewSample | Draggable | Upload
