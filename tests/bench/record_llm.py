"""Records a language model of SmolLM2-135M's shape, for `./dev bench --bundle FOLDER`.

It has 30 layers, a KV cache and random weights, is lowered to XNNPACK, and decodes 256 tokens. This needs the
executorch package, a few minutes and 1.5 GB of disk.
"""

import argparse
from pathlib import Path

import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.examples.models.llama.llama_transformer import construct_transformer
from executorch.examples.models.llama.model_args import ModelArgs
from executorch.exir import to_edge_transform_and_lower
from executorch.runtime import Runtime

TOKENS = 256


class Decoder(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        shape = ModelArgs(
            dim=576,
            hidden_dim=1536,
            n_layers=30,
            n_heads=9,
            n_kv_heads=3,
            vocab_size=49152,
            use_kv_cache=True,
            max_seq_len=TOKENS,
            max_context_len=TOKENS,
        )
        self.model = construct_transformer(shape)

    def forward(self, token: torch.Tensor, position: torch.Tensor) -> torch.Tensor:
        return self.model(token, {"input_pos": position})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    token = torch.tensor([[1]])
    with torch.no_grad():
        exported = torch.export.export(Decoder().eval(), (token, torch.tensor([0])))
    edge = to_edge_transform_and_lower(exported, partitioner=[XnnpackPartitioner()], generate_etrecord=True)
    lowered = edge.to_executorch()
    lowered.save(str(folder / "model.pte"))
    lowered.get_etrecord().save(str(folder / "etrecord.bin"))

    program = Runtime.get().load_program(folder / "model.pte", enable_etdump=True, debug_buffer_size=0)
    method = program.load_method("forward")
    for position in range(TOKENS):
        token = method.execute((token, torch.tensor([position])))[0].argmax().reshape(1, 1)
    program.write_etdump_result_to_file(str(folder / "etdump.etdp"), str(folder / "debug_buffer.bin"))


if __name__ == "__main__":
    main()
