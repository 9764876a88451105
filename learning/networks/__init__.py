"""Training the networks. Only the action model needs JAX, from the `train` extra."""
