import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.base.problems import Problem
from deskhand.models.local.gguf import examine
from support.mock_hub import gguf

GB = 2**30
# 36 layers of 8 heads, each with a key and a value of 128 numbers: 147,456 bytes a token.
DENSE = {
    "mock__context_length": 262_144,
    "mock__block_count": 36,
    "mock__embedding_length": 4096,
    "mock__attention__head_count": 32,
    "mock__attention__head_count_kv": 8,
}


@pytest.mark.parametrize(
    ("facts", "memory", "window"),
    [
        ({}, 16 * GB, 32_768),
        ({}, 4 * GB, 17_408),
        ({}, GB, 8192),
        ({"mock__context_length": 2048}, 16 * GB, 2048),
        ({"mock__full_attention_interval": 4}, 4 * GB, 32_768),
        ({"mock__attention__head_count_kv": [0, 8] * 18}, 2 * GB, 17_408),
    ],
)
def test_the_window_is_the_models_own_capped_for_memory(tmp_path, facts, memory, window):
    (file := tmp_path / "model").write_bytes(gguf(0, **DENSE | facts))
    assert examine(file, "model", memory).window == window


def test_one_part_of_a_split_model_is_refused(tmp_path):
    (file := tmp_path / "model").write_bytes(gguf(0, split__count=3))
    with pytest.raises(Problem, match="one part"):
        examine(file, "model", GB)


@given(at=st.integers(0, 420), noise=st.binary(min_size=1, max_size=8), cut=st.booleans())
def test_a_damaged_header_is_read_or_refused_in_a_sentence(tmp_path, at, noise, cut):
    data = gguf(0, **DENSE)
    (file := tmp_path / "model").write_bytes(data[:at] + noise + (b"" if cut else data[at + len(noise) :]))
    with contextlib.suppress(Problem):
        assert 0 < examine(file, "model", 16 * GB).window <= 32_768
