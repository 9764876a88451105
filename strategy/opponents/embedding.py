"""From a player's tally to the biases with which the action model plays that player.

The encoder is trained with the model, on tallies of every length, as in a conditional neural
process. So the model predicts a stranger as the whole population, and grows sharper just as fast as
the evidence allows. read.c is the fast twin of these two functions.
"""

from strategy.opponents.network import BIASES, Array, Weights, relu
from strategy.opponents.tally import SUMMARY_INPUTS

ENCODER, EMBEDDING = 96, 48
ENCODER_SHAPES = {
    "encoder": (SUMMARY_INPUTS, ENCODER),
    "encoder_bias": (ENCODER,),
    "embedding": (ENCODER, EMBEDDING),
    "styles": (EMBEDDING, BIASES),
}


def embedding_of(weights: Weights, summary: Array) -> Array:
    return relu(summary @ weights["encoder"] + weights["encoder_bias"]) @ weights["embedding"]


def biases_of(weights: Weights, embedding: Array) -> Array:
    return weights["biases"] + embedding @ weights["styles"]
