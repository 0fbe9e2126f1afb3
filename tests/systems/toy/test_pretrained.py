import pytest
import torch

from morpholens.errors import MorphoLensError
from morpholens.systems.base import Context, Item
from morpholens.systems.registry import create

transformers = pytest.importorskip("transformers")


def test_a_tiny_t5_learns_analyses_with_tags_as_new_tokens(tmp_path, monkeypatch):
    pieces = [(piece, -1.0) for piece in ["<pad>", "</s>", "<unk>", "▁", *"abdgo"]]
    transformers.T5Tokenizer(vocab=pieces, extra_ids=0).save_pretrained(tmp_path)
    sizes = {"d_model": 48, "d_kv": 12, "d_ff": 48, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(vocab_size=len(pieces), dropout_rate=0, decoder_start_token_id=0, **sizes)
    torch.manual_seed(0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    monkeypatch.setenv("MORPHOLENS_PRETRAINED", str(tmp_path))

    system = create("pretrained", Context(task="analysis", effort="low"))
    system.fit([Item("go", "god", "PST;NOM(1,SG)"), Item("a b", "a ba", "PRS")])
    assert system.predict([Item("", "a ba", ""), Item("", "god", "")]) == ["a b PRS", "go PST;NOM(1,SG)"]


def test_a_folder_without_a_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("MORPHOLENS_PRETRAINED", str(tmp_path))
    with pytest.raises(MorphoLensError, match=f"{tmp_path.name}. Set MORPHOLENS_PRETRAINED"):
        create("pretrained", Context()).fit([Item("go", "went", "V;PST")])
