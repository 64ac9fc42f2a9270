"""The bipartite matching between learned queries and true records."""

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment
from torch import Tensor
from torch.nn import functional as F

from stages.extraction.tokens import Ints


@torch.no_grad()
def match(pointers: Tensor, real_logits: Tensor, fillers: Tensor, is_record: Tensor, each: int) -> Ints:
    """For every query, the row of the record that it should learn.

    Queries and records come in blocks of `each`, one block for a type in a passage, and match within it.
    pointers [Q, R, C] logits; real_logits [Q, 2]; fillers [Q, R, C] true for a right filler; is_record [Q].
    """
    chances = F.pad(pointers, (1, 0)).softmax(-1)  # the null candidate first
    right = torch.cat([~fillers.any(-1, keepdim=True), fillers], -1) & is_record[:, None, None]
    gain = torch.einsum("bqrc,bgrc->bqg", chances.unflatten(0, (-1, each)), right.unflatten(0, (-1, each)).float())
    gain += real_logits.softmax(-1)[:, 1].view(-1, each, 1) * is_record.view(-1, 1, each)
    blocks = enumerate(gain.float().cpu().numpy())
    return np.concatenate([linear_sum_assignment(block, maximize=True)[1] + number * each for number, block in blocks])
