"""Downloads a SmolLM2 or Granite 3 model and writes it in the format that llama.cpp serves."""

# mypy: disable-error-code="import-not-found,import-untyped"
import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (lets numpy read bfloat16)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

name, bits, destination = sys.argv[1:]
folder = Path(snapshot_download(name, allow_patterns=["*.json", "model*.safetensors"]))
config, tokenizer = (json.loads((folder / f"{file}.json").read_text()) for file in ("config", "tokenizer"))
WORD_SPLITTERS = {"llama": "smollm", "granite": "refact"}

writer = gguf.GGUFWriter(destination, config["model_type"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_block_count(config["num_hidden_layers"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])
if config["model_type"] == "granite":
    writer.add_attention_scale(config["attention_multiplier"])
    writer.add_embedding_scale(config["embedding_multiplier"])
    writer.add_residual_scale(config["residual_multiplier"])
    writer.add_logit_scale(config["logits_scaling"])

special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
ids = tokenizer["model"]["vocab"] | special
vocabulary = sorted(ids, key=ids.get)
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre(WORD_SPLITTERS[config["model_type"]])
writer.add_token_list(vocabulary)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in vocabulary])
writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
for key, stored in (tensor for shard in folder.glob("*.safetensors") for tensor in load_file(shard).items()):
    weights = stored.astype(np.float32)
    # The hub keeps the halves of each rotary pair apart, and llama.cpp keeps them side by side.
    if count := heads.get(key.split(".")[-2]):
        weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    # The embeddings also choose each word of the answer, so they keep eight bits.
    kind = gguf.GGMLQuantizationType["F32" if weights.ndim == 1 else "Q8_0" if "embed" in key else f"Q{bits}_0"]
    writer.add_tensor(names.get_name(key, try_suffixes=(".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
