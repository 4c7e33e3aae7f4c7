"""A loss on whole words: the one that was said, against those that sound most like it.

CTC takes each frame for independent. Where noise hides the three last phones of "forward" together,
it multiplies three doubts, and prefers "four" a hundredfold. This loss asks only that the words'
odds come out right. Each word's share of its own kind of speech is added before the comparison. So
the network has no need to learn that a real voice, alone, mostly says one of nine words.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from command_recognizer.lexicon import LONGEST, Lexicon, padded
from training.examples import Example, Examples

_RIVALS = 31
_POOLED = 0.15  # of each kind's shares, so that every word is a rival in every kind
_UNLISTED = 1e-6  # the share of a piece of a sentence


class WordLoss:
    def __init__(self, examples: Examples) -> None:
        words = sorted(word for word in examples.pooled_shares if len(word) <= LONGEST)
        self._places, spellings = {word: n for n, word in enumerate(words)}, padded(words)
        self._priors = {
            kind: np.array([own[word] + _POOLED * examples.pooled_shares[word] for word in words])
            for kind, own in examples.word_shares.items()
        }
        self._lexicons = {kind: Lexicon(spellings, each) for kind, each in self._priors.items()}

    def __call__(self, outputs: torch.Tensor, batch: Sequence[Example]) -> torch.Tensor:
        """The sum over a batch, from its log probabilities (window, frame, phone)."""
        longest = min(LONGEST, outputs.shape[1] // 2)
        windows = [number for number, each in enumerate(batch) if len(each.word) <= longest]
        if not windows:
            return torch.zeros(())
        chances = outputs.detach().exp().numpy()
        lists = [self._candidates(batch[number], chances[number], longest) for number in windows]
        targets, priors = (
            torch.from_numpy(np.concatenate(each)) for each in zip(*lists, strict=True)
        )
        repeated = outputs[windows].repeat_interleave(1 + _RIVALS, dim=0).transpose(0, 1)
        lengths = torch.full([len(targets)], len(repeated)), (targets > 0).sum(dim=1)
        costs = functional.ctc_loss(repeated, targets.long(), *lengths, 0, "none", True)
        scores = (priors.float().log() - costs).reshape(len(windows), -1)
        return -scores.log_softmax(1)[:, 0].sum()

    def _candidates(
        self, example: Example, chances: np.ndarray, longest: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Spellings and priors, with the word that was said first."""
        rivals, priors = self._lexicons[example.kind].nearest(chances, _RIVALS)
        said, place = padded([example.word]), self._places.get(example.word)
        priors = priors * (rivals != said).any(axis=1) * ((rivals > 0).sum(axis=1) <= longest)
        prior = _UNLISTED if place is None else self._priors[example.kind][place]
        return np.concatenate([said, rivals]), np.append(prior, priors)
