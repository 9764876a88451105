"""Training the shipped networks. Only this package needs JAX, from the `train` extra."""
