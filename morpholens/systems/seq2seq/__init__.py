"""Encoder-decoder baselines: the MorphoLens paper's Transformers, and the clause paper's LSTMs and mT5."""
