"""What an ensemble is made of, and how long it trains."""

from typing import NamedTuple

USUAL_SIZE = 700  # the defaults suit this many examples
FEWEST_UPDATES, MOST_UPDATES = 250, 5000
MEMBERS_LENGTH_BEAM = {"low": (1, 0.4, 2), "normal": (4, 1.0, 4), "high": (10, 1.5, 4)}


class Settings(NamedTuple):
    members: int = 4
    updates: int = 600
    batch: int = 32
    width: int = 64
    hidden: int = 128
    learning_rate: float = 1e-2
    weight_decay: float = 0.2
    dropout: float = 0.15
    character_dropout: float = 0.05
    smoothing: float = 0.1
    invented: float = 0.5  # the share of examples that get an invented stem
    both_directions: bool = True
    beam: int = 4


def settings_for(examples: int, effort: str) -> Settings:
    """More examples get more updates, up to a limit, and need less help against overfitting."""
    usual, scale = Settings(), examples / USUAL_SIZE
    members, length, beam = MEMBERS_LENGTH_BEAM[effort]
    plenty = min(max(scale, 1), 20)
    return Settings(
        members=members,
        updates=max(round(length * min(usual.updates * scale**0.7, MOST_UPDATES)), FEWEST_UPDATES),
        beam=beam,
        learning_rate=usual.learning_rate / plenty**0.12,
        weight_decay=usual.weight_decay / plenty**0.3,
        dropout=usual.dropout / plenty**0.15,
        invented=usual.invented / plenty**0.4,
    )
