"""Time ESM-2's contact head in transformers: warm, in float32, on one thread.

Usage: esm.py REPOSITORY SEQUENCE... prints the seconds that each sequence takes.
"""

import sys
import time

import torch
from transformers import EsmModel, EsmTokenizer


def main(repository: str, sequences: list[str]) -> None:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    tokenizer = EsmTokenizer.from_pretrained(repository)
    model = EsmModel.from_pretrained(repository, attn_implementation="eager").eval()

    def seconds(sequence: str) -> float:
        tokens = tokenizer(sequence, return_tensors="pt")
        start = time.perf_counter()
        model.predict_contacts(tokens["input_ids"], tokens["attention_mask"])
        return time.perf_counter() - start

    seconds(sequences[0])
    for sequence in sequences:
        print(seconds(sequence))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
