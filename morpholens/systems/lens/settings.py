"""What an ensemble is made of, and how long it trains."""

from typing import NamedTuple


class Settings(NamedTuple):
    members: int = 4
    updates: int = 1000
    batch: int = 32
    width: int = 128
    hidden: int = 128
    learning_rate: float = 4e-3
    weight_decay: float = 0.1
    dropout: float = 0.2
    feature_dropout: float = 0.05
    character_dropout: float = 0.05
    smoothing: float = 0.05
    invented: float = 0.5  # the share of examples that get an invented stem
    both_directions: bool = True
    beam: int = 4
    x: str = ""
