"""Print what transformers makes of one sequence with ESM-2 8M. The output is `oracle.json`."""

import json

import torch
from transformers import EsmModel, EsmTokenizer

REPOSITORY = "facebook/esm2_t6_8M_UR50D"
# Ubiquitin, with one residue made unknown.
SEQUENCE = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIXKESTLHLVLRLRGG"
PAIR = (4, 66)


def rounded(values: torch.Tensor) -> list[float]:
    return [float(f"{value:.6g}") for value in values.tolist()]


def main() -> None:
    torch.set_grad_enabled(False)
    tokens = EsmTokenizer.from_pretrained(REPOSITORY)(SEQUENCE, return_tensors="pt")
    model = EsmModel.from_pretrained(REPOSITORY, attn_implementation="eager").eval()
    contacts = model.predict_contacts(tokens["input_ids"], tokens["attention_mask"])[0]
    output = model(**tokens, output_attentions=True)
    roots = torch.cat(output.attentions, dim=1)[0, :, 1:-1, 1:-1].sqrt()
    rows, columns = torch.triu_indices(len(SEQUENCE), len(SEQUENCE), 1)
    i, j = PAIR
    oracle = {
        "sequence": SEQUENCE,
        "pair": PAIR,
        "contacts": rounded(contacts[rows, columns]),
        "pair_features": rounded(roots[:, i, j] + roots[:, j, i]),
        "last_embedding": rounded(output.last_hidden_state[0, -2]),
    }
    print(json.dumps(oracle, separators=(",", ":")))


if __name__ == "__main__":
    main()
