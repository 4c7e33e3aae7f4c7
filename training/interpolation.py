"""Weight interpolation between a fine-tuned encoder and Whisper (WiSE-FT; Wortsman et al., 2022).

Ten hours of speech teach it noise and phones, but also to forget the voices and words that those
hours lack. Weights between the two keep most of both.
"""

from scipy.optimize import linear_sum_assignment
from torch.nn.functional import normalize

from training.encoder import Encoder, from_weights, pretrained

_OUR_OWN = ("heads", "merge", "norm", "trust")  # of which Whisper has none, or none for this job


def interpolated(model: Encoder, share: float) -> Encoder:
    """A copy that is `share` of the way to Whisper's weights. The model may have been pruned."""
    ours, theirs = model.state_dict(), pretrained().state_dict()
    for layer in (f"layers.{depth}" for depth in range(len(model.layers))):
        widen, narrow = f"{layer}.widen", f"{layer}.narrow"
        likeness = normalize(ours[f"{widen}.weight"]) @ normalize(theirs[f"{widen}.weight"]).T
        kept = linear_sum_assignment(likeness, maximize=True)[1]
        for name in (f"{widen}.weight", f"{widen}.bias"):
            theirs[name] = theirs[name][kept]
        theirs[f"{narrow}.weight"] = theirs[f"{narrow}.weight"][:, kept]
        theirs[f"{narrow}.bias"] = ours[f"{narrow}.bias"]  # which stands in for the dropped units
    shared = (name for name in ours if not name.startswith(_OUR_OWN))
    return from_weights(ours | {name: ours[name].lerp(theirs[name], share) for name in shared})
