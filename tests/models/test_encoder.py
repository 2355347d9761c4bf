import numpy as np
import pytest
import torch
import transformers

from dayi_models.encoder import catalog, convert
from dayi_models.encoder.encoder import Encoder
from dayi_models.errors import ModelError


def ignore(stage, done):
    pass


def test_the_converted_encoder_agrees_with_its_source():
    texts = ["can i have my money back", "the kettle leaks " * 80]
    tokenizer = transformers.AutoTokenizer.from_pretrained(catalog.ENGLISH)
    source = transformers.AutoModel.from_pretrained(catalog.ENGLISH)
    encoder = Encoder(convert.prepare(catalog.ENGLISH, ignore))
    for text in texts:
        with torch.no_grad():
            states = source(**tokenizer(text, truncation=True, max_length=128, return_tensors="pt")).last_hidden_state
        expected = states[0].mean(0).numpy()
        assert encoder.encode(text) @ expected / np.linalg.norm(expected) > 0.97


def test_a_folder_can_be_the_encoder(tmp_path, monkeypatch):
    monkeypatch.setattr(convert, "cache_folder", lambda name: tmp_path / "converted")
    folder = tmp_path / "mine"
    folder.mkdir()
    with pytest.raises(ModelError, match="is not an encoder"):
        convert.prepare(str(folder), ignore)
    transformers.AutoTokenizer.from_pretrained(catalog.ENGLISH).save_pretrained(folder)
    shape = transformers.BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32)
    transformers.BertModel(shape).save_pretrained(folder)
    assert Encoder(convert.prepare(str(folder), ignore)).encode("hello").shape == (32,)


@pytest.mark.parametrize(
    ("model", "setting", "phrasings", "chosen"),
    [
        ("blend", None, ["Where is the café?", "How do you pronounce 茶 in English?"], catalog.ENGLISH),
        ("blend", None, ["Where is it?", "怎么开发票"], catalog.MULTILINGUAL),
        ("blend", "my/encoder", ["怎么开发票"], "my/encoder"),
        ("jcmm", "my/encoder", ["Where is it?"], ""),
    ],
)
def test_the_encoder_follows_the_content_and_the_settings(model, setting, phrasings, chosen):
    assert catalog.choose(model, setting, phrasings) == chosen
