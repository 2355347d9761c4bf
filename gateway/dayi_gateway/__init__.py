"""The answer policy, and the protocols that customers and owners speak."""
