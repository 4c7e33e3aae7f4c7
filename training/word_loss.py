"""A loss on whole words: the one that was said, against those that sound most like it.

CTC takes each frame for independent. Where noise hides the three last phones of "forward" together,
it multiplies three doubts, and prefers "four" a hundredfold. This loss asks only that the words'
odds come out right. Each word's share of its own kind of speech is added before the comparison. So
the network has no need to learn that a real voice, alone, mostly says one of a few dozen words.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from command_recognizer.lexicon import LONGEST, Lexicon, padded
from training.examples import Examples
from training.hardware import DEVICE
from wheelchair_core.phones import Pronunciation

_COMPETITORS = 31
_POOLED = 0.15  # of each kind's shares, so that every word competes in every kind
_UNLISTED = 1e-6  # the share of a piece of a sentence


class WordLoss:
    def __init__(self, examples: Examples) -> None:
        words = sorted(word for word in examples.pooled_shares if len(word) <= LONGEST)
        self._places, self._kinds = {w: n for n, w in enumerate(words)}, [*examples.word_shares]
        priors = [
            [own[word] + _POOLED * examples.pooled_shares[word] for word in words]
            for own in examples.word_shares.values()
        ]
        lexicon = Lexicon(padded(words), np.array(priors))
        tables = padded(words), np.log([[*row, _UNLISTED] for row in priors], dtype=np.float32)
        self._pronunciations, self._log_priors, self._holds, self._bias = (
            torch.from_numpy(each).to(DEVICE) for each in (*tables, lexicon.holds, lexicon.bias)
        )

    def __call__(
        self, outputs: Tensor, words: Sequence[Pronunciation], kinds: Sequence[str]
    ) -> Tensor:
        """The sum over a batch, from its log probabilities (window, frame, phone), and from what
        was said in each window and in which kind of speech."""
        longest = min(LONGEST, outputs.shape[1] // 2)
        rows = [
            (number, self._kinds.index(kind), self._places.get(word, -1))
            for number, (word, kind) in enumerate(zip(words, kinds, strict=True))
            if len(word) <= longest
        ]
        if not rows:
            return outputs.new_zeros(())
        windows, kind, said = torch.tensor(rows, device=DEVICE).T
        spelt = torch.from_numpy(padded(words[row[0]] for row in rows)).to(DEVICE)
        others = self._nearest(outputs[windows].detach(), kind)
        targets = torch.cat([spelt[:, None], self._pronunciations[others]], dim=1).long()
        lengths = (targets > 0).sum(dim=2)
        priors = self._log_priors[kind[:, None], torch.cat([said[:, None], others], dim=1)]
        priors[:, 1:].masked_fill_((others == said[:, None]) | (lengths[:, 1:] > longest), -1e4)
        repeated = outputs[windows].repeat_interleave(1 + _COMPETITORS, dim=0).transpose(0, 1)
        frames = torch.full([lengths.numel()], len(repeated))
        costs = functional.ctc_loss(
            repeated, targets.flatten(0, 1), frames, lengths.flatten().cpu(), 0, "none", True
        )
        return -(priors - costs.view_as(priors)).log_softmax(1)[:, 0].sum()

    def _nearest(self, outputs: Tensor, kind: Tensor) -> Tensor:
        """The lexicon's shortlist (window, competitor), for a whole batch at once."""
        absent = (1 - outputs.exp()).prod(dim=1)
        return (self._bias[kind] - absent.logit(1e-6) @ self._holds.T).topk(_COMPETITORS).indices
