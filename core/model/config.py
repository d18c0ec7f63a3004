"""What an encoder is built from, and what can be done to it for one pass."""

from dataclasses import dataclass

from ..errors import InputError, require_whole_number

POSITION_KINDS = ("none", "sinusoidal", "learned")
MAX_TOKENS = 128


@dataclass(frozen=True, kw_only=True)
class Config:
    """The shape of an encoder. The defaults are those of the default shelf model."""

    d_model: int = 64
    heads: int = 4
    positions: str = "sinusoidal"
    layers: int = 3
    d_ff: int | None = None  # None: twice d_model
    max_length: int = MAX_TOKENS

    def __post_init__(self) -> None:
        require_whole_number("d_model", self.d_model, 1, 1024)
        require_whole_number("heads", self.heads, 1, 64)
        require_whole_number("layers", self.layers, 1, 24)
        require_whole_number("d_ff", self.feed_forward_width, 1, 4096)
        require_whole_number("max_length", self.max_length, 1, 512)
        if self.d_model % self.heads:
            raise InputError(f"{self.heads} heads cannot share d_model {self.d_model} equally.")
        if self.positions not in POSITION_KINDS:
            kinds = ", ".join(POSITION_KINDS)
            raise InputError(f"positions must be one of {kinds}, not {self.positions!r}.")

    @property
    def d_k(self) -> int:
        return self.d_model // self.heads

    @property
    def feed_forward_width(self) -> int:
        return 2 * self.d_model if self.d_ff is None else self.d_ff

    @property
    def name(self) -> str:
        return f"d{self.d_model}-h{self.heads}-{self.positions}"


@dataclass(frozen=True, kw_only=True)
class Intervention:
    """A change to one forward pass. The model itself is never touched."""

    muted_heads: frozenset[tuple[int, int]] = frozenset()  # (layer, head), counted from 0
    causal: bool = False

    def check_fits(self, config: Config) -> None:
        for layer, head in self.muted_heads:
            require_whole_number("A muted layer", layer, 0, config.layers - 1)
            require_whole_number("A muted head", head, 0, config.heads - 1)

    def muted_in(self, layer: int) -> list[int]:
        return [head for muted_layer, head in self.muted_heads if muted_layer == layer]


NO_INTERVENTION = Intervention()
